// Where a place is, for an editor to go to.
#pragma once

#include <cstddef>

#include "rules/text/diagnostic.hpp"

namespace sandtable::rules {

// Lines and columns count from 1. Columns and lengths count characters.
struct LineAndColumn {
  std::size_t line = 1, column = 1;
  std::size_t length = 0;  // within that line
};

// The place must have a source.
LineAndColumn line_and_column(const Place& place);

}  // namespace sandtable::rules
