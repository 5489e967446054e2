// Where in a Rulebook a knob's NAME points.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "rules/book/rulebook.hpp"

namespace sandtable::rules {

struct KnobSite {
  // In the order in which settings are made, so that one figure's value outlasts its side's.
  enum class Kind : std::uint8_t {
    param,
    band_top,
    row_edge,  // a row's "up_to"
    strength,
    game_attribute,
    side_attribute,
    figure_attribute,
    figure_x,
    figure_y,
  };
  Kind kind = Kind::param;
  std::size_t owner = 0;      // a parameter, a table or a side
  std::size_t member = 0;     // a row or a figure
  std::size_t attribute = 0;  // or a column

  friend auto operator<=>(const KnobSite&, const KnobSite&) = default;
};

// Throws BadInput, with the likely spelling.
KnobSite find_knob_site(const Rulebook& book, const Text& name);

const Assignment* find_assignment(const std::vector<Assignment>& assignments, const Attribute& attribute);

// The formula's value, if it is written as a whole number.
std::optional<int> literal_value(const Formula& formula);

}  // namespace sandtable::rules
