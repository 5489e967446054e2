#include "rules/compile/emit/flow.hpp"

#include <algorithm>
#include <utility>

namespace sandtable::rules {
namespace {

std::uint64_t register_bits(int first, int count) {
  std::uint64_t bits = 0;
  for (int reg = first; reg < std::min(64, first + count); ++reg) bits |= std::uint64_t{1} << reg;
  return bits;
}

}  // namespace

LiveRegisters::LiveRegisters(const Listing& listing, const Entities& entities) : live_(listing.size()) {
  std::vector<std::uint64_t> read(listing.size());
  std::vector<std::uint64_t> written(listing.size());
  for (std::size_t line = 0; line < listing.size(); ++line) {
    const Instruction& here = listing[line].instruction;
    for_each_input(here, entities, [&](int first, int count) { read[line] |= register_bits(first, count); });
    written[line] = register_bits(here.out, output_width(here, entities));
  }
  for (bool changed = true; std::exchange(changed, false);) {
    for (int line = static_cast<int>(listing.size()) - 1; line >= 0; --line) {
      const Instruction& here = listing[line].instruction;
      std::uint64_t live = 0;
      for_each_successor(listing, line, [&](int next) { live |= live_[next]; });
      if (!is_harmless(here.op) || from(line + 1, here.out)) live = (live & ~written[line]) | read[line];
      changed = std::exchange(live_[line], live) != live || changed;
    }
  }
}

std::vector<int> count_arrivals(const Listing& listing) {
  std::vector<int> arrivals(listing.size());
  arrivals[0] = 1;
  for (int line = 0; line < std::ssize(listing); ++line)
    for_each_successor(listing, line, [&](int next) { ++arrivals[next]; });
  return arrivals;
}

}  // namespace sandtable::rules
