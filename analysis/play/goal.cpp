#include "analysis/play/goal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/estimates/difference.hpp"
#include "analysis/estimates/quantity.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

void check_that_it_can_be_won(const rules::Rulebook& book, const rules::Program& program) {
  const rules::Victory& victory = book.victory;
  const bool has_victory = victory.wins || victory.loses || victory.score;
  // Alone, a side with only a score always wins, and one that can only lose never does.
  if (program.sides.size() > 1 ? has_victory : victory.wins || (victory.loses && victory.score)) return;
  std::string example = "turns";
  for (const Quantity& quantity : leading_quantities(program.plan)) {
    if (quantity.kind != Quantity::Kind::ratio) continue;
    if (measure_of(program.plan, quantity).kind == rules::MeasureInfo::Kind::outcome) continue;
    example = rules::printable(quantity.name);
    break;
  }
  throw rules::BadInput(fmt::format(
      "{0}, so say what to play for: --goal {1} makes that measure large, and --goal -{1} makes it small",
      has_victory ? R"(this game has one side, and no "wins" under "victory")" : R"(this game has no "victory")",
      example));
}

Quantity goal_quantity_in(const rules::MeasurePlan& plan, const std::string& measure) {
  return find_quantity(plan, measure, "--goal");
}

}  // namespace

rules::RowId games_row(const rules::MeasurePlan& plan) { return goal_quantity_in(plan, "turns").cell.bottom; }

Goal::Goal(const rules::Rulebook& book, const rules::Program& program, const std::optional<std::string>& measure) {
  for (const rules::SideInfo& side : program.sides) sides_.push_back(side.name);
  if (!measure) {
    check_that_it_can_be_won(book, program);
    return;
  }
  turned_round_ = measure->starts_with('-') && !quantity_named(program.plan, *measure);
  const Quantity quantity = goal_quantity_in(program.plan, measure->substr(turned_round_ ? 1 : 0));
  if (quantity.kind != Quantity::Kind::ratio) {
    throw rules::BadInput(fmt::format(
        R"(--goal: {} is not a mean or a rate, so no one game can aim at it; for the chance of reaching some number, add a measure that counts "game" with an "if")",
        rules::in_quotes(quantity.name)));
  }
  measure_ = quantity.name;
  percent_ = quantity.percent;
  is_ratio_ = quantity.cell.bottom != games_row(program.plan);
}

double Goal::sense(int side) const { return is_to_win() || (side == 0) != turned_round_ ? 1 : -1; }

std::vector<rules::RowId> Goal::win_rows(const rules::MeasurePlan& plan) const {
  std::vector<rules::RowId> wins;
  for (const std::string& side : sides_) {
    if (const std::optional<rules::Cell> cell = rules::find_cell(plan, "win_rate." + side)) wins.push_back(cell->top);
  }
  return wins;
}

