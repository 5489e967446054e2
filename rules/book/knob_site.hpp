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
    result,    // what a row gives
    stat,
    list_item,  // how many of it a profile's list has
    strength,
    game_attribute,
    side_attribute,
    army_count,
    figure_attribute,
    figure_x,
    figure_y,
  };
  Kind kind = Kind::param;
  std::size_t owner = 0;      // a parameter, a table, a set of profiles or a side
  std::size_t member = 0;     // a row, a figure or an army
  std::size_t attribute = 0;  // or a column, or one of an army's labels
  std::size_t item = 0;       // one of a column's labels

  [[nodiscard]] bool is_of_profiles() const {
    return kind == Kind::stat || kind == Kind::list_item || kind == Kind::army_count;
  }

  friend auto operator<=>(const KnobSite&, const KnobSite&) = default;
};

// Throws BadInput, with the likely spelling.
KnobSite find_knob_site(const Rulebook& book, const Text& name);

const Assignment* find_assignment(const std::vector<Assignment>& assignments, const Attribute& attribute);

// The formula's value, if it is written as a whole number.
std::optional<int> literal_value(const Formula& formula);

}  // namespace sandtable::rules
