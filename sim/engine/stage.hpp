// What the interpreter works out once from a program, and the state of one game.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rules/compile/code.hpp"
#include "rules/compile/program.hpp"

#include "sim/engine/scans.hpp"
#include "sim/ground.hpp"

namespace sandtable::sim {

struct Stage;
struct Surroundings;

struct Step : rules::Instruction {
  using Handler = void (*)(const Step*, std::int64_t*, std::int32_t*, std::int32_t*, const Stage*, Surroundings*);
  Handler handler = nullptr;  // see threaded.hpp
  const Step* if_yes = nullptr;
  const Step* if_no = nullptr;
};

struct Stage {
  explicit Stage(const rules::Program& played);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() = default;

  // The members of a crowd, as the side (or nobody) with that number in the cast sees it.
  [[nodiscard]] const std::uint64_t* crowd(int kind, std::int64_t side) const {
    return &crowds[(kind * (cast.sides + 1) + side - cast.nobody()) * group_words];
  }

  const rules::Program* program;
  const rules::Code* code;
  std::vector<Step> steps;
  const std::int32_t* data;
  rules::Cast cast;
  std::int64_t group_words;
  Ground ground;
  Scans scans;
  std::vector<std::uint64_t> crowds;
  std::vector<rules::Edge> homes;  // by figure
  std::vector<float> start;        // every x, then every y
};

// Everything that a game's future depends on, but for its dice.
struct GameState {
  explicit GameState(const Stage& stage);
  GameState(const GameState&) = delete;
  GameState& operator=(const GameState&) = delete;
  ~GameState() = default;

  void restart(const Stage& stage);
  void resume_from(const GameState& other, const Stage& stage);
  void refill(const Stage& stage);  // only the allowances of steps

  std::vector<std::int32_t> memory;
  std::vector<float> places;
  Positions positions;              // within the places
  std::vector<std::int64_t> stack;  // below each frame but the first: the number of the call that made it
  int next = 0, frame = 0;
  std::int64_t fuel = 0;       // steps left to this activation
  std::int64_t game_fuel = 0;  // and to the game, which keeps its counts within 32 bits
  bool closing = false, met_limit = false;
  std::int32_t result = 0;
};

// The rules went wrong at this instruction.
struct Fault {
  enum class Kind : std::uint8_t {
    overflow,
    division,
    nobody,
    no_footing,
    too_many_dice,
    no_row,
    too_many_keys,
    too_many_steps
  };
  Kind kind = Kind::overflow;
  const Step* instruction = nullptr;

  [[nodiscard]] rules::Diagnostic describe(const Stage& stage) const;
};

[[noreturn]] void fail(Fault::Kind kind, const Step* instruction);

// Makes room for another frame above `frame`; false if the stack is as large as it may be.
bool grow_stack(GameState& state, const Stage& stage, std::int64_t frame);

std::vector<std::uint64_t> stream_keys(const Stage& stage);

}  // namespace sandtable::sim
