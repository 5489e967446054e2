// The processor's Host for ordinary play: the game's own dice, and counts in one lane of a ledger.
#pragma once

#include <cstdint>

#include "sim/engine/dice.hpp"
#include "sim/engine/ledger.hpp"
#include "sim/engine/pools.hpp"

namespace sandtable::sim {

struct Sampler : Lane {
  static bool has_outcome() { return true; }
  static int outcome(const Throw& asked, std::uint64_t& position, std::uint64_t dice_key) {
    return make_throw(asked, position, dice_key);
  }
  static PoolOutcome outcome(const PoolThrow& asked, std::uint64_t& position, std::uint64_t dice_key,
                             std::int64_t* keep) {
    return sample_pool(asked, position, dice_key, keep);
  }
  template <typename Decide>
  static int decision(const Decide& decide) {
    return decide();
  }
  static void note(int /*number*/, const std::int64_t* /*values*/) {}
};

}  // namespace sandtable::sim
