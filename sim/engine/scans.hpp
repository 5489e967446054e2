// Tests the members of one word of a group, four at a time. The word must not be empty, and the arrays must be
// readable for `scan_padding` elements past the last figure.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

#include "rules/compile/layout.hpp"
#include "sim/ground/regions.hpp"
#include "sim/vectors.hpp"

namespace sandtable::sim {

constexpr int scan_padding = 4;

// The rules read a length to the nearest whole number, halves up: add this, and drop the fraction.
constexpr float half_up = 0.5F + rules::slack;
constexpr float longest_length = 1e6F;

inline float plus_half(float length) { return (length < longest_length ? length : longest_length) + half_up; }
inline std::int64_t whole_length(float length) { return static_cast<std::int64_t>(plus_half(length)); }

// A length whose square is under `surely` reads as the reach or less, and one from `never` up does not. That settles
// nearly all without a square root, which would hold up whatever is decided next.
struct Reach {
  explicit Reach(std::int64_t reach) : limit(static_cast<float>(reach) + 1) {
    constexpr float margin = 1e-5F;
    const float edge = std::max(0.0F, limit - half_up);
    surely = edge * edge * (1 - margin);
    never = limit < longest_length ? edge * edge * (1 + margin) : std::numeric_limits<float>::infinity();
  }

  [[nodiscard]] bool holds(float length) const { return plus_half(length) < limit; }

  float limit;
  float surely = 0, never = 0;
};

// The bits for which `test(first)`, which gives those of four members from `first`, is set.
template <typename Test>
std::uint64_t scan(std::uint64_t members, const Test& test) {
  const int last = 63 - std::countl_zero(members);
  std::uint64_t found = 0;
  int first = std::countr_zero(members);
  do {
    found |= std::uint64_t{test(first)} << first;
    first += 4;
  } while (first <= last);
  return members & found;
}

// Separate products and a sum, so that every processor agrees with `squared_distance`.
inline FourFloats squared_ranges(const Point* four, Point centre) {
  const FourFloats from{centre.x, centre.y, centre.x, centre.y};
  FourFloats low = four_from(&four[0].x) - from;
  FourFloats high = four_from(&four[2].x) - from;
  low *= low;
  high *= high;
  return FourFloats{low[0], low[2], high[0], high[2]} + FourFloats{low[1], low[3], high[1], high[3]};
}

inline FourFloats ranges_plus_half(FourFloats squares) {
  return lesser(four_of(longest_length), square_roots(squares)) + half_up;
}

inline std::uint64_t members_between(std::uint64_t members, const std::int32_t* values, std::int32_t low,
                                     std::int32_t high) {
  return scan(members, [&](int first) {
    const FourInts four = four_from(values + first);
    return bits_of((four < low) | (four > high)) ^ 0xfU;
  });
}

inline std::uint64_t members_in_region(std::uint64_t members, const RegionId* regions, RegionId region) {
  const auto id = static_cast<std::int32_t>(region);
  return members_between(members, reinterpret_cast<const std::int32_t*>(regions), id, id);
}

inline std::uint64_t members_within(std::uint64_t members, const Point* points, Point centre, const Reach& reach) {
  return scan(members, [&](int first) {
    const FourFloats squares = squared_ranges(points + first, centre);
    const unsigned sure = bits_of(squares < reach.surely);
    if (sure == bits_of(squares < reach.never)) [[likely]]
      return sure;
    return bits_of(ranges_plus_half(squares) < reach.limit);
  });
}

// 64 times the least range, plus the first member at that range.
inline std::int32_t nearest_member(std::uint64_t members, const Point* points, Point centre) {
  const auto least = [](FourInts a, FourInts b) { return b < a ? b : a; };
  const int last = 63 - std::countl_zero(members);
  FourInts best = four_of(INT32_MAX);
  int first = std::countr_zero(members);
  do {
    const FourInts ranges = __builtin_convertvector(ranges_plus_half(squared_ranges(points + first, centre)), FourInts);
    const FourInts absent = (four_of(static_cast<std::int32_t>(members >> first)) & FourInts{1, 2, 4, 8}) == 0;
    best = least(best, (ranges * 64 + FourInts{0, 1, 2, 3} + first) | (absent & INT32_MAX));
    first += 4;
  } while (first <= last);
  best = least(best, FourInts{best[2], best[3], best[0], best[1]});
  return std::min(best[0], best[1]);
}

}  // namespace sandtable::sim
