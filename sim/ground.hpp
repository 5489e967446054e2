// Routes over a table with impassable water. A route is straight where no water is in the way. Otherwise it is
// the shortest that passes through the middle of each end of every crossing it takes, and round ponds' corners.
// Lengths are not rounded here. A Ground is constant once made, and its queries allocate nothing.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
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

  // The length of the route, or no_route. It is never less than the distance.
  [[nodiscard]] float walk(Point from, Point to) const {
    const RegionId start = regions_.at(from);
    const RegionId goal = regions_.at(to);
    const Passage& known = passage(start, goal);
    if (known.kind == Passage::Kind::open) return distance(from, to);
    if (known.kind == Passage::Kind::single)
      return distance(from, known.out) + known.way.length + distance(known.in, to);
    return route(from, start, to, goal).length;
  }
  // Where `length` along the route leads: `to` itself if it is no further. With no route, toward it as far
  // as the water's edge or the table's.
  [[nodiscard]] Point advance(Point from, Point to, float length) const;
  [[nodiscard]] Point halfway(Point from, Point to) const { return advance(from, to, walk(from, to) / 2); }
  // Straight away from `threat`, stopping at water or the table's edge. From the very same spot, nowhere.
  [[nodiscard]] Point withdraw(Point from, Point threat, float length) const;
  // The point of the edge with the shortest route; with no route, the nearest.
  [[nodiscard]] Point home(Point from, rules::Edge edge) const;
  // The nearest point of the shape that a figure can stand on; `from` itself if it is inside.
  [[nodiscard]] Point nearest_in(const rules::Shape& shape, Point from) const;
  // In play: a move may end on the very edge of the water.
  [[nodiscard]] bool can_stand(Point at) const { return regions_.at(at) != impassable; }
  // At the start: the water fills its rectangles, edges and all.
  [[nodiscard]] bool can_deploy(Point at) const;

 private:
  static constexpr int straight = -1;
  static constexpr std::size_t known_regions = 8;  // passages are kept between the first so many

  struct Route {
    float length = no_route;
    int first = straight, last = straight;  // waypoints
  };
  // What is known in advance of all routes from one region to another. Most tables need nothing else.
  struct Passage {
    enum class Kind : std::uint8_t { varied, open, single };  // single: all go by the same two waypoints
    Kind kind = Kind::varied;
    Point out, in;
    Route way;  // from `out` to `in`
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

    [[nodiscard]] bool clear(Point from, Point to) const;
    [[nodiscard]] Exit straight_exit(Point from, std::size_t edge) const;
  };

  [[nodiscard]] const Passage& passage(std::size_t start, std::size_t goal) const {
    return passages_[std::max(start, goal) < known_regions ? start * known_regions + goal : impassable];
  }
  [[nodiscard]] const Link& link(int from, int to) const { return links_[from * waypoints_.size() + to]; }
  [[nodiscard]] Route route(Point from, RegionId start, Point to, RegionId goal) const;
  [[nodiscard]] Point halt(Point at, Point heading, std::array<RegionId, 2> bound_for) const;
  [[nodiscard]] Point go_straight(Point from, Point to) const;
  [[nodiscard]] Box table_edge(std::size_t edge) const;
  void link_waypoints();
  [[nodiscard]] Passage find_passage(const Area& here, const Area& there) const;
  void find_exits();

  rules::Layout layout_;
  Regions regions_;
  std::array<Passage, known_regions * known_regions> passages_;
  std::vector<Area> areas_;  // by region
  std::vector<Waypoint> waypoints_;
  std::vector<Link> links_;                 // the shortest way between each two waypoints
  std::array<std::vector<Exit>, 4> exits_;  // the shortest way to each edge from each waypoint
  std::vector<Box> shores_;
  std::vector<Tile> dry_tiles_;
};

}  // namespace sandtable::sim
