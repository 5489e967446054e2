// Routes over a table with impassable water. A route is straight where no water is in the way. Otherwise it is
// the shortest that passes through the middle of each end of every crossing it takes, and round ponds' corners.
// Lengths are not rounded here. A Ground is constant once made, and its queries allocate nothing.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "rules/book/rulebook.hpp"
#include "rules/compile/layout.hpp"
#include "sim/geometry.hpp"
#include "sim/regions.hpp"

namespace sandtable::sim {

constexpr float no_route = 1e6F;

class Ground {
 public:
  static constexpr std::size_t most_rectangles = 100;  // of water and crossings together
  static constexpr std::size_t most_waypoints = 500;

  // Throws BadInput past those limits.
  explicit Ground(const rules::Layout& layout);

  [[nodiscard]] Spot locate(Point at) const { return {at, regions_.at(at)}; }

  // The length of the route, or no_route. It is never less than the distance.
  [[nodiscard]] float walk(Spot from, Spot to) const {
    return knows_way(from, to) ? known_walk(from, to) : route(from, to).length;
  }
  // Whether the way between their regions is always the same, and so needs no search; and its length if so.
  [[nodiscard]] bool knows_way(Spot from, Spot to) const {
    return passage(from.region, to.region).kind != Passage::Kind::varied;
  }
  [[nodiscard]] float known_walk(Spot from, Spot to) const {
    return passage(from.region, to.region).length(from.at, to.at);
  }
  // Whether every walk within the region is straight.
  [[nodiscard]] bool is_open(RegionId region) const { return areas_[region].open; }
  // Where `length` along the route leads: `to` itself if it is no further. With no route, toward it as far
  // as the water's edge or the table's.
  [[nodiscard]] Spot advance(Spot from, Spot to, float length) const;
  [[nodiscard]] Point halfway(Spot from, Spot to) const { return advance(from, to, walk(from, to) / 2).at; }
  // Straight away from `threat`, stopping at water or the table's edge. From the very same spot, nowhere.
  [[nodiscard]] Point withdraw(Point from, Point threat, float length) const;
  // The point of the edge with the shortest route; with no route, the nearest.
  [[nodiscard]] Point home(Spot start, rules::Edge edge) const;
  // The nearest point of the shape that a figure can stand on; `from` itself if it is inside.
  [[nodiscard]] Point nearest_in(const rules::Shape& shape, Point from) const;
  // In play: a move may end on the very edge of the water.
  [[nodiscard]] bool can_stand(Point at) const { return regions_.at(at) != impassable; }
  // At the start: the water fills its rectangles, edges and all.
  [[nodiscard]] bool can_deploy(Point at) const;

 private:
  static constexpr int straight = -1;
  static constexpr std::size_t most_known_regions = 32;  // with more, no passages are kept

  struct Route {
    float length = no_route;
    int first = straight, last = straight;  // waypoints
  };
  // What is known in advance of all routes from one region to another. Most tables need nothing else.
  struct Passage {
    enum class Kind : std::uint8_t { varied, open, single };  // single: all go by the same two waypoints

    // Which kind a passage is falls at random, so the two that are known share a formula and take no branch.
    [[nodiscard]] float length(Point from, Point to) const {
      const FourFloats ends{from.x, from.y, to.x, to.y};
      const FourFloats goal{to.x, to.y, to.x, to.y};
      const FourFloats legs = ends - (gates + goal * straightness);
      const FourFloats squares = legs * legs;
      return std::sqrt(squares[0] + squares[1]) + way.length + std::sqrt(squares[2] + squares[3]);
    }

    FourFloats gates{};         // where a single passage leaves one region and enters the other
    FourFloats straightness{};  // ones for an open passage, whose gates are both at the goal
    Kind kind = Kind::varied;
    Route way;  // between the gates
  };
  struct Link {
    float length = no_route;
    int next = straight;
  };
  struct Exit {
    float length = no_route;
    Point at;
  };
  struct Stop {
    Point at;
    int waypoint = 0;
  };
  // What routes need to know of a region.
  struct Area {
    bool open = false;  // every line within it is clear
    std::vector<Stop> stops;
    std::vector<Box> obstacles;
    std::array<std::vector<Box>, 4> edges;  // its stretches of each edge of the table
    std::array<std::optional<Point>, 4> only_exits;

    [[nodiscard]] bool clear(Point from, Point to) const;
    [[nodiscard]] Exit straight_exit(Point from, std::size_t edge) const;
  };

  [[nodiscard]] const Passage& passage(RegionId start, RegionId goal) const {
    return passages_[(start * passages_across_ + goal) & passages_mask_];
  }
  [[nodiscard]] const Link& link(int from, int to) const { return links_[from * waypoints_.size() + to]; }
  [[nodiscard]] Route route(Spot start, Spot goal) const;
  [[nodiscard]] Spot halt(Point at, Point heading, std::array<RegionId, 2> bound_for) const;
  [[nodiscard]] Spot step_off(Spot spot, Point heading) const;
  [[nodiscard]] Spot follow(const Route& way, Spot from, Spot to, float length) const;
  [[nodiscard]] Spot advance_by_search(Spot from, Spot to, float length) const;
  [[nodiscard]] std::optional<Point> only_exit(const Area& area, std::size_t edge) const;
  [[nodiscard]] Point go_straight(Point from, Point to) const;
  [[nodiscard]] Box table_edge(std::size_t edge) const;
  void link_waypoints();
  [[nodiscard]] Passage find_passage(const Area& here, const Area& there) const;
  void find_exits();

  rules::Layout layout_;
  Regions regions_;
  std::vector<Passage> passages_;
  RegionId passages_across_ = 0, passages_mask_ = 0;
  std::vector<Area> areas_;  // by region
  std::vector<Waypoint> waypoints_;
  std::vector<Link> links_;                 // the shortest way between each two waypoints
  std::array<std::vector<Exit>, 4> exits_;  // the shortest way to each edge from each waypoint
  std::vector<Box> shores_;
  std::vector<Tile> dry_tiles_;
};

}  // namespace sandtable::sim
