// The table as the engine sees it: plain numbers, with every parameter folded in.
#pragma once

#include <string>
#include <vector>

namespace sandtable::rules {

// A place within this of a line counts as on it, so that rounding errors decide nothing.
constexpr float slack = 0.001F;

struct Point {
  float x = 0, y = 0;
};

struct Shape {
  std::string name;
  Point low, high;  // corners of the rectangle, or of the square round the circle
  bool round = false;
};

struct Layout {
  Point size;  // 0 by 0 in a game with no ground
  std::vector<Shape> areas, water, crossings;

  // The number after the last stands for no area.
  [[nodiscard]] std::string area_name(std::size_t number) const {
    return number < areas.size() ? areas[number].name : "no_area";
  }
};

}  // namespace sandtable::rules
