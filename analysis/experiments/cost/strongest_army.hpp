// A search for the legal army that does best against the field: random legal armies that spend nearly all their budget.
#pragma once

#include <cstddef>
#include <cstdint>

#include "analysis/experiments/cost/fair_prices.hpp"

namespace sandtable::analysis {

// Guesses at an army's strength from the pricing round, to say which are worth playing.
class StrengthGuess {
 public:
  explicit StrengthGuess(const PricingRound& round);

  // The plain guess adds up the units. The other also knows which go well together, but only at about the round's cost.
  [[nodiscard]] double plain(const ArmyCounts& army) const;
  [[nodiscard]] double with_pairs(const ArmyCounts& army) const;

 private:
  Market market_;
  ScoreFit plain_, with_pairs_;
};

struct ArmySearch {
  std::size_t candidates = 0;  // the most armies to try
  std::size_t opponents = 0;   // that the winner then meets, for its score
  std::uint64_t seed = 1;

  // About how many pairs of armies it plays.
  [[nodiscard]] std::size_t pairs() const;
};

struct StrongestArmy {
  ArmyCounts army;
  int cost = 0;
  Estimate score;  // against opponents, and on dice, that had no part in the search
  std::size_t tried = 0;
};

StrongestArmy find_strongest_army(const Market& market, const StrengthGuess& guess, const ArmySearch& search,
                                  Arena& arena);

}  // namespace sandtable::analysis
