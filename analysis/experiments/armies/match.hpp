// How one side fares against another. Its score is its wins and half of the games that neither won.
#pragma once

#include <array>
#include <cstddef>

#include "analysis/estimates/evidence.hpp"
#include "analysis/estimates/limits_met.hpp"

namespace sandtable::analysis {

// Counts of games, or for an exact result the chances in one game.
struct MatchTotals {
  double games = 0, wins = 0, losses = 0;
};

// For the first of the two sides. Throws BadInput if the rules have no winner.
MatchTotals match_totals(const rules::MeasurePlan& plan, Evidence evidence, std::array<std::size_t, 2> sides);

// Independent scores from 0 to 1, which may come in several batches of unlike means.
struct ScoreSample {
  double size = 0, total = 0;
  double scatter = 0;  // the squares of their distances from their own batch's mean

  static ScoreSample of(const MatchTotals& match);
  ScoreSample& operator+=(const ScoreSample& other);
  [[nodiscard]] ScoreSample for_opponent() const { return {size, size - total, scatter}; }
  [[nodiscard]] double mean() const { return total / size; }
  // Wilson's interval, so many standard errors wide, narrowed as far as the scores vary less than wins and losses do.
  [[nodiscard]] Estimate estimate(double z = z_95) const;
};

// How many standard errors make so many intervals all hold at once, 19 times in 20 (Bonferroni).
double z_for_all_of(std::size_t intervals);

}  // namespace sandtable::analysis
