// What the passes over a listing ask of it: which lines can follow which, and what they read.
#pragma once

#include <algorithm>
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

// Whether the register may be read from this line on; true if that takes too long to tell.
inline bool may_be_read(const Listing& listing, int from, int reg, const Cast& cast) {
  constexpr std::size_t most_lines = 150;
  std::vector<int> seen{from};
  for (std::size_t index = 0; index < seen.size(); ++index) {
    const Instruction& instruction = listing[seen[index]].instruction;
    if (reads(instruction, reg, cast) || seen.size() > most_lines) return true;
    if (writes(instruction, reg, cast)) continue;
    for_each_successor(listing, seen[index], [&](int next) {
      if (std::ranges::find(seen, next) == seen.end()) seen.push_back(next);
    });
  }
  return false;
}

inline std::vector<int> count_arrivals(const Listing& listing) {
  std::vector<int> arrivals(listing.size());
  arrivals[0] = 1;
  for (int line = 0; line < std::ssize(listing); ++line)
    for_each_successor(listing, line, [&](int next) { ++arrivals[next]; });
  return arrivals;
}

}  // namespace sandtable::rules
