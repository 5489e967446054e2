#include "sim/search/survey.hpp"

#include <algorithm>
#include <vector>

#include "sim/exact/frontier.hpp"
#include "sim/exact/thinning.hpp"

namespace sandtable::sim {
namespace {

constexpr int deepest_surveyed = 400;

int outcome_at_random(Stepper& stepper, std::uint64_t& position) {
  double luck = next_fraction(position);
  if (stepper.at_choice()) return static_cast<int>(luck * static_cast<double>(stepper.decision().options.size()));
  const std::vector<Outcome>& outcomes = stepper.outcomes();
  return std::find_if(outcomes.begin(), outcomes.end() - 1,
                      [&](const Outcome& one) { return (luck -= one.chance) < 0; })
      ->value;
}

// Chao's lower estimate of the number of species, from those met once and twice, for each depth of the game.
double states_suggested(const Frontier& met, const std::vector<int>& depths) {
  std::vector<double> once(deepest_surveyed);
  std::vector<double> twice(deepest_surveyed);
  for (std::size_t state = 0; state < met.size(); ++state) {
    if (met.chance(state) == 1) ++once[depths[state]];
    if (met.chance(state) == 2) ++twice[depths[state]];
  }
  auto states = static_cast<double>(met.size());
  for (int depth = 0; depth < deepest_surveyed; ++depth)
    states += once[depth] * (once[depth] - 1) / (2 * (twice[depth] + 1));
  return states;
}

}  // namespace

bool looks_larger_than(std::uint64_t states, Stepper& stepper, const SearchLimits& limits) {
  constexpr std::size_t most_steps = 400'000;
  constexpr std::size_t most_bytes = 100'000'000;
  Frontier met;
  std::vector<int> depths;
  Arrival arrival;
  std::uint64_t position = 0;
  for (std::size_t games = 1, steps = 0, bytes = 0, check = 128;; ++games) {
    limits.throw_if_stopped();
    arrival.state.clear();
    for (int depth = 0; depth < deepest_surveyed; ++depth) {
      ++steps;
      stepper.load(arrival.state);
      stepper.take(outcome_at_random(stepper, position), arrival);
      if (arrival.state.empty()) break;
      if (met.add(arrival.state, 1) == depths.size()) depths.push_back(depth);
      bytes += arrival.state.size();
    }
    const bool last = steps > most_steps || bytes > most_bytes;
    if (games < check && !last) continue;
    if (states_suggested(met, depths) > static_cast<double>(states)) return true;
    if (last) return false;
    check *= 2;
  }
}

}  // namespace sandtable::sim
