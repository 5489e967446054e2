#include "sim/ground/area.hpp"

#include <cmath>

namespace sandtable::sim {

Area::Area(const rules::Shape& shape)
    : bounds_{shape.low, shape.high},
      outer_(bounds_.grown(slack)),
      inner_(bounds_.grown(-slack).empty() ? bounds_ : bounds_.grown(-slack)),  // a wall may have no thickness
      centre_(bounds_.centre()),
      radius_((shape.high.x - shape.low.x) / 2),
      outer_square_(shape.round ? least_square(next_up(radius_ + slack)) : 0),
      inner_square_(shape.round ? least_square(radius_ - slack) : 0),
      round_(shape.round) {}

std::optional<Box> Area::chord(const Box& line) const {
  Box inside = bounds_;
  if (round_) {
    const bool along_x = line.low.y == line.high.y;
    const float offset = along_x ? line.low.y - centre_.y : line.low.x - centre_.x;
    const float half_squared = radius_ * radius_ - offset * offset;
    if (half_squared < 0) return std::nullopt;
    const float half = std::sqrt(half_squared);
    inside = along_x ? Box{{centre_.x - half, line.low.y}, {centre_.x + half, line.low.y}}
                     : Box{{line.low.x, centre_.y - half}, {line.low.x, centre_.y + half}};
  }
  const Box part = inside.overlap(line);
  return part.empty() ? std::nullopt : std::optional(part);
}

}  // namespace sandtable::sim
