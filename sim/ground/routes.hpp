// The search for shortest routes. A route goes straight to a waypoint of its first region, from there by a way that is
// worked out in advance to a waypoint of its last region, and straight on to its goal.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/ground/geometry.hpp"
#include "sim/ground/obstacles.hpp"
#include "sim/ground/regions.hpp"
#include "sim/vectors.hpp"

namespace sandtable::sim {

constexpr float no_route = 1e6F;
constexpr int no_waypoint = -1;

struct Route {
  float length = no_route;
  std::int16_t first = no_waypoint, last = no_waypoint;  // small, so that a route fits in one register
};

// The edges of the table are numbered as in Box::outline.
class Routes {
 public:
  static constexpr std::size_t most_waypoints = 500;

  // Throws BadInput past that limit.
  Routes(const Regions& regions, const Box& table);

  // Whether every line within the region is clear.
  [[nodiscard]] bool is_open(RegionId region) const { return by_region_[region].open; }
  [[nodiscard]] bool is_straight(Spot from, Spot to) const {
    return from.region == to.region && from.region != impassable &&
           !by_region_[from.region].obstacles.block(from.at, to.at);
  }
  // The shortest route by way of waypoints. Of equal ones, that whose waypoints are listed first.
  [[nodiscard]] Route search(Spot from, Spot to) const {
    const Region& here = by_region_[from.region];
    const Region& there = by_region_[to.region];
    return here.fours.size() == 1 && there.fours.size() == 1 ? search_few(here, there, from.at, to.at)
                                                             : search_many(here, there, from.at, to.at);
  }
  // The middle part of every route from one open region to another, if they all share it.
  [[nodiscard]] std::optional<Route> only_route(RegionId start, RegionId goal) const;

  [[nodiscard]] const Waypoint& waypoint(int index) const { return waypoints_[index]; }
  [[nodiscard]] int after(int index, const Route& route) const {
    return index == route.last ? no_waypoint : next_[index * row_length_ + route.last];
  }

  // The point of the edge with the shortest route; with no route, the nearest.
  [[nodiscard]] Point search_exit(Spot from, std::size_t edge) const;
  // A part of the edge whose nearest point is that exit from anywhere in the region, or else an empty box.
  [[nodiscard]] Box only_exit(RegionId region, std::size_t edge) const;

 private:
  struct Exit {
    Point at;
    float length = no_route;
  };
  // Waypoints, each in a lane.
  struct FourStops {
    FourPoints at;
    FourInts waypoint{};
    std::array<FourFloats, 4> to_edge{};  // the lengths of their exits
  };
  struct Region {
    bool open = false;
    Obstacles obstacles;
    std::vector<int> stops;  // its waypoints
    std::vector<FourStops> fours;
    std::array<std::vector<Box>, 4> edges;  // its stretches of each edge of the table

    [[nodiscard]] Exit straight_exit(Point from, std::size_t edge) const;
  };
  class Legs;

  [[nodiscard]] float link(int from, int to) const { return links_[from * row_length_ + to]; }
  [[nodiscard]] Route search_few(const Region& here, const Region& there, Point from, Point to) const;
  [[nodiscard]] Route search_many(const Region& here, const Region& there, Point from, Point to) const;
  [[nodiscard]] Route shortest(const Legs& outward, const Legs& inward) const;
  void link_neighbours();
  void link_all();
  void find_exits(const Regions& regions, std::size_t edge);
  void pack_stops(Region& region) const;

  std::array<Box, 4> table_edges_;
  std::vector<Waypoint> waypoints_;
  std::vector<Region> by_region_;
  // The shortest way between each two waypoints: its length and its next waypoint, in a row for each start.
  std::size_t row_length_ = 0;  // a multiple of four
  std::vector<float> links_;
  std::vector<std::int32_t> next_;
  std::array<std::vector<Exit>, 4> exits_;  // the shortest way to each edge from each waypoint
};

}  // namespace sandtable::sim
