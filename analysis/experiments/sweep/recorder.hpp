// Takes a sweep's points as they finish, whether played, resumed or merged, and sees them to the outputs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/experiments/jobs/journal.hpp"
#include "analysis/experiments/sweep/summary.hpp"
#include "analysis/experiments/sweep/table.hpp"
#include "analysis/writers/outputs.hpp"

namespace sandtable::analysis {

enum class Keeping : std::uint8_t {
  nothing,  // nothing would be lost with the process
  afresh,   // beside the first output file stand a journal, and a CSV of the rows so far
  resuming  // the same, going on from the journal that is there
};

class SweepRecorder {
 public:
  // The job must outlive the recorder. Throws BadInput for a bad path, or a journal that cannot be resumed.
  SweepRecorder(const Job& job, const OutputRequest& request, const std::vector<std::string>& inputs, Keeping keeping);
  SweepRecorder(const SweepRecorder&) = delete;
  SweepRecorder& operator=(const SweepRecorder&) = delete;
  ~SweepRecorder();

  void add(const PointResult& result);
  // Writes every output, removes what was kept beside them and gives the warnings. Throws BadInput if every point
  // was left out.
  std::vector<std::string> finish();
  // In place of finish: only the summary so far, if it is wanted.
  std::vector<std::string> break_off();

  [[nodiscard]] const Journal& journal() const { return *journal_; }
  [[nodiscard]] bool has_rows_on_disk() const { return !partial_path_.empty() && summary_.played() > 0; }
  // Where the rows so far are; empty if nowhere.
  [[nodiscard]] const std::string& partial_csv() const { return partial_path_; }

 private:
  void keep_beside(const std::string& output, const OutputRequest& request, const std::vector<std::string>& inputs,
                   bool resume);
  void show(const PointResult& result);
  void remove_what_was_kept();

  const Job* job_;
  CsvDialect dialect_;
  bool shows_summary_ = false;
  std::optional<Outputs> outputs_;
  std::optional<Journal> journal_;
  std::optional<OutputFile> streamed_csv_;  // standard output
  std::string partial_path_;
  std::optional<GrowingFile> partial_;
  bool header_is_out_ = false;
  SweepTable table_;
  SweepSummary summary_;
};

// The journal beside an output: "out.csv.resume".
std::string journal_path(const std::string& output);

}  // namespace sandtable::analysis
