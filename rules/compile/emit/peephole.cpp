#include <algorithm>
#include <utility>

#include "rules/compile/emit/flow.hpp"
#include "rules/compile/emit/reuse_ranges.hpp"
#include "rules/compile/registers.hpp"

namespace sandtable::rules {
namespace {

int past_jumps(const Listing& listing, int line) {
  for (std::size_t hops = 0; op_at(listing, line) == Op::jump && hops < listing.size(); ++hops)
    line = listing[line].yes;
  return line;
}

void compact(Listing& listing) {
  const int size = static_cast<int>(listing.size());
  for (int line = size - 1; line >= 0; --line) {
    for (int* target : {&listing[line].yes, &listing[line].no}) {
      if (*target >= 0) *target = past_jumps(listing, *target);
    }
  }
  std::vector<char> kept(size);
  for (std::vector<int> open{0}; !open.empty();) {
    const int line = open.back();
    open.pop_back();
    if (std::exchange(kept[line], 1) == 0) for_each_successor(listing, line, [&](int next) { open.push_back(next); });
  }
  for (int line = size - 1, next = size; line >= 0; --line) {
    if (kept[line] != 0 && op_at(listing, line) == Op::jump && listing[line].yes == next) kept[line] = 0;
    if (kept[line] != 0) next = line;
  }
  std::vector<int> moved(size);
  int count = 0;
  for (int line = 0; line < size; ++line) {
    moved[line] = count;
    if (kept[line] != 0) listing[count++] = listing[line];
  }
  listing.resize(count);
  for (Line& line : listing) {
    if (line.yes >= 0) line.yes = moved[line.yes];
    if (line.no >= 0) line.no = moved[line.no];
  }
}

// A table gives a constant and its caller at once asks which: go straight to the answer.
void thread_constants(Listing& listing) {
  for (int line = 0; line + 1 < std::ssize(listing); ++line) {
    const Instruction set = listing[line].instruction;
    if (set.op != Op::constant || op_at(listing, line + 1) != Op::jump) continue;
    int next = past_jumps(listing, line + 1);
    for (int hops = 0;
         hops < 20 && op_at(listing, next) == Op::if_between && listing[next].instruction.in[0] == set.out; ++hops) {
      const auto& bounds = listing[next].instruction.k;
      next = past_jumps(listing, set.k[0] >= bounds[0] && set.k[0] <= bounds[1] ? listing[next].yes : listing[next].no);
    }
    listing[line + 1].yes = next;
  }
}

// Every jump now leads straight to its end, so a jump is reached only from the line before it.
void resolve_targets(Listing& listing) {
  for (Line& line : listing) {
    if (line.yes >= 0) line.yes = past_jumps(listing, line.yes);
    if (line.no >= 0) line.no = past_jumps(listing, line.no);
  }
}

// The same where other lines, even a call, come between the constant and the question.
void settle_known_branches(Listing& listing, const Entities& entities) {
  const auto arrivals = count_arrivals(listing);
  for (int line = 0; line < std::ssize(listing); ++line) {
    const Instruction set = listing[line].instruction;
    for (int next = line + 1, hops = 0; set.op == Op::constant && arrivals[next] == 1 && hops < 30; ++hops) {
      Line& later = listing[next];
      const Instruction& use = later.instruction;
      if (use.op == Op::if_between && use.in[0] == set.out) {
        later = {.yes = set.k[0] >= use.k[0] && set.k[0] <= use.k[1] ? later.yes : later.no};
        break;
      }
      if (writes(use, set.out, entities) || (use.op != Op::jump && !falls_through(use.op))) break;
      next = use.op == Op::jump ? later.yes : next + 1;
    }
  }
}

void drop_unread_values(Listing& listing, const Entities& entities) {
  const LiveRegisters live(listing, entities);
  for (int line = 0; line < std::ssize(listing); ++line) {
    const Instruction& here = listing[line].instruction;
    if (is_harmless(here.op) && !live.from(line + 1, here.out)) erase_line(listing, line);
  }
}

// Follows, for the first 64 registers, which are known on every path to hold somebody.
void drop_repeated_requires(Listing& listing, const Entities& entities) {
  const auto bit = [](int reg) { return reg >= 0 && reg < 64 ? std::uint64_t{1} << reg : 0; };
  std::vector<std::uint64_t> known(listing.size(), ~std::uint64_t{0});
  known[0] = 0;
  for (bool changed = true; std::exchange(changed, false);) {
    for (int line = 0; line < std::ssize(listing); ++line) {
      const Line& here = listing[line];
      const Instruction& use = here.instruction;
      std::uint64_t after = known[line] | (use.op == Op::require ? bit(use.in[0]) : 0);
      for (int reg = use.out; reg < std::min(64, use.out + output_width(use, entities)); ++reg) after &= ~bit(reg);
      if (use.op == Op::call) after &= bit(use.k[1] - 1) - 1;
      const bool asks = use.op == Op::if_between && use.k[0] == entities.nobody() && use.k[1] == entities.nobody() &&
                        here.yes != here.no;
      for_each_successor(listing, line, [&](int next) {
        const std::uint64_t merged = known[next] & (after | (asks && next == here.no ? bit(use.in[0]) : 0));
        changed = std::exchange(known[next], merged) != merged || changed;
      });
    }
  }
  for (int line = 0; line < std::ssize(listing); ++line) {
    const Instruction& here = listing[line].instruction;
    if (here.op == Op::require && (known[line] & bit(here.in[0])) != 0) erase_line(listing, line);
  }
}

// Within lines that always run together, counts share instructions, or ride on a throw.
void merge_counts(Listing& listing, int first, int end) {
  std::vector<int> rows;
  std::vector<int> counts;
  std::vector<std::int32_t*> slots;
  for (int line = first; line < end; ++line) {
    Instruction& instruction = listing[line].instruction;
    const Op op = instruction.op;
    const bool carries = throws_dice(op) || op == Op::count_at || op == Op::count_at_load ||
                         (instruction.op == Op::next_turn && line == first);
    if (carries && instruction.k[2] == spare_row) slots.push_back(&instruction.k[2]);
    if (instruction.op != Op::count) continue;
    std::ranges::copy_if(instruction.k, std::back_inserter(rows), [](int row) { return row != spare_row; });
    counts.push_back(line);
  }
  for (const int line : counts) {
    if (slots.size() >= rows.size()) {
      erase_line(listing, line);
      continue;
    }
    listing[line].instruction.k = {};
    for (std::int32_t& slot : listing[line].instruction.k) slots.push_back(&slot);
  }
  for (std::size_t index = 0; index < rows.size(); ++index) *slots[index] = rows[index];
}

void merge_all_counts(Listing& listing) {
  const auto arrivals = count_arrivals(listing);
  int first = 0;
  for (int line = 0; line < std::ssize(listing); ++line) {
    const Op op = op_at(listing, line);
    const bool goes_on =
        op == Op::next_turn ? line == first && listing[line].yes == line + 1 : falls_through(op) && !may_meet_limit(op);
    if (goes_on && arrivals[line + 1] == 1) continue;
    merge_counts(listing, first, line + 1);
    first = line + 1;
  }
}

void fuse_pairs(Listing& listing) {
  const auto arrivals = count_arrivals(listing);
  for (int line = 0; line + 1 < std::ssize(listing); ++line) {
    Instruction& first = listing[line].instruction;
    const Instruction& second = listing[line + 1].instruction;
    if (first.op == Op::call && first.k[2] <= 3 && op_at(listing, past_jumps(listing, line + 1)) == Op::leave)
      first.op = Op::tail_call;
    if (arrivals[line + 1] != 1) continue;
    if (first.op == Op::pick && second.op == Op::keep_listed && second.in[0] == first.out) {
      first.op = Op::pick_listed;
      first.k[3] = second.k[3];
      erase_line(listing, line + 1);
    }
  }
}

// A jump to a branch is a copy of the branch. Throws stay single, so that `exact` can merge games at them.
void copy_branches_over_jumps(Listing& listing) {
  for (Line& line : listing) {
    if (line.instruction.op != Op::jump) continue;
    const Line& target = listing[line.yes];
    const Op op = target.instruction.op;
    if ((is_branch(op) && !throws_dice(op) && op != Op::take_random) || ends_procedure(op)) line = target;
  }
}

void mark_passing_results(Listing& listing, const Entities& entities) {
  const LiveRegisters live(listing, entities);
  for (int line = 0; line < std::ssize(listing); ++line) {
    Instruction& here = listing[line].instruction;
    if (here.out == no_register || !falls_through(here.op)) continue;
    here.passing = true;
    if (writes(listing[line + 1].instruction, here.out, entities) && !is_branch(op_at(listing, line + 1))) continue;
    for_each_successor(listing, line + 1, [&](int next) { here.passing = here.passing && !live.from(next, here.out); });
  }
}

}  // namespace

void optimise(Listing& listing, Register spare, const Entities& entities) {
  resolve_targets(listing);
  thread_constants(listing);
  compact(listing);
  settle_known_branches(listing, entities);
  drop_unread_values(listing, entities);
  drop_repeated_requires(listing, entities);
  compact(listing);
  reuse_ranges(listing, spare, entities);
  compact(listing);
  fuse_pairs(listing);
  compact(listing);
  merge_all_counts(listing);
  compact(listing);
  copy_branches_over_jumps(listing);
  settle_known_branches(listing, entities);
  drop_unread_values(listing, entities);  // one that was left could read a passing result
  compact(listing);
  mark_passing_results(listing, entities);
}

}  // namespace sandtable::rules
