// What the passes over a listing ask of it: which lines can follow which, and what they read.
#pragma once

#include <cstdint>
#include <vector>

#include "rules/compile/emit/listing.hpp"
#include "rules/compile/registers.hpp"

namespace sandtable::rules {

inline Op op_at(const Listing& listing, int line) { return listing[line].instruction.op; }

inline bool falls_through(Op op) {
  return !is_branch(op) && !ends_procedure(op) && op != Op::jump && op != Op::option && op != Op::jump_table;
}

template <typename Visit>
void for_each_successor(const Listing& listing, int line, const Visit& visit) {
  const Line& here = listing[line];
  if (here.yes >= 0) visit(here.yes);
  if (here.no >= 0) visit(here.no);
  if (falls_through(here.instruction.op)) visit(line + 1);
  for (int option = 1; here.instruction.op == Op::jump_table && option <= here.instruction.k[1]; ++option)
    visit(line + option);
}

// A line is deleted by making it a jump to the next; `compact` removes those.
inline void erase_line(Listing& listing, int line) { listing[line] = {.yes = line + 1}; }

// Nothing but its result can come of it.
constexpr bool is_harmless(Op op) { return op == Op::constant || op == Op::copy || op == Op::load || op == Op::lookup; }

// Which registers may be read from each line on, by lines that matter. It follows the first 64, and says yes for the
// rest.
class LiveRegisters {
 public:
  LiveRegisters(const Listing& listing, const Entities& entities);

  [[nodiscard]] bool from(int line, int reg) const { return reg >= 64 || ((live_[line] >> reg) & 1U) != 0; }

 private:
  std::vector<std::uint64_t> live_;
};

std::vector<int> count_arrivals(const Listing& listing);

}  // namespace sandtable::rules
