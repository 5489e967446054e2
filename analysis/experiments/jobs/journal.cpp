#include "analysis/experiments/jobs/journal.hpp"

#include <fmt/format.h>

#include <utility>

#include "analysis/experiments/jobs/job_lines.hpp"
#include "analysis/writers/output_file.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

constexpr std::string_view journal_kind = "journal";

// A line that a kill cut short has no end.
bool next_whole_line(std::istream& file, std::string& line) { return std::getline(file, line) && !file.eof(); }

}  // namespace

Journal::Journal(const Job& job) : job_(&job) {
  const std::filesystem::path path = std::filesystem::temp_directory_path() / scratch_name();
  begin(path.string(), {});
  std::filesystem::remove(path);
}

Journal::Journal(const Job& job, Shard shard, std::string path, bool resume) : job_(&job), path_(std::move(path)) {
  if (resume && take_up(shard)) return;
  earlier_one_ = set_aside(path_);
  begin(path_, shard);
}

Journal::~Journal() {
  if (size_ == 0) discard();
}

void Journal::begin(const std::string& path, Shard shard) {
  file_.emplace(path);
  file_->append(heading_line(journal_kind, shard) + "\n" + job_line(*job_) + "\n");
}

bool Journal::take_up(Shard shard) {
  std::ifstream file(path_, std::ios::binary);
  const std::optional<Shard> its_shard = read_heading(file, journal_kind, path_);
  std::string line;
  const std::optional<Job> its_job = its_shard && next_whole_line(file, line) ? decode_job(line) : std::nullopt;
  if (!its_job) return false;
  const std::string difference = its_shard == shard ? first_difference(*job_, *its_job) : "its --shard differs";
  if (!difference.empty()) {
    throw rules::BadInput(fmt::format(
        "--resume: '{}' holds another sweep: {}. Go back to the rules and options of \"{}\", or leave out --resume to "
        "start afresh",
        rules::printable(path_), difference, rules::printable(its_job->provenance.command_line)));
  }
  const std::size_t first_point = Stretch(*job_, shard).first_point();
  std::streamoff sound_bytes = file.tellg();
  while (next_whole_line(file, line)) {
    const std::optional<Record> record = decode_record(line, *job_);
    if (!record || point_of(*record) != first_point + size_) break;
    ++size_;
    sound_bytes += std::ssize(line) + 1;
  }
  std::filesystem::resize_file(path_, static_cast<std::uintmax_t>(sound_bytes));
  file_.emplace(path_);
  return true;
}

void Journal::append(const Record& record) {
  file_->append(record_line(record) + "\n");
  ++size_;
}

void Journal::replay(const RecordSink& sink) {
  std::istream& file = file_->read_from_start();
  std::string line;
  std::getline(std::getline(file, line), line);
  for (std::size_t done = 0; done < size_; ++done) {
    const std::optional<Record> record = next_whole_line(file, line) ? decode_record(line, *job_) : std::nullopt;
    if (!record) throw std::runtime_error("something else changed '" + rules::printable(path_) + "' during the sweep");
    sink(*record);
  }
  file.ignore(std::numeric_limits<std::streamsize>::max());  // a stream may be written only once read to its end
}

void Journal::discard() {
  std::error_code already_gone;
  if (!path_.empty()) std::filesystem::remove(std::exchange(path_, ""), already_gone);
}

std::string set_aside(const std::string& path) {
  if (!std::filesystem::exists(path)) return "";
  std::string free = path + ".old";
  for (int copy = 2; std::filesystem::exists(free); ++copy) free = fmt::format("{}.old{}", path, copy);
  std::filesystem::rename(path, free);
  return free;
}

}  // namespace sandtable::analysis
