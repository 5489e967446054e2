// One procedure's instructions while they are still being rearranged.
#pragma once

#include <vector>

#include "rules/compile/code.hpp"

namespace sandtable::rules {

// Calls and `finish` name a procedure, not yet an instruction.
struct Line {
  Instruction instruction;
  int yes = -1, no = -1;  // lines of the same listing
  const Syntax* origin = nullptr;
};

using Listing = std::vector<Line>;

// Each pass keeps the meaning: jumps are threaded, dead lines dropped, counts merged, and last calls made jumps.
// `spare` is a register that the listing does not use.
void optimise(Listing& listing, Register spare, const Entities& entities);

}  // namespace sandtable::rules
