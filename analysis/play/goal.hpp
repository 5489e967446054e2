// What the sides play for: to win, or to make one measure large or small. Programs that differ only in their
// strategies or bans may number their rows differently, so each function takes the plan that it is to read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/estimates/evidence.hpp"
#include "analysis/play/problem.hpp"

namespace sandtable::analysis {

// Where a measure stands under some play. Near there, it is as good as a sum over games.
struct GoalLevel {
  double value = 0;
  double divisor = 1;  // its mean in one game
};

// The row that counts 1 in every game.
rules::RowId games_row(const rules::MeasurePlan& plan);

class Goal {
 public:
  // With no measure, to win. A minus before the measure turns it round. Throws BadInput if it cannot be played for.
  Goal(const rules::Rulebook& book, const rules::Program& program, const std::optional<std::string>& measure);

  [[nodiscard]] bool is_to_win() const { return measure_.empty(); }
  [[nodiscard]] const std::string& measure() const { return measure_; }
  [[nodiscard]] bool is_percent() const { return percent_; }
  [[nodiscard]] const std::vector<std::string>& sides() const { return sides_; }
  // 1 if the side wants its score large, and -1 if small.
  [[nodiscard]] double sense(int side) const;
  // Whether the measure is divided by something that play may change, such as shots fired.
  [[nodiscard]] bool is_ratio() const { return is_ratio_; }

  // The rows of the scores and of who wins, but for games_row.
  [[nodiscard]] std::vector<rules::RowId> rows(const rules::MeasurePlan& plan) const;
  [[nodiscard]] GoalLevel level(const rules::MeasurePlan& plan, Evidence evidence) const;
  [[nodiscard]] std::vector<Payoff> payoffs(const rules::MeasurePlan& plan, GoalLevel level) const;

  // A side's wins and half the games that nobody won; or else the measure, which is the same for every side.
  [[nodiscard]] Estimate score(const rules::MeasurePlan& plan, int side, Evidence evidence) const;
  // The products that score_change needs.
  [[nodiscard]] std::vector<sim::RowPair> products(const rules::MeasurePlan& base,
                                                   const rules::MeasurePlan& variant) const;
  [[nodiscard]] Estimate score_change(const rules::MeasurePlan& base, const rules::MeasurePlan& variant, int side,
                                      const sim::PairedTally& tally) const;

 private:
  [[nodiscard]] std::vector<rules::RowId> win_rows(const rules::MeasurePlan& plan) const;
  [[nodiscard]] Payoff payoff_of_winning(const rules::MeasurePlan& plan, int side) const;

  std::vector<std::string> sides_;
  std::string measure_;
  bool percent_ = true, is_ratio_ = false, turned_round_ = false;
};

}  // namespace sandtable::analysis
