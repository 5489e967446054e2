#include "rules/compile/emit/passes.hpp"

#include <algorithm>
#include <utility>

#include "rules/compile/flow.hpp"

namespace sandtable::rules {
namespace {

int past_jumps(const Instructions& code, int at) {
  for (std::size_t hops = 0; code[at].op == Op::jump && hops < code.size(); ++hops) at = code[at].yes;
  return at;
}

// Afterwards a jump is reached only from the instruction before it.
void thread_jumps(Instructions& code) {
  for (auto here = code.rbegin(); here != code.rend(); ++here) {
    if (here->yes >= 0) here->yes = past_jumps(code, here->yes);
    if (here->no >= 0) here->no = past_jumps(code, here->no);
  }
}

// Removes what cannot be reached, and jumps to the next instruction.
void compact(Instructions& code) {
  thread_jumps(code);
  const int size = static_cast<int>(code.size());
  std::vector<char> kept(size);
  for (std::vector<int> open{0}; !open.empty();) {
    const int at = open.back();
    open.pop_back();
    if (std::exchange(kept[at], 1) == 0) for_each_successor(code, at, [&](int next) { open.push_back(next); });
  }
  for (int at = size - 1, next = size; at >= 0; --at) {
    if (kept[at] != 0 && code[at].op == Op::jump && code[at].yes == next) kept[at] = 0;
    if (kept[at] != 0) next = at;
  }
  std::vector<int> moved(size);
  int count = 0;
  for (int at = 0; at < size; ++at) {
    moved[at] = count;
    if (kept[at] != 0) code[count++] = code[at];
  }
  code.resize(count);
  for (Instruction& here : code) {
    if (here.yes >= 0) here.yes = moved[here.yes];
    if (here.no >= 0) here.no = moved[here.no];
  }
}

// Where the branch goes if all that it asks about is that constant; otherwise -1.
int known_target(const Instruction& branch, const op::constant& known) {
  if (branch.op != Op::if_between) return -1;
  const auto test = branch.as<op::if_between>();
  if (test.value != known.result) return -1;
  return known.low_bits >= test.low && known.low_bits <= test.high ? branch.yes : branch.no;
}

// A table gives a constant and its caller at once asks which: go straight to the answer.
void thread_constants(Instructions& code) {
  for (int at = 0; at + 1 < std::ssize(code); ++at) {
    if (code[at].op != Op::constant || code[at + 1].op != Op::jump) continue;
    const auto known = code[at].as<op::constant>();
    int next = past_jumps(code, at + 1);
    for (int hops = 0; hops < 20 && known_target(code[next], known) >= 0; ++hops)
      next = past_jumps(code, known_target(code[next], known));
    code[at + 1].yes = next;
  }
}

// The same where other instructions, even a call, come between the constant and the question.
void settle_known_branches(Instructions& code, const Entities& entities) {
  const auto arrivals = count_arrivals(code);
  for (int at = 0; at < std::ssize(code); ++at) {
    if (code[at].op != Op::constant) continue;
    const auto known = code[at].as<op::constant>();
    for (int next = at + 1, hops = 0; arrivals[next] == 1 && hops < 30; ++hops) {
      Instruction& later = code[next];
      if (const int target = known_target(later, known); target >= 0) {
        replace_with_jump(later, target);
        break;
      }
      if (writes(later, known.result, entities) || (later.op != Op::jump && !falls_through(later))) break;
      next = later.op == Op::jump ? later.yes : next + 1;
    }
  }
}

void drop_unread_results(Instructions& code, const Entities& entities) {
  for (bool dropped = true; std::exchange(dropped, false);) {
    const Liveness liveness(code, entities);
    for (int at = 0; at < std::ssize(code); ++at) {
      const Register* result = find_operand(code[at], Role::result);
      if ((info(code[at].op).effects | effect::slow) != effect::slow || result == nullptr ||
          liveness.is_live(at + 1, *result))
        continue;
      erase_instruction(code, at);
      dropped = true;
    }
  }
}

std::uint64_t register_bit(Register reg) { return reg < 64 ? std::uint64_t{1} << reg : 0; }

// Of the first 64 registers, those known to hold somebody once the instruction has gone on to `next`.
std::uint64_t somebody_after(const Instruction& here, int next, std::uint64_t known, const Entities& entities) {
  for_each_range(here, entities, is_written, [&](RegisterRange range) {
    for (Register reg = range.first; reg < std::min(64, range.first + range.count); ++reg) known &= ~register_bit(reg);
  });
  if (here.op == Op::require_somebody) return known | register_bit(here.as<op::require_somebody>().member);
  if (here.op == Op::call) return known & (register_bit(here.as<op::call>().frame - 1) - 1);
  if (here.op != Op::if_between || next == here.yes) return known;
  const auto test = here.as<op::if_between>();
  return test.low == entities.nobody() && test.high == entities.nobody() ? known | register_bit(test.value) : known;
}

void drop_repeated_requires(Instructions& code, const Entities& entities) {
  if (std::ranges::find(code, Op::require_somebody, &Instruction::op) == code.end()) return;
  std::vector<std::uint64_t> known(code.size(), ~std::uint64_t{0});
  known[0] = 0;
  for (bool changed = true; std::exchange(changed, false);) {
    for (int at = 0; at < std::ssize(code); ++at) {
      for_each_successor(code, at, [&](int next) {
        const std::uint64_t merged = known[next] & somebody_after(code[at], next, known[at], entities);
        changed = std::exchange(known[next], merged) != merged || changed;
      });
    }
  }
  for (int at = 0; at < std::ssize(code); ++at) {
    if (code[at].op == Op::require_somebody &&
        (known[at] & register_bit(code[at].as<op::require_somebody>().member)) != 0)
      erase_instruction(code, at);
  }
}

// Among instructions that always run together, counts move into the extra rows of others.
void merge_counts(Instructions& code, int first, int end) {
  std::vector<int> rows;
  std::vector<int> counts;
  std::vector<std::int32_t*> slots;
  for (int at = first; at < end; ++at) {
    Instruction& here = code[at];
    if (here.op == Op::count) {
      rows.push_back(here.as<op::count>().first);
      counts.push_back(at);
    } else if (here.op != Op::next_turn || at == first) {  // it counts only on its way to `yes`
      if (std::int32_t* slot = find_operand(here, Role::extra_row)) slots.push_back(slot);
    }
  }
  for (const int at : counts) {
    if (slots.size() >= rows.size()) {
      erase_instruction(code, at);
      continue;
    }
    code[at].set(op::count{});
    for (std::size_t slot = 0; slot < info(Op::count).operands().size(); ++slot)
      slots.push_back(&code[at].operands[slot]);
  }
  for (std::size_t index = 0; index < rows.size(); ++index) *slots[index] = rows[index];
}

void merge_all_counts(Instructions& code) {
  const auto arrivals = count_arrivals(code);
  int first = 0;
  for (int at = 0; at < std::ssize(code); ++at) {
    const Instruction& here = code[at];
    const bool goes_on = here.op == Op::next_turn ? at == first && here.yes == at + 1
                                                  : falls_through(here) && !here.has(effect::spends | effect::refuels);
    if (goes_on && arrivals[at + 1] == 1) continue;
    merge_counts(code, first, at + 1);
    first = at + 1;
  }
}

void make_tail_calls(Instructions& code) {
  for (int at = 0; at < std::ssize(code); ++at) {
    if (code[at].op != Op::call || code[past_jumps(code, at + 1)].op != Op::leave) continue;
    const auto call = code[at].as<op::call>();
    if (call.rest_count == 0)
      code[at].set(op::tail_call{call.procedure, call.arguments, call.first, call.second, call.third});
  }
}

void fuse_picks(Instructions& code) {
  const auto arrivals = count_arrivals(code);
  for (int at = 0; at < std::ssize(code); ++at) {
    if (code[at].op != Op::pick || code[at + 1].op != Op::keep_listed || arrivals[at + 1] != 1) continue;
    const auto pick = code[at].as<op::pick>();
    const auto keep = code[at + 1].as<op::keep_listed>();
    if (keep.group != pick.result) continue;
    code[at].set(op::pick_listed{pick.result, pick.viewer, pick.base, keep.list});
    erase_instruction(code, at + 1);
  }
}

// A jump to a branch becomes a copy of the branch. Throws stay single, so that `exact` can merge games at them.
void copy_branches_over_jumps(Instructions& code) {
  for (Instruction& here : code) {
    if (here.op != Op::jump) continue;
    const Instruction& target = code[here.yes];
    if (target.has(effect::branches | effect::leaves) && !target.has(effect::throws)) here = target;
  }
}

}  // namespace

void optimise(Instructions& code, Register spare, const Entities& entities) {
  thread_jumps(code);
  thread_constants(code);
  compact(code);
  settle_known_branches(code, entities);
  drop_repeated_requires(code, entities);
  compact(code);
  forward_positions(code, entities);
  reuse_ranges(code, spare, entities);
  make_tail_calls(code);
  fuse_picks(code);
  compact(code);
  merge_all_counts(code);
  compact(code);
  copy_branches_over_jumps(code);
  settle_known_branches(code, entities);
  drop_unread_results(code, entities);
  compact(code);
}

}  // namespace sandtable::rules
