// Points, boxes and shapes. Only + - * / and sqrt are used, so that every machine gives the same results.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "rules/compile/layout.hpp"

namespace sandtable::sim {

using rules::Point;
using rules::slack;

inline float squared_distance(Point a, Point b) { return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y); }
inline float distance(Point a, Point b) { return std::sqrt(squared_distance(a, b)); }

// The point that is `part` of `whole` along the line.
inline Point along(Point from, Point to, float part, float whole = 1) {
  return {from.x + (to.x - from.x) * part / whole, from.y + (to.y - from.y) * part / whole};
}

// A rectangle with its edges. It may be as thin as a line.
struct Box {
  Point low, high;

  [[nodiscard]] bool empty() const { return low.x > high.x || low.y > high.y; }
  [[nodiscard]] bool holds(Point at) const {
    return at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y;
  }
  [[nodiscard]] Point centre() const { return along(low, high, 0.5F); }
  [[nodiscard]] Point nearest(Point to) const {
    return {std::min(std::max(to.x, low.x), high.x), std::min(std::max(to.y, low.y), high.y)};
  }
  [[nodiscard]] Box grown(float by) const { return {{low.x - by, low.y - by}, {high.x + by, high.y + by}}; }
  [[nodiscard]] Box overlap(const Box& other) const {
    return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
            {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
  }
  [[nodiscard]] bool meets(Point from, Point to) const;
  // The fraction of the line that lies before the box, for a line that meets it.
  [[nodiscard]] float entry(Point from, Point to) const;
};

bool contains(const rules::Shape& shape, Point at);  // with slack
// Whether the line passes through the shape. One that only grazes its outline does not.
bool line_crosses(const rules::Shape& shape, Point from, Point to);
Point nearest_point(const rules::Shape& shape, Point from);
// The part of a line, along x or along y, that is in the shape.
std::optional<Box> chord(const rules::Shape& shape, const Box& line);

}  // namespace sandtable::sim
