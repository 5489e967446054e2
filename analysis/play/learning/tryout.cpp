#include "analysis/play/learning/tryout.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace sandtable::analysis {

SampleMean sample_mean(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  // Taken from the first, so that equal values have no spread at all.
  double above_first = 0;
  for (const double value : values) above_first += value - values[0];
  const double mean = values[0] + above_first / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const double spread = std::sqrt(squares / std::max(1.0, count - 1));
  return {mean, spread, spread / std::sqrt(count)};
}

sim::Lineup Tryout::with(const sim::Tactics& tactics) const {
  sim::Lineup changed = lineup;
  changed[side] = {{tactics, 1}};
  return changed;
}

std::vector<sim::Returns> Tryout::play(const std::vector<sim::Tactics>& entrants, sim::Work allowed) const {
  constexpr std::uint64_t most_games = 60'000;
  constexpr std::uint64_t most_in_all = 300'000;
  std::vector<sim::Lineup> lineups(entrants.size());
  std::ranges::transform(entrants, lineups.begin(), [&](const sim::Tactics& tactics) { return with(tactics); });
  return arena.compare(lineups, allowed, std::min<std::uint64_t>(most_games, most_in_all / entrants.size()));
}

std::size_t Tryout::winner(const std::vector<sim::Tactics>& entrants, sim::Work allowed, double per_margin) const {
  std::vector<std::size_t> left;
  for (std::size_t entrant = 0; entrant < entrants.size(); ++entrant) {
    if (std::ranges::find(entrants, entrants[entrant]) == entrants.begin() + entrant) left.push_back(entrant);
  }
  const auto rounds = static_cast<double>(std::bit_width(left.size() - 1));
  std::vector<double> totals(entrants.size());
  while (left.size() > 1) {
    std::vector<sim::Tactics> playing(left.size());
    std::ranges::transform(left, playing.begin(), [&](std::size_t entrant) { return entrants[entrant]; });
    const std::vector<sim::Returns> returns = play(playing, allowed / rounds);
    for (std::size_t place = 0; place < left.size(); ++place) {
      const auto total = [&](const auto& by_side) {
        return std::accumulate(by_side[side].begin(), by_side[side].end(), 0.0);
      };
      totals[left[place]] += total(returns[place].payoffs) + per_margin * total(returns[place].margins);
    }
    std::ranges::stable_sort(left, std::greater(), [&](std::size_t entrant) { return totals[entrant]; });
    left.resize((left.size() + 1) / 2);
  }
  return left[0];
}

SampleMean Tryout::gain(const sim::Tactics& first, const sim::Tactics& second, sim::Work allowed) const {
  if (first == second) return {};
  std::vector<sim::Returns> returns = play({first, second}, allowed);
  std::vector<double>& gains = returns[1].payoffs[side];
  std::ranges::transform(gains, returns[0].payoffs[side], gains.begin(), std::minus());
  return sample_mean(gains);
}

}  // namespace sandtable::analysis
