// Tests all the members of a group at once, with the widest vectors that this processor has. A group is a bit for
// each figure. The arrays must be readable for `scan_padding` elements past the last figure.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "rules/compile/layout.hpp"
#include "sim/regions.hpp"

namespace sandtable::sim {

constexpr int scan_padding = 8;

// Lengths are read to the nearest whole number, halves up, by adding this and dropping the fraction.
constexpr float half_up = 0.5F + rules::slack;
constexpr float longest_length = 1e6F;

// Lengths whose squares are under `surely` read as the reach or less, and those from `never` do not. That settles
// nearly all with no square root, which would hold up whatever is decided next.
struct Reach {
  explicit Reach(std::int64_t reach) : limit(static_cast<float>(reach) + 1) {
    constexpr float margin = 1e-5F;
    const float edge = std::max(0.0F, limit - half_up);
    surely = edge * edge * (1 - margin);
    never = limit < longest_length ? edge * edge * (1 + margin) : std::numeric_limits<float>::infinity();
  }

  float limit;  // what a length must be under once it is rounded
  float surely = 0, never = 0;
};

struct Neighbours {
  std::uint64_t near = 0;      // within the reach
  std::uint64_t together = 0;  // in the same region
};

struct Scans {
  std::uint64_t (*keep_where)(std::uint64_t members, const std::int32_t* values, std::int32_t low, std::int32_t high);
  std::uint64_t (*keep_within)(std::uint64_t members, const rules::Point* at, rules::Point centre, const Reach& reach);
  Neighbours (*neighbours)(std::uint64_t members, const rules::Point* at, const RegionId* regions, Spot centre,
                           const Reach& reach);
  // 64 times the least range, plus the first member at that range.
  std::int32_t (*nearest)(std::uint64_t members, const rules::Point* at, rules::Point centre);
};

// Each scan takes one word of a group, which must not be empty.
Scans best_scans();

}  // namespace sandtable::sim
