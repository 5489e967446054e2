// Decides what to inline, emits every procedure that a game can reach, and joins them into one program.
#pragma once

#include <deque>
#include <vector>

#include "rules/compile/ir.hpp"

namespace sandtable::rules {

struct LinkInput {
  const std::deque<Procedure>* procedures = nullptr;  // a game begins with the first
  int closing = 0;
  std::vector<CounterLayout> counters;
  int locals = 0;
  int dice_counter = 0, limit_counter = 0;
  bool optimise = true;
};

// Fills in the code's instructions and rows.
void link(LinkInput input, Code& code);

}  // namespace sandtable::rules
