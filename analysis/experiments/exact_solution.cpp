#include "analysis/experiments/exact_solution.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <cstdint>

#include "analysis/writers/amount.hpp"
#include "sim/player.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis {

sim::ExactResult exact_solution(const rules::Program& program, const sim::ExactOptions& options) {
  constexpr std::uint64_t games_searched = 1'000'000;
  try {
    sim::ExactResult result = sim::solve_exactly(program, options);
    if (result.stopped) throw sim::Interrupted();
    return result;
  } catch (const sim::TooManyStates&) {
    throw;
  } catch (const rules::BadInput& error) {
    // The solver merges games, so it knows of no one that went wrong. Play throws the error of the first that does.
    if (sim::Player(program).play({.seed = 1, .count = games_searched}, options.stop) < games_searched) throw;
    rules::Diagnostics faults = error.diagnostics();
    faults.push_back(
        {rules::Place{}, fmt::format("none of the first {} games meets this; to see it, give 'replay' the throws that "
                                     "lead there with --dice, or give 'run' more --trials until it names a game",
                                     show_count(games_searched))});
    throw rules::BadInput(std::move(faults));
  }
}

sim::ExactResult solve_beside_others(const rules::Program& program, const sim::ExactOptions& options,
                                     std::mutex& large) {
  constexpr std::size_t small_game = std::size_t{16} << 20U;
  sim::ExactOptions within_a_little = options;
  within_a_little.memory_limit = std::min(options.memory_limit, small_game);
  try {
    return exact_solution(program, within_a_little);
  } catch (const sim::TooManyStates&) {
    const std::scoped_lock alone(large);
    return exact_solution(program, options);
  }
}

}  // namespace sandtable::analysis
