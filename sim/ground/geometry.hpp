// Points and boxes. Only + - * / and sqrt are used, so that every machine gives the same results.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "rules/compile/layout.hpp"
#include "sim/vectors.hpp"

namespace sandtable::sim {

using rules::Point;
using rules::slack;

// A vector holds two points, as x, y, x, y. Working on both coordinates at once halves the divisions and branches.
using TwoPoints = FourFloats;
using TwoHalves [[gnu::vector_size(16)]] = double;  // only to move a point in one piece

inline TwoPoints both(Point a, Point b) {
  return TwoPoints(TwoHalves{std::bit_cast<double>(a), std::bit_cast<double>(b)});
}
inline TwoPoints twice(Point at) { return both(at, at); }
inline Point first_of(TwoPoints two) { return std::bit_cast<Point>(TwoHalves(two)[0]); }
inline Point second_of(TwoPoints two) { return std::bit_cast<Point>(TwoHalves(two)[1]); }
inline TwoPoints axes_swapped(TwoPoints two) { return __builtin_shufflevector(two, two, 1, 0, 3, 2); }
// Each of these gives a point's answer in both of its lanes.
inline FourFloats dot_products(TwoPoints a, TwoPoints b) { return a * b + axes_swapped(a * b); }
inline FourFloats lengths_of(TwoPoints steps) { return square_roots(dot_products(steps, steps)); }

inline float squared_distance(Point a, Point b) { return dot_products(twice(a) - twice(b), twice(a) - twice(b))[0]; }
inline float distance(Point a, Point b) { return std::sqrt(squared_distance(a, b)); }

// The neighbours of a number above 0.
constexpr float next_up(float number) { return std::bit_cast<float>(std::bit_cast<std::uint32_t>(number) + 1); }
constexpr float next_down(float number) { return std::bit_cast<float>(std::bit_cast<std::uint32_t>(number) - 1); }

// The least number whose rounded root is `length` or more. Comparing with it saves taking roots, and changes no answer.
constexpr float least_square(float length) {
  if (length <= 0) return 0;
  const double rounds_up = (double{next_down(length)} + length) / 2;  // and its square is exact
  const auto square = static_cast<float>(rounds_up * rounds_up);
  return square < rounds_up * rounds_up ? next_up(square) : square;
}

// The point that is `part` of `whole` along the line.
inline Point along(Point from, Point to, float part, float whole = 1) {
  return first_of(twice(from) + (twice(to) - twice(from)) * part / whole);
}

// A rectangle with its edges. It may be as thin as a line.
struct Box {
  Point low, high;

  [[nodiscard]] bool empty() const { return low.x > high.x || low.y > high.y; }
  [[nodiscard]] bool holds(Point at) const { return bits_of(both(low, at) <= both(at, high)) == 0b1111; }
  [[nodiscard]] Point centre() const { return along(low, high, 0.5F); }
  [[nodiscard]] Point nearest(Point to) const { return first_of(lesser(greater(twice(to), twice(low)), twice(high))); }
  [[nodiscard]] Box grown(float by) const { return {{low.x - by, low.y - by}, {high.x + by, high.y + by}}; }
  [[nodiscard]] Box overlap(const Box& other) const {
    return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
            {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
  }
  // West, east, south and north.
  [[nodiscard]] std::array<Box, 4> outline() const {
    return {{{low, {low.x, high.y}}, {{high.x, low.y}, high}, {low, {high.x, low.y}}, {{low.x, high.y}, high}}};
  }
  [[nodiscard]] bool meets(Point from, Point to) const {
    const TwoPoints step = twice(to) - twice(from);
    const Point least = first_of(lesser(twice(from), twice(to)));
    const Point most = first_of(greater(twice(from), twice(to)));
    const FourInts overlaps = both(low, least) <= both(most, high);
    // What is left to rule out is that all four corners lie on one side of the line.
    const FourFloats products = step * axes_swapped(twice(centre()) - twice(from));
    const FourFloats offset = magnitudes(products - axes_swapped(products));
    const FourFloats breadth = dot_products(magnitudes(step), axes_swapped(twice(high) - twice(low)));
    return bits_of(overlaps & (2 * offset <= breadth)) == 0b1111;
  }
  // The fraction of the line that lies before the box, for a line that meets it.
  [[nodiscard]] float entry(Point from, Point to) const {
    const TwoPoints start = twice(from);
    const TwoPoints end = twice(to);
    const FourInts rises_to = (start < twice(low)) & (end > start);
    const FourInts falls_to = (start > twice(high)) & (end < start);
    const FourFloats fractions = ((rises_to ? twice(low) : twice(high)) - start) / (end - start);
    const FourFloats before = (rises_to | falls_to) ? fractions : FourFloats{};
    return std::max(before[0], before[1]);
  }
};

constexpr Box no_box{{1, 1}, {0, 0}};  // holds nothing

}  // namespace sandtable::sim
