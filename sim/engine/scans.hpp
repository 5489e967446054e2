// Tests all the members of a group at once, with the widest vectors that this processor has. A group is a bit for
// each figure. The arrays must be readable for `scan_padding` elements past the last figure.
#pragma once

#include <cstdint>

#include "rules/compile/layout.hpp"

namespace sandtable::sim {

constexpr int scan_padding = 8;

// Lengths are read to the nearest whole number, halves up, by adding this and dropping the fraction.
constexpr float half_up = 0.5F + rules::slack;
constexpr float longest_length = 1e6F;

struct Positions {
  float* x = nullptr;
  float* y = nullptr;
};

struct Scans {
  std::uint64_t (*keep_where)(std::uint64_t members, const std::int32_t* values, std::int32_t low, std::int32_t high);
  std::uint64_t (*keep_within)(std::uint64_t members, Positions at, rules::Point centre, float reach);
  // 64 times the least range, plus the first member at that range.
  std::int32_t (*nearest)(std::uint64_t members, Positions at, rules::Point centre);
};

// Each scan takes one word of a group, which must not be empty.
Scans best_scans();

}  // namespace sandtable::sim
