// Plays the bytecode, one instruction at a time. It is the reference for machine code, and runs on any processor.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "rules/strategy/choice.hpp"
#include "sim/engine/dice.hpp"
#include "sim/engine/ledger.hpp"
#include "sim/engine/loaded_program.hpp"
#include "sim/engine/pool_throw.hpp"

namespace sandtable::sim {

// Plays on to the end, with the game's own dice. Throws Fault.
void play_to_end(const LoadedProgram& program, GameState& state, Lane lane);

// Takes the counts and notes of a game that is played from throw to throw.
class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  virtual bool add(std::int64_t row, std::int32_t amount) = 0;  // false if it overflows
  virtual int row(RowId id) = 0;                                // the spare row if there is no room for another
  virtual void note(int /*number*/, const std::int64_t* /*values*/) {}
  // The dice that an outcome stands for, where a pool's dice are kept.
  virtual std::span<const std::int64_t> kept_dice(int /*outcome*/) { return {}; }
};

enum class Stopped : std::uint8_t { at_throw, at_choice, at_end };

// Plays on to the next throw. A game that has stopped at one needs its `outcome` to go on. Throws Fault.
// It also stops where an open side has two options or more. The outcome is then an index of Decision::options, or
// rules::follow_script. Choices at random, by a policy or of a plan are throws.
Stopped play_to_throw(const LoadedProgram& program, GameState& state, Observer& observer, std::optional<int> outcome);

// The throw at which the game has stopped.
Throw pending_throw(const LoadedProgram& program, const GameState& state);
// The choice at which it has stopped. It points into the state, and into `table`, which is filled in if it is given.
rules::Decision pending_decision(const LoadedProgram& program, const GameState& state,
                                 std::vector<std::int32_t>* table = nullptr);
// If the throw's kind is `weighted`. With no weights, its outcome is rules::follow_script.
std::vector<std::uint32_t> pending_weights(const LoadedProgram& program, const GameState& state);
// The throw in full, if its kind is `described`. Whoever settles such a throw also counts its dice.
PoolThrow pending_pool(const LoadedProgram& program, const GameState& state);

}  // namespace sandtable::sim
