// Places for figures that are given only an area to stand in.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "rules/compile/layout.hpp"

namespace sandtable::rules {

// So many points (x, y), in even ranks that face the middle of the table, the front rank first. Areas that mirror
// each other get points that do. None is in water or off the table, so there are fewer if the area has no room.
std::vector<std::array<double, 2>> spread_over(const Layout& layout, const Shape& area, std::size_t count);

}  // namespace sandtable::rules
