// What the interpreter works out once from a program, and the state of one game.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "rules/compile/code.hpp"
#include "rules/compile/program.hpp"

#include "sim/engine/scans.hpp"
#include "sim/ground.hpp"

namespace sandtable::sim {

struct Surroundings;

// An instruction as the engine reads it. Some constants are worked out further than in the bytecode: a call's k3 is
// its own number, a base_group's k0 is where its kind begins in `base_groups`, and a reach's k1 is its number in
// `reaches`.
struct Step {
  using Handler = void (*)(const Step*, std::int64_t*, Surroundings*);

  explicit Step(const rules::Instruction& instruction);

  Handler handler = nullptr;  // see threaded.hpp
  rules::Op op;
  std::uint8_t by_figure;
  std::uint8_t dice;
  bool passing;
  std::uint32_t span;  // from k0 up to k1
  rules::Register out;
  std::array<rules::Register, 3> in;
  std::array<std::int32_t, 4> k;
  const Step* if_yes = nullptr;
  const Step* if_no = nullptr;
};

struct Stage {
  explicit Stage(const rules::Program& played);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() = default;

  const rules::Program* program;
  const rules::Code* code;
  std::vector<Step> steps;
  std::vector<Reach> reaches;
  const std::int32_t* data;
  rules::Entities entities;
  std::int64_t group_words, step_limit;
  Ground ground;
  Scans scans;
  std::vector<std::uint64_t> base_groups;  // by kind, then by the side (or nobody) that sees it
  std::vector<rules::Edge> homes;          // by figure
  std::vector<Point> start;                // padded for scans
  std::vector<RegionId> start_regions;
  std::vector<std::uint64_t> start_lists;
};

// Everything that a game's future depends on, but for its dice.
struct GameState {
  explicit GameState(const Stage& stage);
  GameState(const GameState&) = delete;
  GameState& operator=(const GameState&) = delete;
  ~GameState() = default;

  void restart(const Stage& stage);
  void resume_from(const GameState& other, const Stage& stage);
  void derive(const Stage& stage);  // the regions and the watch lists, from the points and the memory
  void refill(const Stage& stage);  // only the allowances of steps

  std::vector<std::int32_t> memory;
  std::vector<Point> points;
  std::vector<RegionId> regions;
  std::vector<std::uint64_t> watch_lists;
  std::vector<std::int64_t> stack;           // below each frame but the first: the number of the call that made it
  const std::int64_t* last_frame = nullptr;  // the highest that the stack has room for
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

// Makes room for a frame at `frame`, past the last; false if the stack is as large as it may be.
bool grow_stack(GameState& state, const Stage& stage, std::int64_t frame);

std::vector<std::uint64_t> stream_keys(const Stage& stage);

}  // namespace sandtable::sim
