// The table cut into regions: each bank, island and crossing is one. The lines of every rectangle's edges make a
// grid of tiles, and a region is a connected set of tiles of one kind. A ring of tiles lies outside the table.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/geometry.hpp"
#include "sim/vectors.hpp"

namespace sandtable::sim {

using RegionId = std::uint32_t;

// Water, and all that is off the table.
constexpr RegionId impassable = 0;

// A point whose region has been looked up.
struct Spot {
  Point at;
  RegionId region = impassable;
};

// Where a route can bend: the middle of a crossing's end, or a corner that juts into a region (both ids the same).
struct Waypoint {
  Point at;
  std::array<RegionId, 2> regions{};
};

struct Tile {
  Box box;
  RegionId region = impassable;
};

// One axis, cut on both sides of each line of the grid, at `slack` from it.
class Strips {
 public:
  Strips() = default;
  explicit Strips(const std::vector<float>& lines);

  // The number of the strip is the sum of these four, negated. Counting cuts so takes no branch.
  [[nodiscard]] FourInts cuts_passed(float at) const {
    const auto in = [at](const Block& block) { return (block[0] <= at) + (block[1] <= at); };
    FourInts passed = in(first_);
    for (const Block& block : rest_) passed += in(block);
    return passed;
  }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] float middle(std::size_t strip) const;

 private:
  using Block = std::array<FourFloats, 2>;

  Block first_{};  // the last block is padded with infinity
  std::vector<Block> rest_;
  std::size_t count_ = 0;
};

class Regions {
 public:
  explicit Regions(const rules::Layout& layout);

  // Within slack of a border, a crossing wins over land and land over water.
  [[nodiscard]] RegionId at(Point point) const {
    return by_strips_[-sum_of((along_y_.cuts_passed(point.y) << row_bits_) + along_x_.cuts_passed(point.x))];
  }

  [[nodiscard]] std::size_t count() const { return bounds_.size(); }
  [[nodiscard]] bool is_crossing(RegionId region) const { return is_crossing_[region] != 0; }
  [[nodiscard]] std::vector<Tile> dry_tiles() const;
  [[nodiscard]] std::vector<Waypoint> waypoints() const;
  // Boxes that a line within the region must not enter; none if it is a rectangle. They overlap, so that no line
  // slips along a seam between two of them.
  [[nodiscard]] std::vector<Box> obstacles(RegionId region) const;
  // The same for a line that may pass from one region to another.
  [[nodiscard]] std::vector<Box> shores() const;

 private:
  // Columns and rows of tiles, both ends included.
  struct Span {
    int left = 0, right = 0, bottom = 0, top = 0;

    friend auto operator<=>(const Span&, const Span&) = default;
  };

  [[nodiscard]] int columns() const { return static_cast<int>(xs_.size()) - 1; }
  [[nodiscard]] int rows() const { return static_cast<int>(ys_.size()) - 1; }
  [[nodiscard]] RegionId tile(int column, int row) const { return tiles_[row * columns() + column]; }
  [[nodiscard]] Box box(const Span& span) const;
  [[nodiscard]] Span span(const Box& box) const;
  [[nodiscard]] RegionId search(Point point) const;
  template <class Test>
  [[nodiscard]] bool every_tile(const Span& span, Test test) const;
  template <class Test>
  [[nodiscard]] Span stretched(Span span, const Span& within, bool along_x, Test blocks) const;
  template <class Test>
  [[nodiscard]] std::vector<Box> cover(const Span& within, Test blocks) const;

  [[nodiscard]] std::vector<int> kinds_of_tiles(const rules::Layout& layout) const;
  void flood(const std::vector<int>& kinds, int column, int row);

  void add_gates(std::vector<Waypoint>& found, bool along_x) const;

  std::vector<float> xs_, ys_;   // the grid's lines
  std::vector<RegionId> tiles_;  // row by row
  std::vector<Span> bounds_;     // of each region
  std::vector<std::uint8_t> is_crossing_;
  Strips along_x_, along_y_;
  std::vector<RegionId> by_strips_;  // every answer of at(), in rows of 2^row_bits_
  int row_bits_ = 0;
};

}  // namespace sandtable::sim
