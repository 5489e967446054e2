#include <algorithm>
#include <cmath>

#include "analysis/experiments/changed_rules.hpp"
#include "analysis/experiments/solve/study.hpp"

namespace sandtable::analysis {
namespace {

// `exact` tells games apart by their turn and their counts, so it may meet far more states than the search did.
std::optional<sim::ExactResult> every_row_if_cheap(const Solution& solution, const sim::Runner& runner) {
  constexpr double most_searched = 100'000;
  constexpr double most_followed = 2'000'000;
  const double effort = std::max(solution.task.effort, 1.0);
  if (solution.is_learned() || static_cast<double>(solution.play.found.states) > most_searched * effort)
    return std::nullopt;
  sim::ExactOptions options;
  options.negligible = 1e-16;
  options.most_states = static_cast<std::uint64_t>(most_followed * effort);
  options.stop = runner.stop_flag();
  try {
    sim::ExactResult result = sim::solve_exactly(solution.program, options);
    if (result.stopped) return std::nullopt;
    return result;
  } catch (const sim::TooManyStates&) {
    return std::nullopt;
  }
}

void play_the_games(Solution& solution, sim::Runner& runner) {
  constexpr std::uint64_t games_in_haste = 2'000;
  solution.tally = runner.play_until_stopped(solution.program, solution.games);
  if (solution.tally.games == solution.games.count) return;
  solution.stopped = true;
  const sim::Games few{solution.games.seed, 1, std::min(solution.games.count, games_in_haste)};
  if (solution.tally.games < few.count)
    solution.tally = sim::Runner(runner.threads(), nullptr, runner.engine()).play(solution.program, few);
}

}  // namespace

Estimate Solution::score(int side) const {
  return task.goal.score(program.plan, side, exact ? Evidence(*exact) : Evidence(tally));
}

int Solution::first_free() const {
  return static_cast<int>(std::find(task.free.begin(), task.free.end(), true) - task.free.begin());
}

bool Solution::all_free() const { return std::find(task.free.begin(), task.free.end(), false) == task.free.end(); }

bool Solution::is_best() const {
  constexpr double small_gap = 0.005;
  const FoundPlay& found = play.found;
  if (is_learned() || found.stopped || !found.gap) return false;
  return *found.gap <= small_gap * (task.goal.is_percent() ? 1 : std::fmax(1.0, std::abs(score(0).value)));
}

Solution play_solution(const rules::Rulebook& given, PlayTask task, GoodPlay play, sim::Games games,
                       sim::Runner& runner) {
  task.progress = nullptr;
  rules::Program program = rules::compile(play.book);
  Solution solution{&given, std::move(task), std::move(play), std::move(program), games};
  solution.stopped = solution.play.found.stopped;
  try {
    play_the_games(solution, runner);
    if (!solution.stopped) solution.exact = every_row_if_cheap(solution, runner);
  } catch (const rules::BadInput& fault) {
    refuse_under(fault, "under the play that was found, which --strategy FILE keeps for --with");
  }
  solution.all_exact = solution.exact.has_value();
  if (!solution.all_exact) solution.exact = exact_rows(solution.task.goal, solution.program.plan, solution.play.found);
  return solution;
}

}  // namespace sandtable::analysis
