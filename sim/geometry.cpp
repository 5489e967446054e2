#include "sim/geometry.hpp"

namespace sandtable::sim {
namespace {

Box bounds_of(const rules::Shape& shape) { return {shape.low, shape.high}; }
float radius_of(const rules::Shape& shape) { return (shape.high.x - shape.low.x) / 2; }

Point nearest_on_line(Point from, Point to, Point other) {
  const Point step{to.x - from.x, to.y - from.y};
  const float squared = step.x * step.x + step.y * step.y;
  if (squared == 0) return from;
  const float projected = (other.x - from.x) * step.x + (other.y - from.y) * step.y;
  return along(from, to, std::clamp(projected, 0.0F, squared), squared);
}

}  // namespace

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

}  // namespace sandtable::sim
