#include <algorithm>

#include "rules/compile/emit/passes.hpp"
#include "rules/compile/flow.hpp"

namespace sandtable::rules {
namespace {

void rename_input(Instruction& instruction, Register from, Register to) {
  const auto& slots = info(instruction.op).slots;
  for (std::size_t operand = 0; operand < most_operands; ++operand) {
    if (slots[operand].role == Role::input && instruction.operands[operand] == from) instruction.operands[operand] = to;
  }
}

// Moves the result to `to`, if all that read it follow at once and nothing else comes between.
bool redirect(Instructions& code, int at, Register to, const std::vector<int>& arrivals, const Liveness& liveness,
              const Entities& entities) {
  Register& result = *find_operand(code[at], Role::result);
  int end = at + 1;
  for (; liveness.is_live(end, result); ++end) {
    const Instruction& use = code[end];
    if (arrivals[end] != 1 || !falls_through(use) || find_operand(use, Role::inputs) != nullptr ||
        use.op == Op::range || writes(use, result, entities))
      return false;
  }
  for (int user = at + 1; user < end; ++user) rename_input(code[user], result, to);
  result = to;
  return true;
}

// The later instructions that are sure to measure the same range as this one, with no other range in between.
std::vector<int> same_ranges(const Instructions& code, int at, const std::vector<int>& arrivals,
                             const Entities& entities) {
  const auto first = code[at].as<op::range>();
  std::vector<int> found;
  for (std::vector<int> open{at + 1}; !open.empty();) {
    const int next = open.back();
    open.pop_back();
    const Instruction& here = code[next];
    if (arrivals[next] != 1 || here.has(effect::moves | effect::calls) ||
        writes(here, place_register(first.from), entities) || writes(here, place_register(first.to), entities))
      continue;
    if (here.op == Op::range) {
      if (here.as<op::range>().from != first.from || here.as<op::range>().to != first.to) continue;
      found.push_back(next);
    }
    for_each_successor(code, next, [&](int after) { open.push_back(after); });
  }
  return found;
}

}  // namespace

void reuse_ranges(Instructions& code, Register spare, const Entities& entities) {
  if (std::ranges::count(code, Op::range, &Instruction::op) < 2) return;
  const Liveness liveness(code, entities);
  const auto arrivals = count_arrivals(code);
  for (int at = 0; at < std::ssize(code); ++at) {
    if (code[at].op != Op::range || reads(code[at], code[at].as<op::range>().result, entities)) continue;
    const std::vector<int> repeats = same_ranges(code, at, arrivals, entities);
    if (repeats.empty() || !redirect(code, at, spare, arrivals, liveness, entities)) continue;
    for (const int repeat : repeats) {
      const Register result = code[repeat].as<op::range>().result;
      if (redirect(code, repeat, spare, arrivals, liveness, entities)) {
        erase_instruction(code, repeat);
      } else {
        code[repeat].set(op::copy{result, spare});
      }
    }
  }
}

}  // namespace sandtable::rules