std::vector<rules::RowId> Goal::rows(const rules::MeasurePlan& plan) const {
  std::vector<rules::RowId> all = win_rows(plan);
  for (const char* name : {"draw_rate", "unfinished_rate"}) {
    if (const std::optional<rules::Cell> cell = rules::find_cell(plan, name)) all.push_back(cell->top);
  }
  if (!is_to_win()) {
    const rules::Cell cell = goal_quantity_in(plan, measure_).cell;
    all.insert(all.end(), {cell.top, cell.bottom});
  }
  std::erase(all, games_row(plan));
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

GoalLevel Goal::level(const rules::MeasurePlan& plan, Evidence evidence) const {
  const rules::Cell cell = goal_quantity_in(plan, measure_).cell;
  const double divisor = evidence.total(cell.bottom);
  if (divisor == 0) return {no_value, 0};
  return {evidence.total(cell.top) / divisor, divisor / evidence.total(games_row(plan))};
}

Payoff Goal::payoff_of_winning(const rules::MeasurePlan& plan, int side) const {
  const std::vector<rules::RowId> wins = win_rows(plan);
  // A side that plays alone has nobody to draw with.
  if (wins.size() == 1) return {0, {{wins.front(), 1}}};
  Payoff payoff{.constant = 0.5};
  for (int winner = 0; winner < std::ssize(wins); ++winner)
    payoff.rows.emplace_back(wins[winner], winner == side ? 0.5 : -0.5);
  return payoff;
}

std::vector<Payoff> Goal::payoffs(const rules::MeasurePlan& plan, GoalLevel level) const {
  std::vector<Payoff> all;
  for (int side = 0; side < std::ssize(sides_); ++side) {
    if (is_to_win()) {
      all.push_back(payoff_of_winning(plan, side));
      continue;
    }
    const rules::Cell cell = goal_quantity_in(plan, measure_).cell;
    Payoff& payoff = all.emplace_back();
    payoff.rows.emplace_back(cell.top, sense(side) / level.divisor);
    if (!is_ratio_ || level.value == 0) continue;
    payoff.constant = sense(side) * level.value;
    payoff.rows.emplace_back(cell.bottom, -payoff.constant / level.divisor);
  }
  return all;
}

Estimate Goal::score(const rules::MeasurePlan& plan, int side, Evidence evidence) const {
  if (!is_to_win()) return estimate(plan, goal_quantity_in(plan, measure_), evidence);
  if (evidence.is_exact()) {
    const Payoff payoff = payoff_of_winning(plan, side);
    double mean = payoff.constant;
    for (const auto& [row, weight] : payoff.rows) mean += weight * evidence.total(row);
    return certain(std::clamp(mean, 0.0, 1.0));
  }
  const sim::Tally& tally = *evidence.tally();
  const std::vector<rules::RowId> wins = win_rows(plan);
  const sim::Wide games = tally.games;
  const sim::Wide won = tally.sums(wins[side]).sum;
  sim::Wide drawn = games;
  for (const rules::RowId row : wins) drawn -= tally.sums(row).sum;
  if (drawn == 0 || wins.size() == 1) return evidence.ratio(wins[side], games_row(plan), {.fraction = true});
  const sim::Sums halves{2 * won + drawn, 4 * won + drawn};
  return estimate_ratio({tally.games, halves, sim::Sums{2 * games, 4 * games}, 2 * halves.sum}, {.fraction = true});
}

std::vector<sim::RowPair> Goal::products(const rules::MeasurePlan& base, const rules::MeasurePlan& variant) const {
  std::vector<sim::RowPair> pairs;
  if (is_to_win()) {
    for (const rules::RowId before : win_rows(base)) {
      for (const rules::RowId after : win_rows(variant)) pairs.emplace_back(before, after);
    }
  } else {
    pairs = products_needed(goal_quantity_in(base, measure_), goal_quantity_in(variant, measure_));
  }
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  return pairs;
}

Estimate Goal::score_change(const rules::MeasurePlan& base, const rules::MeasurePlan& variant, int side,
                            const sim::PairedTally& tally) const {
  if (!is_to_win()) {
    const Quantity before = goal_quantity_in(base, measure_);
    return estimate_difference(base, before, variant, goal_quantity_in(variant, measure_), tally).change;
  }
  // A game has at most one winner, so the square of its payoff has no cross terms.
  double sum = 0;
  double squares = 0;
  const Payoff after = payoff_of_winning(variant, side);
  for (const auto& [row, weight] : after.rows) {
    const double wins = Evidence(tally.variant).total(row);
    sum += weight * wins;
    squares += weight * weight * wins;
  }
  for (const auto& [row, weight] : payoff_of_winning(base, side).rows) {
    const double wins = Evidence(tally.base).total(row);
    sum -= weight * wins;
    squares += weight * weight * wins;
    for (const auto& [other, other_weight] : after.rows) {
      const auto both = tally.products.find({row, other});
      if (both != tally.products.end()) squares -= 2 * weight * other_weight * static_cast<double>(both->second);
    }
  }
  const auto games = static_cast<double>(tally.base.games);
  const double mean = sum / games;
  if (tally.base.games < 2) return {.value = mean};
  // As in any paired difference, two imagined games keep the interval honest when few real ones differ.
  const double error = std::sqrt((std::max(squares - sum * mean, 0.0) + 2) / (games * (games - 1)));
  const double margin = t_95(tally.base.games) * error;
  return {mean, mean - margin, mean + margin, error};
}

}  // namespace sandtable::analysis
