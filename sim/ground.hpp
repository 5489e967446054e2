// Routes over a table with impassable water. A route is straight where no water is in the way. Otherwise it is
// the shortest that passes through the middle of each end of every crossing it takes, and round ponds' corners.
// Lengths are not rounded here. A Ground is constant once made, and its queries allocate nothing.
#pragma once

#include "rules/book/rulebook.hpp"
#include "rules/compile/layout.hpp"

namespace sandtable::sim {

using rules::Point;

constexpr float no_route = 1e6F;

class Ground {
 public:
  explicit Ground(const rules::Layout& layout);

  // The length of the route, or no_route.
  [[nodiscard]] float walk(Point from, Point to) const;
  // Where `distance` along the route leads: `to` itself if it is no further. With no route, toward it as far
  // as the water's edge.
  [[nodiscard]] Point advance(Point from, Point to, float distance) const;
  // Straight away from `threat`, stopping at water or the table's edge. From the very same spot, nowhere.
  [[nodiscard]] Point withdraw(Point from, Point threat, float distance) const;
  // The point of the edge with the shortest route.
  [[nodiscard]] Point home(Point from, rules::Edge edge) const;
  // The nearest point of the shape that a figure can stand on; `from` itself if it is inside.
  [[nodiscard]] Point nearest_in(const rules::Shape& shape, Point from) const;
  [[nodiscard]] bool can_stand(Point at) const;
};

float distance(Point a, Point b);
bool contains(const rules::Shape& shape, Point at);  // with slack
bool line_crosses(const rules::Shape& shape, Point from, Point to);

}  // namespace sandtable::sim
