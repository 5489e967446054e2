#include "analysis/experiments/solve/solve_wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/estimates/difference.hpp"
#include "analysis/experiments/solve/umpire.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

std::string without_plus(const Amount& change) {
  const std::string text = show(change);
  return text.starts_with('+') ? text.substr(1) : text;
}

}  // namespace

std::string SolveWording::others(int index) const {
  return goal_->sides().size() == 2 ? side(1 - index) : "the others";
}

std::string SolveWording::play() const { return solution_->is_best() ? "best play" : "the play found"; }

std::string SolveWording::style(PlayStyle style) const {
  if (style == PlayStyle::random) return "random";
  if (style == PlayStyle::script) return "script";
  return solution_->is_best() ? "best" : "found";
}

std::string SolveWording::before(const PlayStudy& study) const {
  if (!solution_->given->strategies.empty()) return "with the play given";
  return study.has_script ? "by the scripts" : "with random play";
}

std::string SolveWording::score_name(int index) const {
  if (goal_->is_to_win()) return "the score for " + side(index);
  return rules::in_quotes(find_quantity(solution_->program.plan, goal_->measure(), "--goal").title);
}

Amount SolveWording::score(const Estimate& estimate) const { return amount_of(estimate, goal_->is_percent()); }

Amount SolveWording::change(const Estimate& estimate) const { return change_of(goal_->is_percent(), estimate); }

std::string SolveWording::size(const Estimate& estimate) const { return without_plus(change(estimate)); }

std::string SolveWording::gap() const {
  double gap = std::max(solution_->play.found.gap.value_or(0), 1e-9) * (goal_->is_percent() ? 100 : 1);
  double unit = 1;
  int decimals = 0;
  for (; gap < 10 * (1 - 1e-9); ++decimals) {
    gap *= 10;
    unit *= 10;
  }
  std::string text = fmt::format("{:.{}f}", std::ceil(gap * (1 - 1e-9)) / unit, decimals);
  if (decimals > 1 && text.ends_with('0')) text.pop_back();
  return goal_->is_percent() ? text + " pts" : text;
}

bool is_trifling(const Estimate& change, double margin) {
  return change.low == change.high && std::abs(change.value) <= margin / 1000;
}

std::string trifle_in_words(const Estimate& change) { return change.value == 0 ? "nothing" : "next to nothing"; }

std::string they_lose(const Estimate& lost, bool percent, double margin) {
  if (is_trifling(lost, margin)) return "they lose " + trifle_in_words(lost);
  if (lost.value < 0) return "they gain " + without_plus(change_of(percent, times(-1, lost)));
  return "they lose " + without_plus(change_of(percent, lost));
}

std::string aim_sentence(const Goal& goal) {
  const std::vector<std::string>& sides = goal.sides();
  if (goal.is_to_win()) {
    return sides.size() == 1 ? "The score is the share of games that are won."
                             : "A side's score is its wins, and half the games that nobody wins.";
  }
  const auto aim = [&](int side) { return goal.sense(side) > 0 ? "large" : "small"; };
  const std::string first = fmt::format("The aim for {} is to make {} {}", sides.front(), goal.measure(), aim(0));
  if (sides.size() == 1) return first + ".";
  return fmt::format("{}, and for {} to make it {}.", first, sides.size() == 2 ? sides[1] : "the others", aim(1));
}

}  // namespace sandtable::analysis
