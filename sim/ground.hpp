// Moves over a table with impassable water. A route is straight where no water is in the way. Otherwise it is
// the shortest that passes through the middle of each end of every crossing it takes, and round ponds' corners.
// Lengths are not rounded here. A Ground is constant once made, and its queries allocate nothing.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "rules/book/rulebook.hpp"
#include "rules/compile/layout.hpp"
#include "sim/ground/area.hpp"
#include "sim/ground/geometry.hpp"
#include "sim/ground/obstacles.hpp"
#include "sim/ground/regions.hpp"
#include "sim/ground/routes.hpp"
#include "sim/vectors.hpp"

namespace sandtable::sim {

class Ground {
 public:
  static constexpr std::size_t most_rectangles = 100;  // of water and crossings together

  // Throws BadInput past that limit, or that of Routes.
  explicit Ground(const rules::Layout& layout);

  [[nodiscard]] const Area& area(std::size_t index) const { return areas_[index]; }

  [[nodiscard]] Spot locate(Point at) const {
    return {at, is_plain_ && plain_.holds(at) ? first_region : regions_.at(at)};
  }

  // The length of the route, or no_route. It is never less than the distance.
  [[nodiscard]] float walk(Spot from, Spot to) const {
    const Passage& way = passage(from.region, to.region);
    if (!way.is_known) return route(from, to).length;
    const FourFloats legs = lengths_of(way.end_legs(from.at, to.at));
    return legs[0] + way.middle.length + legs[2];
  }
  // Whether every walk within the region is straight.
  [[nodiscard]] bool is_open(RegionId region) const { return routes_.is_open(region); }
  // The same as a bit for each region, or 0 if they are too many.
  [[nodiscard]] std::uint32_t open_regions() const;

  // Where `length` along the route leads: `to` itself if it is no further. With no route, toward it as far
  // as the water's edge or the table's.
  [[nodiscard]] Spot advance(Spot from, Spot to, float length) const {
    if (length <= 0) return from;
    const Passage& way = passage(from.region, to.region);
    if (!way.is_known) return advance_by_search(from, to, length);
    const TwoPoints steps = way.end_legs(from.at, to.at);
    const FourFloats legs = lengths_of(steps);
    // A move nearly always ends in the region that its leg runs through, which one test confirms.
    const auto end_on = [&](const Core& core, TwoPoints start, TwoPoints step, float part, float whole) {
      const Point end = first_of(start + step * part / whole);
      return core.box.holds(end) ? Spot{end, core.region} : follow(way.middle, from, to, length);
    };
    if (length < legs[0]) return end_on(way.cores[0], twice(from.at), steps, length, legs[0]);
    float rest = length - legs[0];
    if (rest < way.span)
      return end_on(way.cores[1], way.gates, twice(second_of(way.gates)) - way.gates, rest, way.span);
    rest -= way.span;
    if (rest < legs[2])
      return end_on(way.cores[2], twice(second_of(way.gates)), -twice(second_of(steps)), rest, legs[2]);
    return to;
  }
  [[nodiscard]] Point halfway(Spot from, Spot to) const {
    if (!passage(from.region, to.region).is_known) return halfway_by_search(from, to);
    return advance(from, to, walk(from, to) / 2).at;
  }
  // Straight away from `threat`, stopping at water or the table's edge. From the very same spot, nowhere.
  [[nodiscard]] Spot withdraw(Spot from, Point threat, float length) const;
  // The point of the edge with the shortest route; with no route, the nearest.
  [[nodiscard]] Point home(Spot from, rules::Edge edge) const {
    if (edge == rules::Edge::none) return from.at;
    const Box& exit = only_exits_[from.region][index_of(edge)];
    return exit.low.x <= exit.high.x ? exit.nearest(from.at) : routes_.search_exit(from, index_of(edge));
  }
  // The nearest point of the area that a figure can stand on; `from` itself if it is inside.
  [[nodiscard]] Spot nearest_in(const Area& area, Point from) const {
    const Spot nearest = locate(area.nearest(from));
    return nearest.region != impassable ? nearest : nearest_dry(area, from);
  }
  // In play: a move may end on the very edge of the water.
  [[nodiscard]] bool can_stand(Point at) const { return locate(at).region != impassable; }
  // At the start: the water fills its rectangles, edges and all.
  [[nodiscard]] bool can_deploy(Point at) const;

 private:
  static constexpr RegionId first_region = 1;
  static constexpr std::size_t most_known_regions = 32;  // with more, no passages are kept

  struct Core {
    Box box = no_box;
    RegionId region = impassable;
  };
  // What is known in advance of all routes from one region to another. Most tables need nothing else. Within an open
  // region they are straight, and between two open regions they may all go by the same two waypoints, its gates.
  struct Passage {
    // The steps to the first gate from `from`, and to the last from `to`. Within a region both gates are at the goal,
    // so that the two cases, which fall at random, take no branch.
    [[nodiscard]] TwoPoints end_legs(Point from, Point to) const {
      return TwoPoints(FourInts(gates) | (FourInts(twice(to)) & goal_mask)) - both(from, to);
    }

    TwoPoints gates{};
    FourInts goal_mask{};       // all ones within a region
    std::array<Core, 3> cores;  // of the regions before, between and after the gates
    Route middle;               // between the gates
    float span = 0;  // the distance between them; infinite if the way bends, so that no move is taken to pass it
    bool is_known = false;
  };

  static std::size_t index_of(rules::Edge edge) {
    static_assert(static_cast<int>(rules::Edge::west) == 1 && static_cast<int>(rules::Edge::north) == 4);
    return static_cast<std::size_t>(edge) - 1;
  }
  [[nodiscard]] const Passage& passage(RegionId start, RegionId goal) const {
    return passages_[(start * passages_across_ + goal) & passages_mask_];
  }
  [[nodiscard]] Passage find_passage(RegionId start, RegionId goal, const std::vector<Core>& cores) const;
  [[nodiscard]] Route route(Spot from, Spot to) const;
  [[nodiscard]] Spot halt(Point at, Point heading, std::array<RegionId, 2> bound_for) const;
  [[nodiscard]] Spot step_off(Spot spot, Point heading) const;
  [[nodiscard]] Spot follow(const Route& way, Spot from, Spot to, float length) const;
  [[nodiscard]] Spot try_to_follow(const Route& way, Spot from, Spot to, float length) const;
  [[nodiscard]] Spot go_straight(Spot from, Point to) const;
  [[nodiscard]] Spot advance_by_search(Spot from, Spot to, float length) const;
  [[nodiscard]] Point halfway_by_search(Spot from, Spot to) const;
  [[nodiscard]] Spot nearest_dry(const Area& area, Point from) const;

  Box table_;
  Regions regions_;
  Routes routes_;
  Obstacles shores_, inland_shores_;  // the second leaves out those that only lie round the table
  bool is_plain_;                     // the table is one open region
  Box plain_;                         // its core
  std::vector<Passage> passages_;
  RegionId passages_across_ = 0, passages_mask_ = 0;
  std::vector<std::array<Box, 4>> only_exits_;  // by region and edge
  std::vector<Area> areas_, water_, crossings_;
};

}  // namespace sandtable::sim
