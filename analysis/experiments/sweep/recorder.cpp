#include "analysis/experiments/sweep/recorder.hpp"

#include <filesystem>
#include <utility>

#include "analysis/writers/names_apart.hpp"

namespace sandtable::analysis {

std::string journal_path(const std::string& output) { return output + ".resume"; }

SweepRecorder::SweepRecorder(const Job& job, const OutputRequest& request, const std::vector<std::string>& inputs,
                             Keeping keeping)
    : job_(&job), dialect_(request.dialect), shows_summary_(!request.quiet), table_(job), summary_(job) {
  outputs_.emplace(request, inputs);
  std::optional<std::string> first_file;
  OutputRequest unstreamed{.dialect = dialect_, .quiet = true};
  for (const OutputRequest::File& file : request.files) {
    const OutputFile output(file.path, inputs);
    if (output.is_standard_output()) shows_summary_ = false;
    if (output.is_regular_file() && !first_file) first_file = file.path;
    if (output.is_standard_output() && file.format->name == "csv") {
      streamed_csv_.emplace("-");
    } else {
      unstreamed.files.push_back(file);
    }
  }
  if (streamed_csv_) outputs_.emplace(unstreamed, inputs);

  if (first_file && keeping != Keeping::nothing) {
    keep_beside(*first_file, request, inputs, keeping == Keeping::resuming);
  } else if (keeping == Keeping::resuming) {
    throw rules::BadInput("--resume needs the output file of the sweep that was stopped, as in --csv FILE");
  } else {
    journal_.emplace(job);
  }
}

SweepRecorder::~SweepRecorder() {
  if (summary_.played() == 0) remove_what_was_kept();
}

void SweepRecorder::keep_beside(const std::string& output, const OutputRequest& request,
                                const std::vector<std::string>& inputs, bool resume) {
  const std::string journal = journal_path(output);
  const std::string partial =
      partial_path(output == request.path_of("csv") && output.ends_with(".csv") ? output : output + ".csv");
  // These only check that the paths are free to be written.
  static_cast<void>(OutputFile(journal, inputs));
  static_cast<void>(OutputFile(partial, inputs));
  const bool is_ours = std::filesystem::exists(journal);
  journal_.emplace(*job_, Shard{}, journal, resume);
  if (is_ours) std::filesystem::remove(partial);
  set_aside(partial);
  partial_path_ = partial;
  partial_.emplace(partial);
  journal_->replay([&](const Record& record) { show(std::get<PointResult>(record)); });
}

void SweepRecorder::add(const PointResult& result) {
  journal_->append(result);
  show(result);
}

void SweepRecorder::show(const PointResult& result) {
  summary_.add(result);
  if (!partial_ && !streamed_csv_ && job_->layout != SweepLayout::pivot) return;
  std::string lines;
  table_.add(result, [&](const DataRow& row) {
    if (!std::exchange(header_is_out_, true)) lines += csv_header(table_.columns(), dialect_);
    lines += csv_line(row, dialect_, table_.digits());
  });
  if (partial_) partial_->append(lines);
  if (!streamed_csv_) return;
  streamed_csv_->write(lines);
  streamed_csv_->flush();
}

std::vector<std::string> SweepRecorder::finish() {
  if (summary_.played() == 0) {
    rules::Diagnostics faults{{rules::Place{}, "no point is left to play, as the bands cross at every one"}};
    for (const std::string& reason : summary_.reasons()) faults.push_back({rules::Place{}, reason});
    throw rules::BadInput(faults);
  }
  Report report = summary_.report();
  const auto rows = [this](const RowSink& sink) {
    SweepTable table(*job_);
    journal_->replay([&](const Record& record) { table.add(std::get<PointResult>(record), sink); });
  };
  report.data = {table_.columns(), rows, table_.digits()};
  for (const std::string& warning : column_clash_warnings(report.data.columns)) report.warnings.push_back(warning);
  outputs_->write(report);
  remove_what_was_kept();
  return report.warnings;
}

std::vector<std::string> SweepRecorder::break_off() {
  const Report report = summary_.report();
  if (shows_summary_ && summary_.played() > 0) Outputs({}, {}).write(report);
  return report.warnings;
}

void SweepRecorder::remove_what_was_kept() {
  partial_.reset();  // Windows removes no file that is open
  std::error_code already_gone;
  if (!partial_path_.empty()) std::filesystem::remove(std::exchange(partial_path_, ""), already_gone);
  journal_->discard();
}

}  // namespace sandtable::analysis
