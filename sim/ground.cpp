#include "sim/ground.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <string>

namespace sandtable::sim {
namespace {

const rules::Layout& within_limits(const rules::Layout& layout) {
  if (layout.water.size() + layout.crossings.size() > Ground::most_rectangles) {
    throw rules::BadInput("the ground has more than " + std::to_string(Ground::most_rectangles) +
                          " rectangles of water and crossings; join some into larger ones");
  }
  return layout;
}

}  // namespace

Ground::Ground(const rules::Layout& layout)
    : table_{{}, layout.size},
      regions_(within_limits(layout)),
      routes_(regions_, table_),
      shores_(regions_.shores()),
      inland_shores_(shores_.within(table_)),
      is_plain_(regions_.count() == first_region + 1 && is_open(first_region)),
      plain_(is_plain_ ? regions_.core(first_region) : no_box),
      only_exits_(regions_.count()),
      areas_(layout.areas.begin(), layout.areas.end()),
      water_(layout.water.begin(), layout.water.end()),
      crossings_(layout.crossings.begin(), layout.crossings.end()) {
  const auto known = static_cast<RegionId>(regions_.count() <= most_known_regions ? regions_.count() : 1);
  passages_across_ = known;
  passages_mask_ = known > 1 ? ~RegionId{0} : 0;
  std::vector<Core> cores(known);
  for (RegionId region = first_region; region < known; ++region) cores[region] = {regions_.core(region), region};
  passages_.reserve(known * known);
  for (RegionId start = 0; start < known; ++start) {
    for (RegionId goal = 0; goal < known; ++goal) passages_.push_back(find_passage(start, goal, cores));
  }
  for (RegionId region = 0; region < regions_.count(); ++region) {
    for (std::size_t edge = 0; edge < 4; ++edge) only_exits_[region][edge] = routes_.only_exit(region, edge);
  }
}

Ground::Passage Ground::find_passage(RegionId start, RegionId goal, const std::vector<Core>& cores) const {
  if (!is_open(start) || !is_open(goal)) return {};
  if (start == goal) return {.goal_mask = four_of(-1), .cores = {cores[start]}, .middle = {0}, .is_known = true};
  const std::optional<Route> middle = routes_.only_route(start, goal);
  if (!middle) return {};
  const Waypoint& first = routes_.waypoint(middle->first);
  const Waypoint& last = routes_.waypoint(middle->last);
  const bool bends = middle->first != middle->last && routes_.after(middle->first, *middle) != middle->last;
  const RegionId between = last.regions[0] == goal ? last.regions[1] : last.regions[0];
  return {.gates = both(first.at, last.at),
          .cores = {cores[start], bends ? Core{} : cores[between], cores[goal]},
          .middle = *middle,
          .span = bends ? std::numeric_limits<float>::infinity() : distance(first.at, last.at),
          .is_known = true};
}

std::uint32_t Ground::open_regions() const {
  static_assert(most_known_regions <= 32);
  std::uint32_t bits = 0;
  for (RegionId region = 0; region < passages_across_; ++region) bits |= is_open(region) ? 1U << region : 0;
  return bits;
}

Route Ground::route(Spot from, Spot to) const {
  return routes_.is_straight(from, to) ? Route{distance(from.at, to.at)} : routes_.search(from, to);
}

[[gnu::noinline]] Spot Ground::go_straight(Spot from, Point to) const {
  float part = shores_.entry(from.at, to);
  if (!table_.holds(to)) part = std::min(1 - table_.entry(to, from.at), part);
  const Spot end = locate(part < 1 ? table_.nearest(along(from.at, to, part)) : to);
  // A line that only grazes the water can still end too far into it.
  return end.region != impassable ? end : from;
}

// A figure that follows a bank past the end of a crossing must not halt on the border. That counts as the crossing,
// and his next move would lead back to its middle.
inline Spot Ground::halt(Point at, Point heading, std::array<RegionId, 2> bound_for) const {
  const Spot spot{at, regions_.at(at)};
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

Spot Ground::follow(const Route& way, Spot from, Spot to, float length) const {
  Point at = from.at;
  for (int stop = way.first; stop != no_waypoint; stop = routes_.after(stop, way)) {
    const auto& [next, sides] = routes_.waypoint(stop);
    const float leg = distance(at, next);
    if (length < leg) return halt(along(at, next, length, leg), next, sides);
    length -= leg;
    at = next;
  }
  const float leg = distance(at, to.at);
  return length < leg ? halt(along(at, to.at, length, leg), to.at, {to.region, to.region}) : to;
}

inline Spot Ground::try_to_follow(const Route& way, Spot from, Spot to, float length) const {
  const Spot end = follow(way, from, to, length);
  return way.length < no_route ? end : go_straight(from, end.at);
}

[[gnu::flatten]] Spot Ground::advance_by_search(Spot from, Spot to, float length) const {
  return try_to_follow(route(from, to), from, to, length);
}

Point Ground::halfway_by_search(Spot from, Spot to) const {
  const Route way = route(from, to);
  return way.length > 0 ? try_to_follow(way, from, to, way.length / 2).at : from.at;
}

Spot Ground::withdraw(Spot from, Point threat, float length) const {
  const float apart = distance(from.at, threat);
  if (apart <= slack || length <= 0) return from;
  const Point to = along(from.at, threat, -length, apart);
  if (!table_.holds(from.at) || !table_.holds(to) || inland_shores_.block(from.at, to)) return go_straight(from, to);
  const Spot end = locate(to);
  return end.region != impassable ? end : from;
}

// An area is convex, so the next best place is on the outline of the dry ground.
Spot Ground::nearest_dry(const Area& area, Point from) const {
  Point best = area.nearest(from);
  float least = no_route;
  regions_.for_dry_tiles(area.bounds(), [&](const Box& tile, RegionId) {
    if (distance(from, tile.nearest(from)) >= least) return;
    for (const Box& line : tile.outline()) {
      const std::optional<Box> part = area.chord(line);
      if (!part) continue;
      const Point at = part->nearest(from);
      if (distance(from, at) >= least) continue;
      best = at;
      least = distance(from, at);
    }
  });
  return locate(best);
}

bool Ground::can_deploy(Point at) const {
  const auto holds = [&](const Area& area) { return area.contains(at); };
  return can_stand(at) && (std::ranges::none_of(water_, holds) || std::ranges::any_of(crossings_, holds));
}

}  // namespace sandtable::sim
