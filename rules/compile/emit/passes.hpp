// Optimisation of one procedure's instructions. No pass changes a game's result, its counts or its errors.
#pragma once

#include <vector>

#include "rules/compile/code.hpp"

namespace sandtable::rules {

// Targets count from the procedure's first instruction.
using Instructions = std::vector<Instruction>;

// `spare` is a register that the procedure does not use.
void optimise(Instructions& code, Register spare, const Entities& entities);

// A range that is sure to be measured again is kept in the spare register.
void reuse_ranges(Instructions& code, Register spare, const Entities& entities);

// Where a point is sure to be a figure's position still, instructions use the figure, whose region is known.
void forward_positions(Instructions& code, const Entities& entities);

inline void replace_with_jump(Instruction& instruction, int target) {
  instruction.set(op::jump{});
  instruction.yes = target;
  instruction.no = -1;
}

// A jump to the next instruction does nothing, and is removed after the pass.
inline void erase_instruction(Instructions& code, int at) { replace_with_jump(code[at], at + 1); }

}  // namespace sandtable::rules
