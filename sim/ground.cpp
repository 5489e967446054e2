#include "sim/ground.hpp"

#include <string>

namespace sandtable::sim {
namespace {

// A figure may stand `slack` into the water, and a line from there must still be clear.
constexpr float grazing = 1.5F * slack;

const rules::Layout& within_limits(const rules::Layout& layout) {
  if (layout.water.size() + layout.crossings.size() > Ground::most_rectangles) {
    throw rules::BadInput("the ground has more than " + std::to_string(Ground::most_rectangles) +
                          " rectangles of water and crossings; join some into larger ones");
  }
  return layout;
}

bool is_in_the_way(const Box& obstacle, Point from, Point to) { return obstacle.grown(-grazing).meets(from, to); }

std::array<Box, 4> outline(const Box& box) {
  static_assert(static_cast<int>(rules::Edge::west) == 1 && static_cast<int>(rules::Edge::north) == 4);
  return {{{box.low, {box.low.x, box.high.y}},
           {{box.high.x, box.low.y}, box.high},
           {box.low, {box.high.x, box.low.y}},
           {{box.low.x, box.high.y}, box.high}}};
}

}  // namespace

Ground::Ground(const rules::Layout& layout)
    : layout_(within_limits(layout)),
      regions_(layout),
      areas_(regions_.count()),
      waypoints_(regions_.waypoints()),
      shores_(regions_.shores()),
      dry_tiles_(regions_.dry_tiles()) {
  if (waypoints_.size() > most_waypoints) {
    throw rules::BadInput("the ground has more than " + std::to_string(most_waypoints) +
                          " corners and ends of crossings; use fewer rectangles");
  }
  for (std::size_t region = 1; region < areas_.size(); ++region) {
    areas_[region].obstacles = regions_.obstacles(static_cast<RegionId>(region));
    areas_[region].open = areas_[region].obstacles.empty();
  }
  for (std::size_t i = 0; i < waypoints_.size(); ++i) {
    const auto& [at, sides] = waypoints_[i];
    areas_[sides[0]].stops.push_back({at, static_cast<int>(i)});
    if (sides[1] != sides[0]) areas_[sides[1]].stops.push_back({at, static_cast<int>(i)});
  }
  link_waypoints();
  find_exits();
  const std::size_t known = areas_.size() <= most_known_regions ? areas_.size() : 1;
  passages_across_ = static_cast<RegionId>(known);
  passages_mask_ = known > 1 ? ~RegionId{0} : 0;
  passages_.reserve(known * known);
  for (std::size_t start = 0; start < known; ++start) {
    for (std::size_t goal = 0; goal < known; ++goal) passages_.push_back(find_passage(areas_[start], areas_[goal]));
  }
}

bool Ground::Area::clear(Point from, Point to) const {
  return open ||
         std::none_of(obstacles.begin(), obstacles.end(), [&](const Box& box) { return is_in_the_way(box, from, to); });
}

Ground::Exit Ground::Area::straight_exit(Point from, std::size_t edge) const {
  Exit best;
  for (const Box& stretch : edges[edge]) {
    const Point at = stretch.nearest(from);
    const float length = distance(from, at);
    if (length < best.length && clear(from, at)) best = {length, at};
  }
  return best;
}

// Floyd and Warshall's shortest paths.
void Ground::link_waypoints() {
  const std::size_t count = waypoints_.size();
  links_.resize(count * count);
  for (const Area& area : areas_) {
    for (const Stop& from : area.stops) {
      for (const Stop& to : area.stops) {
        if (!area.clear(from.at, to.at)) continue;
        links_[from.waypoint * count + to.waypoint] = {distance(from.at, to.at), to.waypoint};
      }
    }
  }
  for (std::size_t via = 0; via < count; ++via) {
    for (std::size_t from = 0; from < count; ++from) {
      const Link first = links_[from * count + via];
      for (std::size_t to = 0; to < count && first.length < no_route; ++to) {
        const float length = first.length + links_[via * count + to].length;
        if (length < links_[from * count + to].length) links_[from * count + to] = {length, first.next};
      }
    }
  }
}

Ground::Passage Ground::find_passage(const Area& here, const Area& there) const {
  if (!here.open || !there.open) return {};
  if (&here == &there) return {.straightness = FourFloats{1, 1, 1, 1}, .kind = Passage::Kind::open, .way = {0}};
  // A way that passes a second waypoint of an open region is never shorter than going straight to that one.
  const auto passes_another = [&](const Area& area, int own, int far) {
    return std::any_of(area.stops.begin(), area.stops.end(), [&](const Stop& other) {
      const float via = link(own, other.waypoint).length + link(other.waypoint, far).length;
      return other.waypoint != own && via <= link(own, far).length + slack / 10;
    });
  };
  Passage found;
  for (const Stop& first : here.stops) {
    for (const Stop& last : there.stops) {
      const float length = link(first.waypoint, last.waypoint).length;
      if (length >= no_route || passes_another(here, first.waypoint, last.waypoint) ||
          passes_another(there, last.waypoint, first.waypoint))
        continue;
      if (found.kind == Passage::Kind::single) return {};
      found = {.gates = FourFloats{first.at.x, first.at.y, last.at.x, last.at.y},
               .kind = Passage::Kind::single,
               .way = {length, first.waypoint, last.waypoint}};
    }
  }
  return found;
}

Box Ground::table_edge(std::size_t edge) const { return outline({{}, layout_.size})[edge]; }

void Ground::find_exits() {
  for (std::size_t edge = 0; edge < exits_.size(); ++edge) {
    for (const Tile& tile : dry_tiles_) {
      const Box stretch = tile.box.overlap(table_edge(edge));
      if (stretch.empty()) continue;
      std::vector<Box>& stretches = areas_[tile.region].edges[edge];
      if (!stretches.empty() && stretches.back().holds(stretch.low)) {
        stretches.back().high = stretch.high;
      } else {
        stretches.push_back(stretch);
      }
    }
    exits_[edge].resize(waypoints_.size());
    for (const Area& area : areas_) {
      for (const Stop& last : area.stops) {
        const Exit exit = area.straight_exit(last.at, edge);
        for (std::size_t first = 0; first < waypoints_.size(); ++first) {
          const float length = link(static_cast<int>(first), last.waypoint).length + exit.length;
          if (length < exits_[edge][first].length) exits_[edge][first] = {length, exit.at};
        }
      }
    }
    for (Area& area : areas_) area.only_exits[edge] = only_exit(area, edge);
  }
}

// Where the ways out of an open region all end at one point, there is nothing to weigh.
std::optional<Point> Ground::only_exit(const Area& area, std::size_t edge) const {
  if (!area.open || !area.edges[edge].empty() || area.stops.empty()) return std::nullopt;
  const Point at = exits_[edge][area.stops.front().waypoint].at;
  const auto ends_there = [&](const Stop& stop) {
    const Exit& exit = exits_[edge][stop.waypoint];
    return exit.length < no_route / 2 && exit.at.x == at.x && exit.at.y == at.y;
  };
  return std::ranges::all_of(area.stops, ends_there) ? std::optional(at) : std::nullopt;
}

Ground::Route Ground::route(Spot start, Spot goal) const {
  const Point from = start.at;
  const Point to = goal.at;
  const Area& here = areas_[start.region];
  const Area& there = areas_[goal.region];
  if (&here == &there && start.region != impassable && here.clear(from, to)) return {distance(from, to)};
  Route best;
  for (const Stop& first : here.stops) {
    const float out = distance(from, first.at);
    if (out >= best.length || !here.clear(from, first.at)) continue;
    for (const Stop& last : there.stops) {
      const float length = out + link(first.waypoint, last.waypoint).length + distance(last.at, to);
      if (length < best.length && there.clear(last.at, to)) best = {length, first.waypoint, last.waypoint};
    }
  }
  return best;
}

Point Ground::go_straight(Point from, Point to) const {
  const Box table{{}, layout_.size};
  float part = 1;
  if (!table.holds(to)) part = 1 - table.entry(to, from);
  for (const Box& shore : shores_) {
    if (is_in_the_way(shore, from, to)) part = std::min(part, shore.entry(from, to));
  }
  const Point end = part < 1 ? table.nearest(along(from, to, part)) : to;
  // A line that only grazes the water can still end too far into it.
  return can_stand(end) ? end : from;
}

// A figure that follows a bank past the end of a crossing must not halt on the border. That counts as the crossing,
// and his next move would lead back to its middle.
inline Spot Ground::halt(Point at, Point heading, std::array<RegionId, 2> bound_for) const {
  const Spot spot = locate(at);
  const auto bit = [](bool holds) { return static_cast<unsigned>(holds); };
  // One branch that is easy to guess, and not three that are hard.
  if ((bit(regions_.is_crossing(spot.region)) & bit(spot.region != bound_for[0]) & bit(spot.region != bound_for[1])) ==
      0)
    return spot;
  return step_off(spot, heading);
}

[[gnu::noinline]] Spot Ground::step_off(Spot spot, Point heading) const {
  const Point at = spot.at;
  const bool along_y = std::abs(at.x - heading.x) <= slack;
  if (!along_y && std::abs(at.y - heading.y) > slack) return spot;
  for (const float step : {-3 * slack, 3 * slack}) {
    const Spot beside = locate(along_y ? Point{at.x + step, at.y} : Point{at.x, at.y + step});
    if (beside.region != impassable && !regions_.is_crossing(beside.region)) return beside;
  }
  return spot;
}

inline Spot Ground::follow(const Route& way, Spot from, Spot to, float length) const {
  Point at = from.at;
  for (int stop = way.first; stop != straight; stop = stop == way.last ? straight : link(stop, way.last).next) {
    const auto& [next, sides] = waypoints_[stop];
    const float leg = distance(at, next);
    if (length < leg) return halt(along(at, next, length, leg), next, sides);
    length -= leg;
    at = next;
  }
  const float leg = distance(at, to.at);
  return length < leg ? halt(along(at, to.at, length, leg), to.at, {to.region, to.region}) : to;
}

[[gnu::noinline]] Spot Ground::advance_by_search(Spot from, Spot to, float length) const {
  const Route way = route(from, to);
  const Spot end = follow(way, from, to, length);
  return way.length < no_route ? end : locate(go_straight(from.at, end.at));
}

[[gnu::flatten]] Spot Ground::advance(Spot from, Spot to, float length) const {
  if (length <= 0) return from;
  if (!knows_way(from, to)) return advance_by_search(from, to, length);
  return follow(passage(from.region, to.region).way, from, to, length);
}

Point Ground::withdraw(Point from, Point threat, float length) const {
  const float apart = distance(from, threat);
  return apart <= slack || length <= 0 ? from : go_straight(from, along(from, threat, -length, apart));
}

Point Ground::home(Spot start, rules::Edge edge) const {
  const Point from = start.at;
  if (edge == rules::Edge::none) return from;
  const std::size_t side = static_cast<std::size_t>(edge) - 1;
  const Area& here = areas_[start.region];
  if (here.open && !here.edges[side].empty()) return here.edges[side].front().nearest(from);
  if (here.only_exits[side]) return *here.only_exits[side];
  Exit best = here.straight_exit(from, side);
  for (const Stop& first : here.stops) {
    const Exit& exit = exits_[side][first.waypoint];
    const float length = distance(from, first.at) + exit.length;
    if (length < best.length && here.clear(from, first.at)) best = {length, exit.at};
  }
  return best.length < no_route ? best.at : table_edge(side).nearest(from);
}

Point Ground::nearest_in(const rules::Shape& shape, Point from) const {
  Exit best{no_route, nearest_point(shape, from)};
  if (can_stand(best.at)) return best.at;
  // The shape is convex, so the next best place is on the outline of the dry ground.
  for (const Tile& tile : dry_tiles_) {
    for (const Box& line : outline(tile.box)) {
      const std::optional<Box> part = chord(shape, line);
      if (!part) continue;
      const Point at = part->nearest(from);
      if (distance(from, at) < best.length) best = {distance(from, at), at};
    }
  }
  return best.at;
}

bool Ground::can_deploy(Point at) const {
  const auto any_holds = [&](const std::vector<rules::Shape>& shapes) {
    return std::any_of(shapes.begin(), shapes.end(), [&](const auto& shape) { return contains(shape, at); });
  };
  return can_stand(at) && (!any_holds(layout_.water) || any_holds(layout_.crossings));
}

}  // namespace sandtable::sim
