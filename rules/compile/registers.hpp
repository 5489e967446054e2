// Which registers an instruction reads and writes.
#pragma once

#include <algorithm>

#include "rules/compile/code.hpp"

namespace sandtable::rules {

// How many registers, from the one named, the input covers.
inline int input_width(const Instruction& instruction, int input, const Entities& entities) {
  switch (instruction.op) {
    case Op::copy_group:
    case Op::keep_where:
    case Op::keep_listed:
    case Op::keep_within:
    case Op::keep_by_walk:
    case Op::drop:
    case Op::size:
    case Op::nearest:
    case Op::if_member:
    case Op::take_first:
    case Op::take_random:
      return input == 0 ? entities.group_words() : 1;
    case Op::take_highest:
      return input == 0 ? entities.group_words() : input == 1 ? entities.size() : 1;
    case Op::roll_on_edges:
      return input == 1 ? instruction.k[3] : 1;
    case Op::note:
      return input == 0 ? instruction.k[1] : 1;
    default:
      return 1;
  }
}

inline int output_width(const Instruction& instruction, const Entities& entities) {
  if (instruction.out == no_register) return 0;
  const Op op = instruction.op;
  if (op == Op::clear_keys) return entities.size();
  return op == Op::pick || op == Op::pick_listed || op == Op::copy_group ? entities.group_words() : 1;
}

// Calls visit(first, count) for each run of registers read.
template <typename Visit>
void for_each_input(const Instruction& instruction, const Entities& entities, const Visit& visit) {
  for (int input = 0; input < 3; ++input) visit(instruction.in[input], input_width(instruction, input, entities));
  if (instruction.op == Op::call && instruction.k[2] > 3) visit(instruction.k[1] + 4, instruction.k[2] - 3);
}

inline bool reads(const Instruction& instruction, int reg, const Entities& entities) {
  bool found = false;
  for_each_input(instruction, entities,
                 [&](int first, int count) { found = found || (reg >= first && reg < first + count); });
  return found;
}

inline bool writes(const Instruction& instruction, int reg, const Entities& entities) {
  return reg >= instruction.out && reg < instruction.out + output_width(instruction, entities);
}

}  // namespace sandtable::rules
