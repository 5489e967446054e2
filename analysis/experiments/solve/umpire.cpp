#include "analysis/experiments/solve/umpire.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/experiments/contrast.hpp"
#include "analysis/play/small_game.hpp"
#include "sim/streams.hpp"

namespace sandtable::analysis {
namespace {

// A game's dice and decisions stand for its work.
sim::Games games_for_further_figures(const Solution& solution) {
  constexpr double work_of_a_decision = 4;
  constexpr double work_at_full_count = 200;
  constexpr double least_games = 2'000;
  double work = estimate_named(solution.program, "dice", solution.tally).value;
  for (const rules::ChoiceInfo& choice : solution.program.choices) {
    for (const rules::SideInfo& side : solution.program.sides) {
      const std::string name = "choice." + choice.name + ".made." + side.name;
      work += work_of_a_decision * std::fmax(estimate_named(solution.program, name, solution.tally).value, 0);
    }
  }
  const auto asked = static_cast<double>(solution.games.count);
  const double share = work_at_full_count / std::max(work, work_at_full_count);
  const double thousands = std::ceil(std::max(asked * share / 2, least_games) / 1000) * 1000;
  return {solution.games.seed, 1, static_cast<std::uint64_t>(std::min(asked, thousands))};
}

}  // namespace

rules::Rulebook with_side_from(rules::Rulebook book, const std::string& side, const rules::Rulebook& other) {
  book.drop_strategy_of(side);
  if (const rules::Strategy* strategy = other.strategy_of(side)) book.strategies.push_back(*strategy);
  return book;
}

Estimate unpaired_difference(const Estimate& a, const Estimate& b) {
  const auto together = [](double x, double y) { return std::sqrt(x * x + y * y); };
  const double value = a.value - b.value;
  return {value, value - together(a.value - a.low, b.high - b.value),
          value + together(a.high - a.value, b.value - b.low), together(a.standard_error, b.standard_error),
          a.is_rough() || b.is_rough() ? Support::few_games : Support::sound};
}

Estimate times(double sense, const Estimate& estimate) {
  // What is left of exact sums that cancel would show as a figure.
  constexpr double rounding = 1e-7;
  if (estimate.low == estimate.high && std::abs(estimate.value) < rounding) return certain(0);
  if (sense > 0) return estimate;
  return {0 - estimate.value, 0 - estimate.high, 0 - estimate.low, estimate.standard_error, estimate.support};
}

Umpire::Umpire(const Solution& solution, sim::Runner& runner)
    : solution_(&solution), runner_(&runner), games_(games_for_further_figures(solution)) {}

std::optional<sim::ExactResult> Umpire::work_out(const rules::Rulebook& book, const rules::Program& program) const {
  constexpr double cheap_states = 50'000;
  const double most = cheap_states * std::max(solution_->task.effort, 1.0);
  if (!solution_->exact || static_cast<double>(solution_->play.found.states) > most) return std::nullopt;
  Problem problem = solution_->task.problem(book, program, solution_->play.level);
  problem.free.assign(problem.free.size(), false);
  problem.most_states = static_cast<std::uint64_t>(2 * most);
  const SmallGame small = solve_small_game(problem, *runner_);
  if (!small.play) return std::nullopt;
  if (small.play->stopped) throw sim::Interrupted();
  return exact_rows(solution_->task.goal, program.plan, *small.play);
}

Estimate Umpire::gain(int side, const rules::Program& program, const std::optional<sim::ExactResult>& exact) const {
  const Goal& goal = solution_->task.goal;
  if (exact && solution_->exact)
    return times(goal.sense(side),
                 certain(goal.score(program.plan, side, *exact).value - solution_->score(side).value));
  return sampled_gain(side, program, games_);
}

Estimate Umpire::sampled_gain(int side, const rules::Program& program, sim::Games games) const {
  const Goal& goal = solution_->task.goal;
  const rules::MeasurePlan& found = solution_->program.plan;
  const sim::PairedTally tally = runner_->play(solution_->program, program, goal.products(found, program.plan), games);
  return times(goal.sense(side), goal.score_change(found, program.plan, side, tally));
}

Estimate Umpire::gain(int side, const rules::Rulebook& book) const {
  const rules::Program program = rules::compile(book);
  return gain(side, program, work_out(book, program));
}

Estimate Umpire::gain(int side, const GoodPlay& play) const {
  const rules::Program program = rules::compile(play.book);
  return gain(side, program, exact_rows(solution_->task.goal, program.plan, play.found));
}

std::optional<GoodPlay> Umpire::solve_again(const rules::Rulebook& book, const std::vector<bool>& free,
                                            Share share) const {
  if (solution_->is_learned()) return std::nullopt;
  // Regret minimisation goes over each state many more times.
  const double states_for_all = solution_->play.found.method == Method::backward_induction ? 2'000'000 : 500'000;
  PlayTask task = solution_->task;
  task.free = free;
  task.method = MethodWanted::exact;
  task.most_states = static_cast<std::uint64_t>(states_for_all * std::max(task.effort, 1.0) * share.of_effort /
                                                static_cast<double>(share.searches));
  try {
    GoodPlay play = find_good_play(task, book, *runner_);
    if (play.found.stopped) throw sim::Interrupted();
    return play;
  } catch (const sim::TooManyStates&) {
    return std::nullopt;
  }
}

GoodPlay Umpire::learn_again(const rules::Rulebook& book, const std::vector<bool>& free, Share share) const {
  PlayTask task = solution_->task;
  task.free = free;
  task.method = MethodWanted::learn;
  task.effort *= share.of_effort / static_cast<double>(share.searches);
  task.seed = sim::scramble(~task.seed);
  GoodPlay play = find_good_play(task, book, *runner_);
  if (play.found.stopped) throw sim::Interrupted();
  return play;
}

rules::Rulebook Umpire::soundest_pairing(int side, const rules::Rulebook& old, const rules::Rulebook& learned) const {
  const PlayTask& task = solution_->task;
  const sim::Games pilot{sim::game_key(task.seed, sim::stream_key("pairing", "after a ban")), 1,
                         std::max<std::uint64_t>(games_.count / 2, 2)};
  // Of three sides or more, the others do not play to hurt this one.
  std::vector<const rules::Rulebook*> foes{&learned};
  if (task.free.size() == 2 && solution_->all_free()) foes.push_back(&old);
  using Scored = std::pair<double, rules::Rulebook>;
  std::vector<Scored> worst_cases;
  for (const rules::Rulebook* own : {&learned, &old}) {
    std::vector<Scored> pairings;
    for (const rules::Rulebook* foe : foes) {
      rules::Rulebook book = with_side_from(*foe, task.goal.sides()[side], *own);
      const double gained = sampled_gain(side, rules::compile(book), pilot).value;
      pairings.emplace_back(gained, std::move(book));
    }
    worst_cases.push_back(std::move(*std::ranges::min_element(pairings, {}, &Scored::first)));
  }
  return std::move(std::ranges::max_element(worst_cases, {}, &Scored::first)->second);
}

}  // namespace sandtable::analysis
