// Boxes that a line must not enter. They are tested four at a time.
#pragma once

#include <limits>
#include <vector>

#include "sim/ground/geometry.hpp"
#include "sim/vectors.hpp"

namespace sandtable::sim {

// What spare lanes hold.
constexpr Point nowhere{std::numeric_limits<float>::infinity(), std::numeric_limits<float>::infinity()};

struct FourPoints {
  FourFloats x{}, y{};

  [[nodiscard]] Point operator[](int lane) const { return {x[lane], y[lane]}; }
  void set(int lane, Point at) {
    x[lane] = at.x;
    y[lane] = at.y;
  }
};

inline FourPoints four_of(Point one) { return {four_of(one.x), four_of(one.y)}; }

inline FourFloats distances(const FourPoints& a, const FourPoints& b) {
  return square_roots((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

class Obstacles {
 public:
  Obstacles() = default;
  explicit Obstacles(const std::vector<Box>& boxes);

  // Those that can block a line within the box.
  [[nodiscard]] Obstacles within(const Box& bounds) const;

  [[nodiscard]] bool block(Point from, Point to) const {
    const FourPoints starts = four_of(from);
    const FourPoints ends = four_of(to);
    unsigned met = 0;
    for (auto four = fours_.begin(); four != fours_.end() && met == 0; ++four) met = bits_of(four->meet(starts, ends));
    return met != 0;
  }
  // Which of four lines they block.
  [[nodiscard]] FourInts block(const FourPoints& from, const FourPoints& to) const {
    FourInts met{};
    for (const FourBoxes& box : singles_) met |= box.meet(from, to);
    return met;
  }
  // The fraction of the line that lies before the first of them; 1 if it is clear.
  [[nodiscard]] float entry(Point from, Point to) const;

 private:
  struct FourBoxes {
    // Box::meets, lane by lane.
    [[nodiscard]] FourInts meet(const FourPoints& from, const FourPoints& to) const {
      const FourInts overlaps = (low.x <= greater(from.x, to.x)) & (lesser(from.x, to.x) <= high.x) &
                                (low.y <= greater(from.y, to.y)) & (lesser(from.y, to.y) <= high.y);
      const FourPoints step{to.x - from.x, to.y - from.y};
      const FourFloats offset = step.x * (centre.y - from.y) - step.y * (centre.x - from.x);
      return overlaps & (2 * magnitudes(offset) <= magnitudes(step.x) * size.y + magnitudes(step.y) * size.x);
    }

    FourPoints low, high, centre, size;
  };

  std::vector<Box> boxes_;
  std::vector<FourBoxes> fours_;    // the same, shrunk a little
  std::vector<FourBoxes> singles_;  // the same again, each in all four lanes
};

}  // namespace sandtable::sim
