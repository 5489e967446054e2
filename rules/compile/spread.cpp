#include "rules/compile/spread.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sandtable::rules {
namespace {

using Spot = std::array<double, 2>;

struct Zone {
  Spot centre, size;
  std::size_t facing = 0;  // the axis along which the ranks follow each other
  double forward = 1;
};

// The part of the area that is on the table; of a circle, the largest square.
Zone zone_of(const Layout& layout, const Shape& area) {
  const Spot table{layout.size.x, layout.size.y};
  const Spot low{area.low.x, area.low.y};
  const Spot high{area.high.x, area.high.y};
  Zone zone{};
  Spot ahead{};
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const double margin = area.round ? (high[axis] - low[axis]) * (1 - 1 / std::numbers::sqrt2) / 2 : 0;
    const double from = std::max(low[axis] + margin, 0.0);
    const double to = std::min(high[axis] - margin, table[axis]);
    zone.centre[axis] = (from + to) / 2;
    zone.size[axis] = to - from;
    ahead[axis] = 0.5 - zone.centre[axis] / table[axis];
  }
  zone.facing = std::abs(ahead[1]) > std::abs(ahead[0]) ? 1 : 0;
  zone.forward = ahead[zone.facing] < 0 ? -1 : 1;
  return zone;
}

// As many ranks as leave the gaps between them most like those within one.
std::vector<Spot> in_ranks(const Zone& zone, std::size_t count) {
  const std::size_t across = 1 - zone.facing;
  const auto all = static_cast<double>(count);
  const double even = std::sqrt(all * zone.size[zone.facing] / std::max<double>(zone.size[across], slack));
  const auto ranks = static_cast<std::size_t>(std::clamp(std::round(even), 1.0, all));
  const auto middle_of = [](std::size_t part, std::size_t parts) {
    return (static_cast<double>(part) + 0.5) / static_cast<double>(parts) - 0.5;
  };
  std::vector<Spot> spots;
  for (std::size_t rank = 0; rank < ranks; ++rank) {
    const std::size_t files = count / ranks + (rank < count % ranks ? 1 : 0);
    for (std::size_t file = 0; file < files; ++file) {
      Spot spot = zone.centre;
      spot[zone.facing] -= zone.forward * zone.size[zone.facing] * middle_of(rank, ranks);
      spot[across] += zone.size[across] * middle_of(file, files);
      spots.push_back({std::round(spot[0] * 1000) / 1000, std::round(spot[1] * 1000) / 1000});
    }
  }
  return spots;
}

bool is_wet(const Layout& layout, const Spot& spot) {
  const auto holds = [&](const Shape& shape) {
    return spot[0] >= shape.low.x && spot[0] <= shape.high.x && spot[1] >= shape.low.y && spot[1] <= shape.high.y;
  };
  return std::ranges::any_of(layout.water, holds) && std::ranges::none_of(layout.crossings, holds);
}

}  // namespace

std::vector<std::array<double, 2>> spread_over(const Layout& layout, const Shape& area, std::size_t count) {
  const Zone zone = zone_of(layout, area);
  std::vector<Spot> spots;
  if (count == 0 || zone.size[0] < 0 || zone.size[1] < 0) return spots;
  // Where there is water, the ranks close up until enough of their places are dry.
  for (std::size_t tried = count; spots.size() < count && tried < 20 * count + 1000; tried += 1 + tried / 20) {
    spots = in_ranks(zone, tried);
    std::erase_if(spots, [&](const Spot& spot) { return is_wet(layout, spot); });
  }
  spots.resize(std::min(spots.size(), count));
  return spots;
}

}  // namespace sandtable::rules
