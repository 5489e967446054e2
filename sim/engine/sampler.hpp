// The processor's Host for ordinary play: the game's own dice, and counts in one lane of a ledger.
#pragma once

#include <cstdint>

#include "sim/engine/dice.hpp"
#include "sim/engine/ledger.hpp"

namespace sandtable::sim {

struct Sampler : Lane {
  static bool has_outcome() { return true; }
  static int outcome(const Throw& asked, std::uint64_t& position, std::uint64_t dice_key) {
    return make_throw(asked, position, dice_key);
  }
  static void note(int /*number*/, const std::int64_t* /*values*/) {}
};

}  // namespace sandtable::sim
