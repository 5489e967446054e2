// The bytecode's types, made from the table in operations.hpp. Registers are the 64-bit slots of the current frame.
// Register 0 always holds 0, so an input with an offset can also be a constant.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>

#include "rules/compile/operations.hpp"

namespace sandtable::rules {

using Register = std::int32_t;
constexpr Register zero_register = 0;
constexpr Register no_register = -1;
constexpr int spare_row = 0;  // takes the counts that an instruction has no use for
constexpr int dice_row = 1;
constexpr int most_plain_dice = 4;  // more than one random number could not throw fairly: they make a pool

enum class Pool : std::uint8_t { sum, keep_highest, keep_lowest, count_at_least, count_at_most };
enum class BaseGroup : std::uint8_t { everyone, sides, members, enemies };
constexpr int base_group_kinds = 4;

// What an operation may do beside writing its registers.
namespace effect {
enum Effects : std::uint16_t {
  none = 0,
  faults = 1U << 0U,    // finds that the rules have gone wrong
  stores = 1U << 1U,    // changes the game's memory
  moves = 1U << 2U,     // changes a figure's position
  throws = 1U << 3U,    // needs dice, so a game can stop before it
  counts = 1U << 4U,    // adds to a measure
  narrates = 1U << 5U,  // tells a replay
  spends = 1U << 6U,    // first uses a step, and ends the game if there is none left
  refuels = 1U << 7U,   // renews the steps, and ends the game if it has used too many in all
  branches = 1U << 8U,  // goes on to `yes` or `no`
  jumps = 1U << 9U,     // goes on to `yes`
  selects = 1U << 10U,  // goes on to one of the options that follow
  calls = 1U << 11U,    // runs a procedure, which may do anything
  leaves = 1U << 12U,   // nothing after it in this frame runs
  slow = 1U << 13U,     // no effect, but it takes so long that the interpreter loses nothing by calling it
};
constexpr Effects operator|(Effects left, Effects right) { return static_cast<Effects>(unsigned{left} | right); }
}  // namespace effect

enum class Role : std::uint8_t {
  // Registers. A group has a bit for each entity; sim/engine/groups.hpp describes a census and a queue.
  input,
  place,   // holds a point; or a figure, if the operand is figure_place(register)
  inputs,  // the first of as many as the next operand says
  dice,    // see sim/engine/pool_throw.hpp
  group,
  changed_group,
  changed_census,
  changed_queue,
  result,
  new_dice,
  new_group,
  new_census,
  new_queue,
  // Constants.
  constant,
  length,
  offset,
  stream,     // the first of one kind of throw's streams of dice
  word,       // of the game's memory
  row,        // of the ledger
  extra_row,  // gets 1 added; the spare row until a pass finds it a use
  procedure,  // its number, until linking makes that its first instruction
};

constexpr std::int32_t figure_place(Register figure) { return ~figure; }
constexpr bool is_figure_place(std::int32_t place) { return place < 0; }
constexpr Register place_register(std::int32_t place) { return place < 0 ? ~place : place; }

// NOLINTBEGIN(bugprone-macro-parentheses, readability-identifier-naming)
#define SANDTABLE_SKIP(role, name)

#define SANDTABLE_ENUMERATOR(name, ...) name,
enum class Op : std::uint8_t { SANDTABLE_OPERATIONS(SANDTABLE_ENUMERATOR, SANDTABLE_SKIP) };
#undef SANDTABLE_ENUMERATOR

// A struct for each operation, whose fields are its operands.
namespace op {
#define SANDTABLE_FIELD(role, name) std::int32_t name = 0;
#define SANDTABLE_STRUCT(name, effects, ...) \
  struct [[gnu::may_alias]] name {           \
    static constexpr Op code = Op::name;     \
    __VA_ARGS__                              \
  };
SANDTABLE_OPERATIONS(SANDTABLE_STRUCT, SANDTABLE_FIELD)
#undef SANDTABLE_STRUCT
#undef SANDTABLE_FIELD
}  // namespace op

constexpr std::size_t most_operands = 8;

struct OperandInfo {
  Role role = Role::constant;
  std::string_view name;
};

struct OperationInfo {
  std::string_view name;
  effect::Effects effects;
  std::array<OperandInfo, most_operands> slots;  // those not used have no name

  [[nodiscard]] constexpr std::span<const OperandInfo> operands() const {
    std::size_t count = 0;
    while (count < most_operands && !slots[count].name.empty()) ++count;
    return {slots.data(), count};
  }
};

#define SANDTABLE_OPERAND(role, name) {Role::role, #name},
#define SANDTABLE_INFO(name, effects, ...) OperationInfo{#name, effects, {{__VA_ARGS__}}},
inline constexpr auto operations = [] {
  using namespace effect;
  return std::array{SANDTABLE_OPERATIONS(SANDTABLE_INFO, SANDTABLE_OPERAND)};
}();
#undef SANDTABLE_INFO
#undef SANDTABLE_OPERAND

constexpr const OperationInfo& info(Op code) { return operations[static_cast<std::size_t>(code)]; }
constexpr bool has_effect(Op code, effect::Effects any) { return (info(code).effects & any) != 0; }

template <typename Type>
concept Operation = requires {
  Op{Type::code};
};

struct Instruction {
  Instruction() = default;
  template <Operation Operands>
  Instruction(const Operands& named) : op(Operands::code) {  // NOLINT(*-explicit-constructor)
    set(named);
  }

  template <Operation Operands>
  [[nodiscard]] const Operands& as() const {
    return *reinterpret_cast<const Operands*>(operands.data());
  }
  // Keeps the targets and the source.
  template <Operation Operands>
  void set(Operands named) {
    op = Operands::code;
    operands = {};
    if constexpr (!std::is_empty_v<Operands>) std::memcpy(operands.data(), &named, sizeof named);
  }
  [[nodiscard]] bool has(effect::Effects any) const { return has_effect(op, any); }

  Op op = Op::jump;
  std::array<std::int32_t, most_operands> operands{};
  std::int32_t yes = -1, no = -1;  // instructions
  std::int32_t source = 0;         // in Code::sources
};

// Calls visit with the instruction's operands, as the struct of its operation.
template <typename Visit>
[[gnu::always_inline]] inline decltype(auto) visit_operands(const Instruction& instruction, const Visit& visit) {
  switch (instruction.op) {
#define SANDTABLE_CASE(name, ...) \
  case Op::name:                  \
    return visit(instruction.as<op::name>());
    SANDTABLE_OPERATIONS(SANDTABLE_CASE, SANDTABLE_SKIP)
#undef SANDTABLE_CASE
  }
  __builtin_unreachable();
}

#undef SANDTABLE_SKIP
// NOLINTEND(bugprone-macro-parentheses, readability-identifier-naming)

}  // namespace sandtable::rules
