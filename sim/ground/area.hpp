// A rectangle or circle on the table, with all worked out that does not depend on the point asked about.
#pragma once

#include <optional>

#include "rules/compile/layout.hpp"
#include "sim/ground/geometry.hpp"
#include "sim/vectors.hpp"

namespace sandtable::sim {

class Area {
 public:
  explicit Area(const rules::Shape& shape);

  [[nodiscard]] const Box& bounds() const { return bounds_; }
  [[nodiscard]] bool is_round() const { return round_; }
  [[nodiscard]] Point centre() const { return centre_; }
  [[nodiscard]] const Box& outer() const { return outer_; }
  [[nodiscard]] float outer_square() const { return outer_square_; }

  // With slack.
  [[nodiscard]] bool contains(Point at) const {
    return round_ ? squared_distance(centre_, at) < outer_square_ : outer_.holds(at);
  }
  // Whether the line passes through it. One that only grazes its outline does not.
  [[nodiscard]] bool is_crossed(Point from, Point to) const {
    return round_ ? squared_distance(nearest_to_centre(from, to), centre_) < inner_square_ : inner_.meets(from, to);
  }
  // `from` itself if it is inside.
  [[nodiscard]] Point nearest(Point from) const {
    if (contains(from)) return from;
    return round_ ? along(centre_, from, radius_, distance(centre_, from)) : bounds_.nearest(from);
  }
  // The part of a line, along x or along y, that is inside.
  [[nodiscard]] std::optional<Box> chord(const Box& line) const;

 private:
  [[nodiscard]] Point nearest_to_centre(Point from, Point to) const {
    const TwoPoints step = twice(to) - twice(from);
    const FourFloats whole = dot_products(step, step);
    if (whole[0] == 0) return from;
    const FourFloats part = lesser(greater(dot_products(twice(centre_) - twice(from), step), FourFloats{}), whole);
    return first_of(twice(from) + step * part / whole);
  }

  Box bounds_;
  Box outer_, inner_;  // grown and shrunk by the slack
  Point centre_;
  float radius_;
  float outer_square_, inner_square_;  // likewise: the least squared distances that are outside a circle
  bool round_;
};

}  // namespace sandtable::sim
