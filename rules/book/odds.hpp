// Odds such as 3:2, as places on a scale of whole numbers, so that they can be looked up like any number.
//
// Even odds are 0. Better odds count the steps by which the larger strength exceeds the smaller, two for each whole
// step and one more for any remainder, so that a heading is told exactly from what lies just above or below it. Worse
// odds mirror these below 0.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/book/rulebook.hpp"

namespace sandtable::rules {

// The steps in one smaller strength: halves, thirds, quarters, fifths, sixths, eighths and hundredths are all whole.
constexpr int odds_steps = 600;

// "3:1", "1.5:1", "6:1+", "1:3 or less", "<1:3" or "2:1 to 3:1", as a band on the scale.
std::optional<Band> parse_odds(std::string_view heading);

// A band for each heading, or none unless they are all odds.
std::vector<Band> odds_bands(const std::vector<Text>& headings);

}  // namespace sandtable::rules
