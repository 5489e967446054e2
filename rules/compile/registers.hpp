// Which registers an instruction reads and writes, by the roles of its operands.
#pragma once

#include "rules/compile/code.hpp"

namespace sandtable::rules {

constexpr bool is_read(Role role) { return role <= Role::changed_queue; }
constexpr bool is_written(Role role) { return role >= Role::changed_group && role <= Role::new_queue; }
constexpr bool is_register(Role role) { return is_read(role) || is_written(role); }

struct RegisterRange {
  Register first = 0;
  int count = 0;

  [[nodiscard]] bool holds(Register reg) const { return reg >= first && reg < first + count; }
};

inline RegisterRange registers_of(const Instruction& instruction, std::size_t operand, const Entities& entities) {
  const std::int32_t value = instruction.operands[operand];
  switch (info(instruction.op).slots[operand].role) {
    case Role::place:
      return {place_register(value), 1};
    case Role::inputs:
      return {value, instruction.operands[operand + 1]};
    case Role::group:
    case Role::changed_group:
    case Role::new_group:
      return {value, entities.width(Type::group)};
    case Role::dice:
    case Role::new_dice:
      return {value, entities.width(Type::dice)};
    case Role::changed_census:
    case Role::new_census:
      return {value, entities.width(Type::census)};
    case Role::changed_queue:
    case Role::new_queue:
      return {value, entities.width(Type::queue)};
    default:
      return {value, 1};
  }
}

// Calls visit(RegisterRange) for each operand whose role is `wanted`.
template <typename Visit>
void for_each_range(const Instruction& instruction, const Entities& entities, bool wanted(Role), const Visit& visit) {
  const auto& slots = info(instruction.op).slots;
  for (std::size_t operand = 0; operand < most_operands; ++operand) {
    if (wanted(slots[operand].role)) visit(registers_of(instruction, operand, entities));
  }
}

inline bool touches(const Instruction& instruction, Register reg, const Entities& entities, bool wanted(Role)) {
  bool found = false;
  for_each_range(instruction, entities, wanted, [&](RegisterRange range) { found = found || range.holds(reg); });
  return found;
}

inline bool reads(const Instruction& instruction, Register reg, const Entities& entities) {
  return touches(instruction, reg, entities, is_read);
}

inline bool writes(const Instruction& instruction, Register reg, const Entities& entities) {
  return touches(instruction, reg, entities, is_written);
}

// The first operand with that role; null if there is none.
template <typename AnyInstruction>
auto* find_operand(AnyInstruction& instruction, Role role) {
  const auto& slots = info(instruction.op).slots;
  std::size_t operand = 0;
  while (operand < most_operands && slots[operand].role != role) ++operand;
  return operand < most_operands ? &instruction.operands[operand] : nullptr;
}

}  // namespace sandtable::rules
