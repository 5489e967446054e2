// The exact chances of a pool. They are worked out from how many dice show each face, never die by die.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "sim/engine/pool_throw.hpp"
#include "sim/exact/outcome.hpp"

namespace sandtable::sim {

// The highest outcomes of exploding dice, which together have less than this chance, are taken as one.
constexpr double exploding_tail = 1e-14;

class PoolChances {
 public:
  struct Known {
    std::vector<Outcome> outcomes;  // for dice that are kept, each value is a number to give to kept_dice
    double thrown = 0;              // the mean number of dice
  };

  // Throws TooManyStates for dice too large to work out.
  const Known& of(const PoolThrow& asked);
  [[nodiscard]] std::span<const std::int64_t> kept_dice(int outcome) const { return kept_[outcome]; }

 private:
  std::map<std::vector<std::int64_t>, Known> known_;  // by pool, inputs and kept dice
  std::map<std::vector<std::int64_t>, int> numbers_;  // of those in kept_
  std::vector<std::span<const std::int64_t>> kept_;
};

}  // namespace sandtable::sim
