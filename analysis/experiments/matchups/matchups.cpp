#include "analysis/experiments/matchups/matchups.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/experiments/armies/match.hpp"
#include "analysis/experiments/exact_solution.hpp"
#include "analysis/experiments/sweep/columns.hpp"
#include "rules/book/load.hpp"
#include "rules/text/unicode.hpp"
#include "sim/streams.hpp"

namespace sandtable::analysis {
namespace {

void check_contenders(const std::vector<Contender>& options, const std::string& title) {
  constexpr std::size_t most = 100;
  if (options.size() > most) {
    throw rules::BadInput(fmt::format("{} has {} options, and a match-up takes at most {} a side", title,
                                      show_count(options.size()), most));
  }
  std::set<std::string> names;
  for (const Contender& option : options) {
    if (names.insert(option.name).second) continue;
    throw rules::BadInput(fmt::format("{} has the option {} twice; keep one", title, rules::in_quotes(option.name)));
  }
}

// The armies of one cell count unlike things, so only what a match-up needs is kept, under a plan of its own.
PointPart part_of_match(const std::vector<std::string>& sides, const MatchTotals& match, const LimitsMet& met) {
  using Kind = rules::MeasureInfo::Kind;
  PointPart part;
  part.plan.measures = {{Kind::outcome, "win_rate"}, {Kind::outcome, "unfinished_rate"}, {Kind::ratio, "limit_rate"}};
  part.plan.series = {
      {0, 1, 0, {rules::Axis{rules::Axis::Kind::side, "side", sides, false, false}}}, {1, 2, 0}, {2, 3, 0}};
  part.plan.counters = 4;
  part.tally.games = met.games;
  const auto count = [&](rules::RowId row, std::uint64_t games) {
    if (games == 0) return;
    part.tally.rows[row] = {games, games};
    part.tally.products[{row, rules::RowId{}}] = games;
  };
  count({0, 0}, met.games);
  count({1, 0}, static_cast<std::uint64_t>(match.wins));
  count({1, 1}, static_cast<std::uint64_t>(match.losses));
  count({2, 0}, met.turn_limit + met.step_limit);
  count({3, 0}, met.step_limit);
  return part;
}

}  // namespace

Matchups::Matchups(Contest contest, const RulesWith& rules_with, std::uint64_t trials,
                   std::optional<sim::ExactOptions> exact, sim::Runner& runner)
    : contest_(std::move(contest)), trials_(trials), exact_(exact), runner_(&runner) {
  for (const std::size_t axis : {0U, 1U}) check_contenders(contest_.options.at(axis), contest_.titles.at(axis));
  const std::size_t rows = contest_.options[0].size();
  const std::size_t columns = contest_.options[1].size();
  if (rows * columns < 2) throw rules::BadInput("there is only one match-up; give more options, or use 'run'");
  for (std::size_t cell = 0; cell < rows * columns; ++cell) {
    const std::vector<std::string> overlays = overlays_at(cell);
    if (books_.contains(overlays)) continue;
    std::ranges::copy(books_.emplace(overlays, rules_with(overlays)).first->second.warnings,
                      std::back_inserter(warnings_));
  }
  for (std::size_t option = 0; option < std::max(rows, columns); ++option) {
    const std::size_t cell = option % rows * columns + option % columns;
    const ChangedRules rules = compile(cell, ways_at(cell).back());
    match_totals(rules.program().plan, sim::Tally{}, contest_.sides);
    std::ranges::copy(rules.program().warnings, std::back_inserter(warnings_));
  }
}

void Matchups::describe(Job& job) const {
  std::string signature = fmt::format("{} {} {}\n", contest_.sides[0], contest_.sides[1], contest_.terms);
  for (const std::size_t axis : {0U, 1U}) {
    job.axes.push_back({{contest_.titles.at(axis)}, contest_.options.at(axis).size()});
    for (const Contender& option : contest_.options.at(axis)) {
      for (const Contender::Way& way : option.ways)
        signature += fmt::format("{}\t{}\t{}\n", option.name, way.chance, settings_text(way.settings));
    }
  }
  std::string rules_in_force;
  for (const auto& [overlays, book] : books_) rules_in_force += rules::fingerprint(book);
  job.points_hash = fmt::format("{:016x}", sim::stream_key(rules_in_force, signature));
  job.seating = contest_.seating;
  job.terms = contest_.terms;
}

std::vector<std::string> Matchups::inputs() const {
  std::vector<std::string> files;
  for (const auto& [overlays, book] : books_) std::ranges::copy(book.files, std::back_inserter(files));
  return files;
}

std::array<const Contender*, 2> Matchups::meeting(std::size_t cell) const {
  const std::size_t columns = contest_.options[1].size();
  return {&contest_.options[0][cell / columns], &contest_.options[1][cell % columns]};
}

std::vector<std::string> Matchups::overlays_at(std::size_t cell) const {
  std::vector<std::string> overlays;
  for (const Contender* option : meeting(cell)) std::ranges::copy(option->overlays, std::back_inserter(overlays));
  return overlays;
}

std::vector<Contender::Way> Matchups::ways_at(std::size_t cell) const {
  const auto [row, column] = meeting(cell);
  std::vector<Contender::Way> ways;
  for (const Contender::Way& down : row->ways) {
    for (const Contender::Way& across : column->ways) {
      ways.push_back({down.chance * across.chance, down.settings});
      std::ranges::copy(across.settings, std::back_inserter(ways.back().settings));
    }
  }
  return ways;
}

ChangedRules Matchups::compile(std::size_t cell, const Contender::Way& way) const {
  const std::vector<std::string> overlays = overlays_at(cell);
  return {books_.at(overlays), way.settings, overlays};
}

std::vector<std::string> Matchups::side_names() const {
  return {base_rules().sides[contest_.sides[0]].name, base_rules().sides[contest_.sides[1]].name};
}

PointResult Matchups::solve(std::size_t cell) const {
  PointResult result{.point = cell, .values = {meeting(cell)[0]->name, meeting(cell)[1]->name}};
  double wins = 0;
  double losses = 0;
  for (const Contender::Way& way : ways_at(cell)) {
    const ChangedRules rules = compile(cell, way);
    sim::ExactResult solution;
    try {
      solution = solve_beside_others(rules.program(), *exact_, large_solution_);
    } catch (const rules::BadInput& fault) {
      refuse_under(fault, fmt::format("in the match-up of {} and {}, with {}", result.values[0], result.values[1],
                                      settings_text(way.settings)));
    }
    const MatchTotals match = match_totals(rules.program().plan, solution, contest_.sides);
    wins += way.chance * match.wins / match.games;
    losses += way.chance * match.losses / match.games;
    result.met += limits_met(rules.program().plan, solution);
    result.unsolved += way.chance * solution.left_out;
  }
  result.wins = {{side_names()[0], certain(wins)}, {side_names()[1], certain(losses)}};
  return result;
}

// Each way of taking the field has its share of the cell's games, one stretch after another.
Record Matchups::play(std::size_t cell, sim::Games games) const {
  if (exact_) return solve(cell);
  MatchTotals sum;
  LimitsMet met;
  const std::vector<Contender::Way> ways = ways_at(cell);
  double chance = 0;
  std::uint64_t stretch_end = 1;
  for (const Contender::Way& way : ways) {
    chance += way.chance;
    const std::uint64_t first = std::max(stretch_end, games.first);
    const auto so_far = static_cast<std::uint64_t>(std::llround(chance * static_cast<double>(trials_)));
    stretch_end = 1 + (&way == &ways.back() ? trials_ : std::min(so_far, trials_));
    const std::uint64_t end = std::min(stretch_end, games.first + games.count);
    if (end <= first) continue;
    const ChangedRules rules = compile(cell, way);
    const sim::Tally tally = rules.play(*runner_, {games.seed, cell * trials_ + first, end - first});
    const MatchTotals match = match_totals(rules.program().plan, tally, contest_.sides);
    sum.wins += match.wins;
    sum.losses += match.losses;
    met += limits_met(rules.program().plan, tally);
  }
  PointPart part = part_of_match(side_names(), sum, met);
  part.point = cell;
  part.values = {meeting(cell)[0]->name, meeting(cell)[1]->name};
  if (games.count < trials_) return part;
  return conclude_point(part, {{}, part.plan});
}

}  // namespace sandtable::analysis
