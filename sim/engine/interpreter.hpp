// Runs the bytecode with a plain switch. Ordinary play has a faster way; see threaded.hpp.
#pragma once

#include <cstdint>

#include "sim/engine/processor.hpp"

namespace sandtable::sim {

enum class Stopped : std::uint8_t { halted, paused };

template <rules::Op op, typename Table>
[[gnu::flatten]] Cursor run_instruction(const Stage& stage, GameState& state, Table& table, Cursor cursor) {
  Processor<op, Table> processor(stage, state, table, cursor);
  if constexpr (rules::is_branch(op)) {
    cursor.at = processor.run() ? cursor.at->if_yes : cursor.at->if_no;
    return cursor;
  } else {
    processor.run();
    return processor.cursor();
  }
}

template <typename Table>
Cursor run_any_instruction(const Stage& stage, GameState& state, Table& table, Cursor cursor) {
  switch (cursor.at->op) {
#define SANDTABLE_CASE(name) \
  case rules::Op::name:      \
    return run_instruction<rules::Op::name>(stage, state, table, cursor);
    SANDTABLE_OPS(SANDTABLE_CASE)
#undef SANDTABLE_CASE
  }
  __builtin_unreachable();
}

// Plays on from the state until the game is over, or the table is not `ready()` for a throw. Throws Fault.
template <typename Table>
[[gnu::flatten]] Stopped interpret(const Stage& stage, GameState& state, Table&& table) {
  using rules::Op;
  for (Cursor cursor = Cursor::of(stage, state);;) {
    const Op op = cursor.at->op;
    if ((rules::throws_dice(op) || op == Op::take_random) && !table.ready()) {
      state.next = static_cast<int>(cursor.at - stage.steps.data());
      state.frame = static_cast<int>(cursor.registers - state.stack.data());
      return Stopped::paused;
    }
    cursor = run_any_instruction(stage, state, table, cursor);
    if (op == Op::halt) return Stopped::halted;
  }
}

}  // namespace sandtable::sim
