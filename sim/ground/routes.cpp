#include "sim/ground/routes.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <string>

#include "rules/text/diagnostic.hpp"

namespace sandtable::sim {
namespace {

// More than rounding can take from a sum of as many legs as there are waypoints.
float with_margin(float length) { return length * 1.0001F + slack; }

Route route_by(float length, int first, int last) {
  return {length, static_cast<std::int16_t>(first), static_cast<std::int16_t>(last)};
}

template <class Four>
void store(void* first, Four four) {
  std::memcpy(first, &four, sizeof four);
}

}  // namespace

Routes::Routes(const Regions& regions, const Box& table)
    : table_edges_(table.outline()),
      waypoints_(regions.waypoints()),
      by_region_(regions.count()),
      row_length_((waypoints_.size() + 3) / 4 * 4) {
  if (waypoints_.size() > most_waypoints) {
    throw rules::BadInput("the ground has more than " + std::to_string(most_waypoints) +
                          " corners and ends of crossings; use fewer rectangles");
  }
  for (RegionId region = 1; region < by_region_.size(); ++region) {
    const std::vector<Box> boxes = regions.obstacles(region);
    by_region_[region].open = boxes.empty();
    by_region_[region].obstacles = Obstacles(boxes);
  }
  for (int index = 0; index < static_cast<int>(waypoints_.size()); ++index) {
    const auto [one, other] = waypoints_[index].regions;
    by_region_[one].stops.push_back(index);
    if (other != one) by_region_[other].stops.push_back(index);
  }
  link_neighbours();
  link_all();
  for (std::size_t edge = 0; edge < exits_.size(); ++edge) find_exits(regions, edge);
  for (Region& region : by_region_) pack_stops(region);
}

void Routes::link_neighbours() {
  links_.assign(waypoints_.size() * row_length_, no_route);
  next_.assign(links_.size(), no_waypoint);
  for (const Region& region : by_region_) {
    for (const int from : region.stops) {
      for (const int to : region.stops) {
        if (region.obstacles.block(waypoints_[from].at, waypoints_[to].at)) continue;
        links_[from * row_length_ + to] = distance(waypoints_[from].at, waypoints_[to].at);
        next_[from * row_length_ + to] = to;
      }
    }
  }
}

// Floyd and Warshall's shortest paths.
void Routes::link_all() {
  const std::size_t across = row_length_;
  for (std::size_t via = 0; via < waypoints_.size(); ++via) {
    const float* onward = &links_[via * across];
    for (std::size_t from = 0; from < waypoints_.size(); ++from) {
      float* lengths = &links_[from * across];
      std::int32_t* next = &next_[from * across];
      const float first = lengths[via];
      if (first >= no_route) continue;
      for (std::size_t to = 0; to < across; to += 4) {
        const FourFloats sums = first + four_from(onward + to);
        const FourInts shorter = sums < four_from(lengths + to);
        if (bits_of(shorter) == 0) [[likely]]
          continue;
        store(lengths + to, shorter ? sums : four_from(lengths + to));
        store(next + to, shorter ? four_of(next[via]) : four_from(next + to));
      }
    }
  }
}

void Routes::find_exits(const Regions& regions, std::size_t edge) {
  const Box& line = table_edges_[edge];
  regions.for_dry_tiles(line, [&](const Box& tile, RegionId region) {
    const Box stretch = tile.overlap(line);
    if (stretch.empty()) return;
    std::vector<Box>& stretches = by_region_[region].edges[edge];
    if (!stretches.empty() && stretches.back().holds(stretch.low)) {
      stretches.back().high = stretch.high;
    } else {
      stretches.push_back(stretch);
    }
  });
  exits_[edge].resize(waypoints_.size());
  for (const Region& region : by_region_) {
    for (const int last : region.stops) {
      const Exit exit = region.straight_exit(waypoints_[last].at, edge);
      for (int first = 0; first < static_cast<int>(waypoints_.size()); ++first) {
        const float length = link(first, last) + exit.length;
        if (length < exits_[edge][first].length) exits_[edge][first] = {exit.at, length};
      }
    }
  }
}

void Routes::pack_stops(Region& region) const {
  region.fours.assign((region.stops.size() + 3) / 4, {.at = four_of(nowhere)});
  for (std::size_t index = 0; index < region.stops.size(); ++index) {
    FourStops& four = region.fours[index / 4];
    const int lane = static_cast<int>(index % 4);
    const int stop = region.stops[index];
    four.at.set(lane, waypoints_[stop].at);
    four.waypoint[lane] = stop;
    for (std::size_t edge = 0; edge < exits_.size(); ++edge) four.to_edge[edge][lane] = exits_[edge][stop].length;
  }
}

// With at most four waypoints at each end, all sixteen routes are measured at once, and nothing takes a branch.
Route Routes::search_few(const Region& here, const Region& there, Point from, Point to) const {
  const FourStops& firsts = here.fours.front();
  const FourStops& lasts = there.fours.front();
  const FourFloats out =
      here.obstacles.block(four_of(from), firsts.at) ? no_route : distances(four_of(from), firsts.at);
  const FourFloats in = there.obstacles.block(lasts.at, four_of(to)) ? no_route : distances(lasts.at, four_of(to));
  const auto by_way_of = [&](int lane) {
    const auto to_last = [&](int last) { return link(firsts.waypoint[lane], lasts.waypoint[last]); };
    return out[lane] + FourFloats{to_last(0), to_last(1), to_last(2), to_last(3)} + in;
  };
  const std::array lengths{by_way_of(0), by_way_of(1), by_way_of(2), by_way_of(3)};
  const FourFloats least = least_lane(lesser(lesser(lengths[0], lengths[1]), lesser(lengths[2], lengths[3])));
  if (least[0] >= no_route) return {};
  const auto ties = [&](unsigned lane) { return bits_of(lengths[lane] == least) << 4 * lane; };
  const int best = std::countr_zero(ties(0) | ties(1) | ties(2) | ties(3));
  return route_by(least[0], firsts.waypoint[best / 4], lasts.waypoint[best % 4]);
}

// The clear lines between one end of a route and the waypoints of its region.
class Routes::Legs {
 public:
  struct Leg {
    float length;
    int waypoint;
  };
  enum class Direction : std::uint8_t { outward, inward };

