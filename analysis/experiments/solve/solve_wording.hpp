// The words and figures that all parts of solve's report share.
#pragma once

#include <string>

#include "analysis/experiments/solve/study.hpp"

namespace sandtable::analysis {

class SolveWording {
 public:
  explicit SolveWording(const Solution& solution) : solution_(&solution), goal_(&solution.task.goal) {}

  [[nodiscard]] const std::string& side(int index) const { return goal_->sides()[index]; }
  // The other side's name, or "the others".
  [[nodiscard]] std::string others(int index) const;
  // "best play" only where that is known, and otherwise "the play found".
  [[nodiscard]] std::string play() const;
  // As a heading: "random", "script", and "best" or "found".
  [[nodiscard]] std::string style(PlayStyle style) const;
  // The play that the found play is set against: "by the scripts", "with random play" or "with the play given".
  [[nodiscard]] std::string before(const PlayStudy& study) const;
  // "the score for red", or the goal's title.
  [[nodiscard]] std::string score_name(int index) const;

  [[nodiscard]] Amount score(const Estimate& estimate) const;
  [[nodiscard]] Amount change(const Estimate& estimate) const;
  // A change in a sentence that already says which way it goes: "2.1 pts ± 0.3".
  [[nodiscard]] std::string size(const Estimate& estimate) const;
  // The exact methods' gap, rounded up.
  [[nodiscard]] std::string gap() const;

 private:
  const Solution* solution_;
  const Goal* goal_;
};

// Whether it is exact and so far below the margin that its digits are only what the search left over.
bool is_trifling(const Estimate& change, double margin);
// "nothing", or "next to nothing".
std::string trifle_in_words(const Estimate& change);

// "they lose 2.1 pts ± 0.3", or "they gain" where the loss is below zero.
std::string they_lose(const Estimate& lost, bool percent, double margin);

// Who plays for what, as a sentence.
std::string aim_sentence(const Goal& goal);

}  // namespace sandtable::analysis
