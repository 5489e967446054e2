// Control and data flow: which instructions can follow which, and which registers are live at each.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rules/compile/registers.hpp"

namespace sandtable::rules {

inline bool falls_through(const Instruction& instruction) {
  return !instruction.has(effect::branches | effect::jumps | effect::selects | effect::leaves);
}

// Within the same frame: a call is followed by the instruction after it.
template <typename Visit>
void for_each_successor(std::span<const Instruction> code, int at, const Visit& visit) {
  const Instruction& here = code[at];
  if (here.yes >= 0) visit(here.yes);
  if (here.no >= 0) visit(here.no);
  if (falls_through(here)) visit(at + 1);
  if (!here.has(effect::selects)) return;
  for (int option = 1; option <= here.as<op::jump_table>().options; ++option) visit(at + option);
}

// How many ways lead to each instruction. The first has one more.
std::vector<int> count_arrivals(std::span<const Instruction> code);

// Which registers may yet be read as each instruction begins.
class Liveness {
 public:
  // Registers from `followed` up are taken to be always live, which bounds the work for very large frames.
  Liveness(std::span<const Instruction> code, const Entities& entities, int followed = 64);

  [[nodiscard]] bool is_live(int at, Register reg) const {
    const auto word = static_cast<std::size_t>(reg) / 64;
    return word >= words_ || ((bits_[at * words_ + word] >> (reg % 64)) & 1U) != 0;
  }

 private:
  std::size_t words_;
  std::vector<std::uint64_t> bits_;
};

}  // namespace sandtable::rules