  // Adds the waypoints that make the line from `from` to `to` longer than `least`, but no longer than `most`.
  template <Direction direction>
  void add(const Region& region, Point from, Point to, float least, float most) {
    for (const FourStops& four : region.fours) {
      const FourFloats out = distances(four_of(from), four.at);
      const FourFloats in = distances(four.at, four_of(to));
      for (unsigned lanes = bits_of((out + in > least) & (out + in <= most)); lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        const bool outward = direction == Direction::outward;
        const bool blocked =
            outward ? region.obstacles.block(from, four.at[lane]) : region.obstacles.block(four.at[lane], to);
        // Whether it is blocked falls at random, so that takes no branch.
        legs_[count_] = {outward ? out[lane] : in[lane], four.waypoint[lane]};
        count_ += blocked ? 0 : 1;
      }
    }
  }
  [[nodiscard]] std::span<const Leg> found() const { return {legs_.data(), count_}; }

 private:
  std::array<Leg, most_waypoints> legs_;  // not cleared, which would take longer than most searches
  std::size_t count_ = 0;
};

Route Routes::shortest(const Legs& outward, const Legs& inward) const {
  // Lengths are in the order of their bits, so one comparison also settles ties.
  const auto rank = [](float length, std::uint64_t first, std::uint64_t last) {
    return std::uint64_t{std::bit_cast<std::uint32_t>(length)} << 32U | first << 16U | last;
  };
  std::uint64_t best = rank(no_route, 0, 0);
  for (const auto& [out, first] : outward.found()) {
    for (const auto& [in, last] : inward.found())
      best = std::min(best, rank(out + link(first, last) + in, first, last));
  }
  if (best == rank(no_route, 0, 0)) return {};
  return {std::bit_cast<float>(static_cast<std::uint32_t>(best >> 32U)), static_cast<std::int16_t>(best >> 16U),
          static_cast<std::int16_t>(best)};
}

// No route is shorter than the two straight lines to and from one of its waypoints. So where waypoints are many, only
// those in a narrow ellipse about the ends are tried, and it is widened until none outside could do as well.
Route Routes::search_many(const Region& here, const Region& there, Point from, Point to) const {
  if (here.stops.empty() || there.stops.empty()) return {};
  const float direct = distance(from, to);
  Legs outward;
  Legs inward;
  float tried = -1;
  float needed = with_margin(no_route);
  for (float detour = direct / 64 + 1;; detour *= 3) {
    const float bound = std::min(needed, direct + detour);
    outward.add<Legs::Direction::outward>(here, from, to, tried, bound);
    inward.add<Legs::Direction::inward>(there, from, to, tried, bound);
    const Route best = shortest(outward, inward);
    needed = with_margin(best.length);
    if (needed <= bound) return best;
    tried = bound;
  }
}

std::optional<Route> Routes::only_route(RegionId start, RegionId goal) const {
  const Region& here = by_region_[start];
  const Region& there = by_region_[goal];
  // A way that passes a second waypoint of an open region is never shorter than going straight to that one.
  const auto passes_another = [&](const Region& region, int own, int far) {
    return std::ranges::any_of(region.stops, [&](int other) {
      return other != own && link(own, other) + link(other, far) <= link(own, far) + slack / 10;
    });
  };
  std::optional<Route> found;
  for (const int first : here.stops) {
    for (const int last : there.stops) {
      if (link(first, last) >= no_route || passes_another(here, first, last) || passes_another(there, last, first))
        continue;
      if (found) return std::nullopt;
      found = route_by(link(first, last), first, last);
    }
  }
  return found;
}

Routes::Exit Routes::Region::straight_exit(Point from, std::size_t edge) const {
  Exit best;
  for (const Box& stretch : edges[edge]) {
    const Point at = stretch.nearest(from);
    const float length = distance(from, at);
    if (length < best.length && !obstacles.block(from, at)) best = {at, length};
  }
  return best;
}

Point Routes::search_exit(Spot from, std::size_t edge) const {
  const Region& here = by_region_[from.region];
  Exit best = here.straight_exit(from.at, edge);
  for (const FourStops& four : here.fours) {
    FourFloats lengths = distances(four_of(from.at), four.at) + four.to_edge[edge];
    // The shortest is tried first, and each that is blocked is struck out.
    for (FourFloats least = least_lane(lengths); least[0] < best.length; least = least_lane(lengths)) {
      const int lane = std::countr_zero(bits_of(lengths == least));
      if (!here.obstacles.block(from.at, four.at[lane])) {
        best = {exits_[edge][four.waypoint[lane]].at, least[0]};
        break;
      }
      lengths = FourInts{0, 1, 2, 3} == lane ? no_route : lengths;
    }
  }
  return best.length < no_route ? best.at : table_edges_[edge].nearest(from.at);
}

Box Routes::only_exit(RegionId region, std::size_t edge) const {
  const Region& here = by_region_[region];
  if (!here.open) return no_box;
  if (!here.edges[edge].empty()) return here.edges[edge].front();
  if (here.stops.empty()) return no_box;
  // Where the ways out all end at one point, there is nothing to weigh.
  const Point at = exits_[edge][here.stops.front()].at;
  const auto ends_there = [&](int stop) {
    const Exit& exit = exits_[edge][stop];
    return exit.length < no_route / 2 && exit.at.x == at.x && exit.at.y == at.y;
  };
  return std::ranges::all_of(here.stops, ends_there) ? Box{at, at} : no_box;
}

}  // namespace sandtable::sim
