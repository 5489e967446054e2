// The table cut into regions: each bank, island and crossing is one. The lines of every rectangle's edges make a
// grid of tiles, and a region is a connected set of tiles of one kind. A ring of tiles lies outside the table.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/ground/geometry.hpp"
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

class Regions {
 public:
  explicit Regions(const rules::Layout& layout);

  // Within slack of a border, a crossing wins over land and land over water.
  [[nodiscard]] RegionId at(Point point) const {
    // Counting the cuts that lie before the point takes no branch.
    const TwoPoints here = twice(point);
    const auto passed_in = [&](const Cuts& cuts) {
      return (cuts[0] <= here) + (cuts[1] <= here) + (cuts[2] <= here) + (cuts[3] <= here);
    };
    FourInts passed = -passed_in(first_cuts_);
    for (const Cuts& cuts : more_cuts_) passed -= passed_in(cuts);
    passed += __builtin_shufflevector(passed, passed, 2, 3, 0, 1);
    return cell(passed[0], passed[1]);
  }
  // A box that is all in the region: nearly the whole of a rectangle, and nothing of any other shape.
  [[nodiscard]] Box core(RegionId region) const;

  [[nodiscard]] std::size_t count() const { return bounds_.size(); }
  [[nodiscard]] bool is_crossing(RegionId region) const { return is_crossing_[region] != 0; }
  // Visits, row by row, the dry tiles that reach into the box, and some that are near it.
  template <class Visit>
  void for_dry_tiles(const Box& within, Visit visit) const {
    const Span tiles = span(within.grown(1));
    for (int row = tiles.bottom; row <= tiles.top; ++row) {
      for (int column = tiles.left; column <= tiles.right; ++column) {
        if (tile(column, row) != impassable) visit(box({column, column, row, row}), tile(column, row));
      }
    }
  }
  [[nodiscard]] std::vector<Waypoint> waypoints() const;
  // Boxes that a line within the region must not enter; none if it is a rectangle. They overlap, so that no line
  // slips along a seam between two of them.
  [[nodiscard]] std::vector<Box> obstacles(RegionId region) const;
  // The same for a line that may pass from one region to another.
  [[nodiscard]] std::vector<Box> shores() const;

 private:
  using Cuts = std::array<TwoPoints, 4>;  // eight across each axis

  // Columns and rows of tiles or cells, both ends included.
  struct Span {
    int left = 0, right = 0, bottom = 0, top = 0;

    friend auto operator<=>(const Span&, const Span&) = default;
  };

  [[nodiscard]] int columns() const { return static_cast<int>(xs_.size()) - 1; }
  [[nodiscard]] int rows() const { return static_cast<int>(ys_.size()) - 1; }
  [[nodiscard]] RegionId tile(int column, int row) const { return tiles_[row * columns() + column]; }
  [[nodiscard]] RegionId cell(std::uint32_t column, std::uint32_t row) const {
    return cells_[row * cell_columns_ + column];
  }
  [[nodiscard]] Box box(const Span& span) const {
    return {{xs_[span.left], ys_[span.bottom]}, {xs_[span.right + 1], ys_[span.top + 1]}};
  }
  [[nodiscard]] Span span(const Box& box) const;
  [[nodiscard]] RegionId foremost(const Span& tiles) const;
  template <class Test>
  [[nodiscard]] bool every_tile(const Span& span, Test test) const;
  template <class Test>
  [[nodiscard]] Span stretched(Span span, const Span& within, bool along_x, Test blocks) const;
  template <class Test>
  [[nodiscard]] std::vector<Box> cover(const Span& within, Test blocks) const;

  [[nodiscard]] std::vector<int> kinds_of_tiles(const rules::Layout& layout) const;
  void flood(const std::vector<int>& kinds, int column, int row);
  void fill_cells(bool has_ground);

  void add_gates(std::vector<Waypoint>& found, bool along_x) const;

  std::vector<float> xs_, ys_;   // the grid's lines
  std::vector<RegionId> tiles_;  // row by row
  std::vector<Span> bounds_;     // of each region
  std::vector<std::uint8_t> is_crossing_;
  // A cut lies on each side of each line, at `slack` from it. The cuts make cells, each all in one region.
  std::vector<float> x_cuts_, y_cuts_;
  Cuts first_cuts_{};  // the same, packed and padded with infinity
  std::vector<Cuts> more_cuts_;
  std::vector<RegionId> cells_;  // row by row
  std::uint32_t cell_columns_ = 0;
};

}  // namespace sandtable::sim
