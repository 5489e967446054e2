#include <fmt/format.h>

#include <algorithm>

#include "analysis/experiments/run/run_report.hpp"
#include "analysis/experiments/solve/solve_tables.hpp"
#include "analysis/experiments/solve/solve_wording.hpp"
#include "analysis/experiments/solve/verdicts.hpp"
#include "rules/text/lists.hpp"
#include "rules/text/numbers.hpp"

namespace sandtable::analysis {
namespace {

std::string solve_subtitle(const Solution& solution, const PlayStudy& study) {
  const std::string method = solution.is_learned() ? "learned at effort " + rules::number_text(solution.task.effort)
                                                   : (solution.is_best() ? "solved exactly" : "partly solved");
  return fmt::format("{}{}; {}, seed {}; ± is the 95% interval",
                     solution.stopped || study.stopped ? "INTERRUPTED; " : "", method,
                     show_count(solution.tally.games, "game"), solution.games.seed);
}

std::vector<std::string> solve_notes(const Solution& solution, const PlayStudy& study) {
  std::vector<std::string> notes{aim_sentence(solution.task.goal)};
  if (!solution.play.too_large.empty())
    notes.push_back(
        fmt::format("The game could not be solved exactly, as {}, so play was learned.", solution.play.too_large));
  if (solution.exact) notes.emplace_back("A figure with no ± is exact, for this play.");
  if (solution.is_learned()) notes.emplace_back("Every figure comes from dice that the learning never saw.");
  if (study.games > 0 && study.games < solution.tally.games && !solution.all_exact)
    notes.back() += fmt::format(" Each other way of playing had {}.", show_count(study.games, "game"));
  return notes;
}

std::vector<Fact> solve_facts(const Solution& solution, const PlayStudy& study) {
  const FoundPlay& found = solution.play.found;
  const Goal& goal = solution.task.goal;
  const std::string& side = goal.sides()[solution.first_free()];
  const Estimate score = solution.score(solution.first_free());
  return {{"method", std::string(method_key(found.method))},
          {"effort", solution.task.effort},
          {"for", solution.all_free() ? Datum() : Datum(side)},
          {"goal", goal.is_to_win() ? Datum() : Datum(goal.measure())},
          {"side", side},
          {"value", score.value},
          {"value_low", score.low},
          {"value_high", score.high},
          {"gap", found.gap.value_or(no_value)},
          {"positions", solution.is_learned() ? Datum() : Datum(static_cast<std::int64_t>(found.states))},
          {"unwon_rate", study.unwon.value}};
}

void add_solve_warnings(Report& report, const Solution& solution, const PlayStudy& study) {
  std::ranges::copy(study.warnings, std::back_inserter(report.warnings));
  const int first = solution.first_free();
  if (!solution.score(first).has_value())
    report.warnings.push_back(fmt::format("under this play no game gives {} a value", solution.task.goal.measure()));
  const auto is_free = [&](int side) { return static_cast<bool>(solution.task.free[side]); };
  if (study.games > 0 && !study.stopped && std::ranges::none_of(study.choosers, is_free)) {
    report.warnings.push_back(fmt::format("no game gave {} a choice to make, so there was nothing to improve",
                                          solution.all_free() ? "any side" : solution.task.goal.sides()[first]));
  }
  if (solution.play.found.stopped) {
    report.warnings.emplace_back("interrupted: this is the play that had been found so far");
  } else if (solution.stopped || study.stopped) {
    report.warnings.emplace_back("interrupted: the search was finished, but not the report on it");
  }
}

}  // namespace

Report solve_report(const Job& job, const Solution& solution, const PlayStudy& study) {
  Report report = mixed_report(job, solution.program.plan, solution.tally, solution.exact ? &*solution.exact : nullptr,
                               solution.all_exact);
  report.subtitle = solve_subtitle(solution, study);
  report.findings = solve_findings(solution, study);
  std::vector<Block> blocks = solve_blocks(solution, study);
  std::ranges::move(report.blocks, std::back_inserter(blocks));
  report.blocks = std::move(blocks);
  std::ranges::move(solve_notes(solution, study), std::back_inserter(report.notes));
  std::ranges::move(solve_facts(solution, study), std::back_inserter(report.facts));
  report.fact_tables = solve_fact_tables(solution, study);
  add_solve_warnings(report, solution, study);
  return report;
}

std::string about_strategy(const PlayTask& task, const FoundPlay& found) {
  std::vector<std::string> sides;
  for (std::size_t side = 0; side < task.free.size(); ++side) {
    if (task.free[side]) sides.push_back(task.goal.sides()[side]);
  }
  return fmt::format("Play for {}, {}{}. {}", rules::listed_with_and(sides),
                     found.method == Method::learning ? "learned from sampled games" : "worked out over every position",
                     found.stopped ? " until the search was interrupted" : "", aim_sentence(task.goal));
}

}  // namespace sandtable::analysis
