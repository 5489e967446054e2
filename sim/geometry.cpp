#include "sim/geometry.hpp"

namespace sandtable::sim {
namespace {

Box bounds_of(const rules::Shape& shape) { return {shape.low, shape.high}; }
float radius_of(const rules::Shape& shape) { return (shape.high.x - shape.low.x) / 2; }

float fraction_before(float from, float to, float low, float high) {
  if (from < low && to > from) return (low - from) / (to - from);
  if (from > high && to < from) return (high - from) / (to - from);
  return 0;
}

Point nearest_on_line(Point from, Point to, Point other) {
  const Point step{to.x - from.x, to.y - from.y};
  const float squared = step.x * step.x + step.y * step.y;
  if (squared == 0) return from;
  const float projected = (other.x - from.x) * step.x + (other.y - from.y) * step.y;
  return along(from, to, std::clamp(projected, 0.0F, squared), squared);
}

}  // namespace

bool Box::meets(Point from, Point to) const {
  const Box swept{{std::min(from.x, to.x), std::min(from.y, to.y)}, {std::max(from.x, to.x), std::max(from.y, to.y)}};
  if (overlap(swept).empty()) return false;
  // What is left to rule out is that all four corners lie on one side of the line.
  const Point step{to.x - from.x, to.y - from.y};
  const Point middle = centre();
  const float offset = step.x * (middle.y - from.y) - step.y * (middle.x - from.x);
  return 2 * std::abs(offset) <= std::abs(step.x) * (high.y - low.y) + std::abs(step.y) * (high.x - low.x);
}

float Box::entry(Point from, Point to) const {
  return std::max(fraction_before(from.x, to.x, low.x, high.x), fraction_before(from.y, to.y, low.y, high.y));
}

bool contains(const rules::Shape& shape, Point at) {
  if (shape.round) return distance(bounds_of(shape).centre(), at) <= radius_of(shape) + slack;
  return bounds_of(shape).grown(slack).holds(at);
}

bool line_crosses(const rules::Shape& shape, Point from, Point to) {
  const Box bounds = bounds_of(shape);
  if (shape.round) {
    return distance(nearest_on_line(from, to, bounds.centre()), bounds.centre()) < radius_of(shape) - slack;
  }
  const Box inside = bounds.grown(-slack);
  return (inside.empty() ? bounds : inside).meets(from, to);  // a wall may have no thickness
}

Point nearest_point(const rules::Shape& shape, Point from) {
  if (contains(shape, from)) return from;
  const Box bounds = bounds_of(shape);
  if (!shape.round) return bounds.nearest(from);
  return along(bounds.centre(), from, radius_of(shape), distance(bounds.centre(), from));
}

std::optional<Box> chord(const rules::Shape& shape, const Box& line) {
  Box bounds = bounds_of(shape);
  if (shape.round) {
    const Point centre = bounds.centre();
    const bool along_x = line.low.y == line.high.y;
    const float offset = along_x ? line.low.y - centre.y : line.low.x - centre.x;
    const float half_squared = radius_of(shape) * radius_of(shape) - offset * offset;
    if (half_squared < 0) return std::nullopt;
    const float half = std::sqrt(half_squared);
    bounds = along_x ? Box{{centre.x - half, line.low.y}, {centre.x + half, line.low.y}}
                     : Box{{line.low.x, centre.y - half}, {line.low.x, centre.y + half}};
  }
  const Box part = bounds.overlap(line);
  return part.empty() ? std::nullopt : std::optional(part);
}

}  // namespace sandtable::sim
