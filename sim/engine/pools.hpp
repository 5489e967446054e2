// Throws a pool. All its dice come first, then those of each step in turn, as they would at a table.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "sim/engine/pool_throw.hpp"

namespace sandtable::sim {

struct PoolOutcome {
  int value = 0;   // for dice that are kept, how many different faces they show
  int thrown = 0;  // dice
};

// Dice that are kept go to `keep`, as many as fit. It may be where the pool's own kept dice are. One throw takes one
// step of the stream, however many dice it needs, so that two variants of the rules stay on the same dice afterwards.
PoolOutcome sample_pool(const PoolThrow& asked, std::uint64_t& position, std::uint64_t game, std::int64_t* keep);

// Most pools are small like dice, re-rolled, exploded, and then summed or counted. For those each test is a set of
// faces, and no die need be remembered or branched on. A test is null if the pool has no such step.
struct SimplePool {
  const rules::DieTest *rerolled, *exploding, *counted;
};
std::optional<SimplePool> as_simple(const rules::DicePool& pool, int sides);
// A bit for each face of a simple pool that fits.
std::uint64_t fitting_faces(const PoolThrow& asked, const rules::DieTest& test, int sides);

// For a pool that throws nothing.
int read_kept(const PoolThrow& asked);

// Supplies the dice of a replay, and is told what becomes of them.
class PoolWitness {
 public:
  PoolWitness() = default;
  PoolWitness(const PoolWitness&) = delete;
  PoolWitness& operator=(const PoolWitness&) = delete;
  virtual ~PoolWitness() = default;

  // The side that comes up, given the one that the game's own dice show.
  virtual int side(int kind, int by_chance) = 0;
  // `step` is null for the first throw. `chosen` are the dice that it picked out, and `fresh` those that it threw.
  virtual void saw(const rules::PoolStep* step, std::span<const Shown> chosen, std::span<const Shown> fresh) = 0;
};

PoolOutcome witness_pool(const PoolThrow& asked, std::uint64_t& position, std::uint64_t game, std::int64_t* keep,
                         PoolWitness& witness);

}  // namespace sandtable::sim
