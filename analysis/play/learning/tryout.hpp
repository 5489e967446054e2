// Judges one side's plans against each other by playing them on the same fresh dice.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "sim/learning/arena.hpp"

namespace sandtable::analysis {

struct SampleMean {
  double mean = 0, spread = 0, error = 0;  // the standard deviation of one value, and of the mean
};
SampleMean sample_mean(std::span<const double> values);

struct Tryout {
  sim::Arena& arena;
  int side = 0;
  sim::Lineup lineup;  // how the other sides play

  [[nodiscard]] sim::Lineup with(const sim::Tactics& tactics) const;
  [[nodiscard]] std::vector<sim::Returns> play(const std::vector<sim::Tactics>& entrants, sim::Work allowed) const;

  // Drops the worse half, round after round. Among equals the first wins.
  [[nodiscard]] std::size_t winner(const std::vector<sim::Tactics>& entrants, sim::Work allowed,
                                   double per_margin = 0) const;
  // What the second gains over the first.
  [[nodiscard]] SampleMean gain(const sim::Tactics& first, const sim::Tactics& second, sim::Work allowed) const;
};

}  // namespace sandtable::analysis
