// Tests the members of one word of a group, four at a time. The word must not be empty, and the arrays must be
// readable for `scan_padding` elements past the last figure.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>

#include "rules/compile/layout.hpp"
#include "sim/ground.hpp"
#include "sim/ground/geometry.hpp"
#include "sim/ground/regions.hpp"
#include "sim/vectors.hpp"

namespace sandtable::sim {

constexpr int scan_padding = 8;

// The rules read a length to the nearest whole number, halves up: add this, and drop the fraction.
constexpr float half_up = 0.5F + rules::slack;
constexpr float longest_length = 1e6F;

inline float plus_half(float length) { return (length < longest_length ? length : longest_length) + half_up; }
inline std::int64_t whole_length(float length) { return static_cast<std::int64_t>(plus_half(length)); }

// The lengths that read as some whole number or less.
struct Reach {
  constexpr Reach() = default;
  constexpr explicit Reach(std::int64_t reach) {
    if (reach < 0) return;
    const float limit = static_cast<float>(reach) + 1;
    if (limit > longest_length + half_up) {
      length = square = never = std::numeric_limits<float>::infinity();
      return;
    }
    const float edge = limit - half_up;
    length = edge;
    while (length + half_up >= limit) length = next_down(length);
    while (length + half_up < limit) length = next_up(length);
    square = least_square(length);
    never = limit < longest_length ? edge * edge * (1 + 1e-5F) : std::numeric_limits<float>::infinity();
  }

  float length = 0;  // they are those under this
  float square = 0;  // or whose squares are under this, which needs no root
  float never = 0;   // no walk is within reach from this squared range up; rounding can make one a little short
};

// The usual reaches are worked out in advance, because that would hold up whatever is decided next.
inline constexpr auto usual_reaches = [] {
  std::array<Reach, 256> reaches;
  for (int each = 0; each < static_cast<int>(reaches.size()); ++each) reaches[each] = Reach(each);
  return reaches;
}();

inline Reach reach_of(std::int64_t reach) {
  if (static_cast<std::uint64_t>(reach) < usual_reaches.size()) [[likely]]
    return usual_reaches[reach];
  return Reach(reach);
}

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
  FourFloats low = four_from(&four[0].x) - twice(centre);
  FourFloats high = four_from(&four[2].x) - twice(centre);
  low *= low;
  high *= high;
  return FourFloats{low[0], low[2], high[0], high[2]} + FourFloats{low[1], low[3], high[1], high[3]};
}

inline std::uint64_t members_between(std::uint64_t members, const std::int32_t* values, std::int32_t low,
                                     std::int32_t high) {
  return scan(members, [&](int first) {
    const FourInts four = four_from(values + first);
    return bits_of((four < low) | (four > high)) ^ 0xfU;
  });
}

inline std::uint64_t members_in_region(std::uint64_t members, const RegionId* regions, RegionId region) {
  const auto* ids = reinterpret_cast<const std::int32_t*>(regions);
  return scan(members, [&](int first) { return bits_of(four_from(ids + first) == static_cast<std::int32_t>(region)); });
}

inline std::uint64_t members_within(std::uint64_t members, const Point* points, Point centre, const Reach& reach) {
  return scan(members, [&](int first) { return bits_of(squared_ranges(points + first, centre) < reach.square); });
}

// Of members who are within range, those whose walk to the centre, or `outward` from it, is under that length too.
// Within open ground the two are the same, so few routes need be measured.
inline std::uint64_t members_within_walk(std::uint64_t near, const Point* points, const RegionId* regions,
                                         const Ground& ground, Spot centre, float length, bool outward) {
  std::uint64_t unsure = near;
  if (ground.is_open(centre.region)) unsure &= ~members_in_region(near, regions, centre.region);
  for (; unsure != 0; unsure &= unsure - 1) {
    const int member = std::countr_zero(unsure);
    const Spot his{points[member], regions[member]};
    const float walk = outward ? ground.walk(centre, his) : ground.walk(his, centre);
    near ^= static_cast<std::uint64_t>(walk >= length) << member;
  }
  return near;
}

// 64 times the least range, plus the first member at that range.
inline std::int32_t nearest_member(std::uint64_t members, const Point* points, Point centre) {
  // The least of these keys is found as if they were floats, which keep their order, and take one instruction.
  constexpr std::int32_t present = 1 << 29;  // keeps them normal numbers
  constexpr std::int32_t absent = 1 << 30;
  const int last = 63 - std::countl_zero(members);
  FourFloats best = four_of(std::numeric_limits<float>::max());
  int first = std::countr_zero(members);
  do {
    const FourFloats lengths = lesser(square_roots(squared_ranges(points + first, centre)), four_of(longest_length));
    const FourInts is_absent = (static_cast<std::int32_t>(members >> first) & FourInts{1, 2, 4, 8}) == 0;
    const FourInts marks = (is_absent & absent) + FourInts{0, 1, 2, 3} + (present + first);
    best = lesser(best, FourFloats(__builtin_convertvector(lengths + half_up, FourInts) * 64 + marks));
    first += 4;
  } while (first <= last);
  return FourInts(least_lane(best))[0] - present;
}

}  // namespace sandtable::sim
