// Plays the rules at each of a sweep's points. Every point gets the same dice, which makes curves smooth.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "analysis/experiments/jobs/job.hpp"
#include "analysis/experiments/precision.hpp"
#include "analysis/experiments/sweep/columns.hpp"
#include "analysis/experiments/sweep/points.hpp"
#include "analysis/play/best_play.hpp"
#include "rules/book/load.hpp"
#include "sim/exact.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis {

struct SweepRequest {
  rules::RuleFiles files;
  std::vector<rules::Setting> settings;  // made at every point
  PointsRequest points;                  // an overlay is "none", or one or more names joined by '+'
  std::vector<std::string> measures;
  Effort effort;
  std::optional<sim::ExactOptions> exact;
  std::optional<PlayRequest> best_play;  // if play is to be found at each point
};

class Sweep {
 public:
  // Loads the rules and tries a sample of the points, so that most faults show before any game. Throws BadInput.
  Sweep(SweepRequest request, sim::Runner& runner);

  // Fills in the job's axes, columns and hash of its points.
  void describe(Job& job) const;
  // With the fixed settings, where those can stand without the varied ones.
  [[nodiscard]] rules::Rulebook base_rules(std::size_t overlay = 0) const;
  // The base rules, saying what is varied and what each further overlay changes.
  [[nodiscard]] RuleSheet rule_sheet() const;
  [[nodiscard]] std::vector<std::string> inputs() const;
  [[nodiscard]] const rules::Diagnostics& warnings() const { return warnings_; }

  // A PointPart if `games` are only some of the point's. Any thread may call it. Throws BadInput, naming the
  // point, or sim::Interrupted.
  Record play(std::size_t number, sim::Games games) const;

 private:
  [[nodiscard]] rules::Adjusted rules_at(const SweepPoint& point) const;
  rules::Program compile_point(std::size_t number);
  [[nodiscard]] std::vector<rules::Program> compile_samples();
  void seek_gaps(const std::vector<rules::Program>& samples);
  [[nodiscard]] std::vector<rules::RowId> rows_met(const rules::Program& program) const;
  [[nodiscard]] sim::ExactResult solve(const rules::Program& program) const;
  [[nodiscard]] Record play_program(rules::Program program, PointPart part, sim::Games games) const;
  [[noreturn]] void blame(const SweepPoint& point, const rules::BadInput& error) const;
  void check_names() const;

  SweepRequest request_;
  sim::Runner* runner_;
  std::vector<rules::Rulebook> books_;  // one for each overlay, or just one
  SweepPoints points_;
  rules::Diagnostics warnings_;
  std::vector<SweepColumn> columns_;
  std::optional<ColumnReader> reader_;
  mutable std::mutex large_solution_;
};

}  // namespace sandtable::analysis
