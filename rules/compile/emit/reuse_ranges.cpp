#include "rules/compile/emit/reuse_ranges.hpp"

#include <algorithm>

#include "rules/compile/emit/flow.hpp"

namespace sandtable::rules {
namespace {

// Makes the lines that use this one's result read it from `to`, if they all follow at once and nothing comes between.
bool redirect(Listing& listing, int line, Register to, const std::vector<int>& arrivals, const LiveRegisters& live,
              const Entities& entities) {
  const Register from = listing[line].instruction.out;
  int end = line + 1;
  for (; live.from(end, from); ++end) {
    const Instruction& use = listing[end].instruction;
    const bool reads_many = use.op == Op::note || use.op == Op::roll_on_edges || use.op == Op::call;
    if (arrivals[end] != 1 || !falls_through(use.op) || reads_many || use.op == Op::range ||
        writes(use, from, entities))
      return false;
  }
  for (int user = line + 1; user < end; ++user) std::ranges::replace(listing[user].instruction.in, from, to);
  listing[line].instruction.out = to;
  return true;
}

// The later lines that are sure to measure the same range as this one, with no other range in between.
std::vector<int> same_ranges(const Listing& listing, int line, const std::vector<int>& arrivals,
                             const Entities& entities) {
  const Instruction& first = listing[line].instruction;
  std::vector<int> found;
  for (std::vector<int> open{line + 1}; !open.empty();) {
    const int next = open.back();
    open.pop_back();
    const Instruction& here = listing[next].instruction;
    const bool moves = here.op == Op::place || here.op == Op::advance || here.op == Op::withdraw || here.op == Op::call;
    if (arrivals[next] != 1 || moves || writes(here, first.in[0], entities) || writes(here, first.in[1], entities))
      continue;
    if (here.op == Op::range && (here.in != first.in || here.by_figure != first.by_figure)) continue;
    if (here.op == Op::range) found.push_back(next);
    for_each_successor(listing, next, [&](int after) { open.push_back(after); });
  }
  return found;
}

}  // namespace

void reuse_ranges(Listing& listing, Register spare, const Entities& entities) {
  if (std::ranges::count(listing, Op::range, [](const Line& line) { return line.instruction.op; }) < 2) return;
  const LiveRegisters live(listing, entities);
  const auto arrivals = count_arrivals(listing);
  for (int line = 0; line < std::ssize(listing); ++line) {
    const Instruction first = listing[line].instruction;
    if (first.op != Op::range || reads(first, first.out, entities)) continue;
    const std::vector<int> repeats = same_ranges(listing, line, arrivals, entities);
    if (repeats.empty() || !redirect(listing, line, spare, arrivals, live, entities)) continue;
    for (const int repeat : repeats) {
      const Register out = listing[repeat].instruction.out;
      if (redirect(listing, repeat, spare, arrivals, live, entities)) {
        erase_line(listing, repeat);
      } else {
        listing[repeat].instruction = {.op = Op::copy, .out = out, .in = {spare}};
      }
    }
  }
}

}  // namespace sandtable::rules
