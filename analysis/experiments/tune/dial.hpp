// One thing that `tune` may vary, with every value that it may print.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analysis/experiments/vary.hpp"
#include "rules/book/settings.hpp"

namespace sandtable::analysis {

struct Dial {
  struct Stop {
    std::string text;   // as --set takes it
    double number = 0;  // rising along the dial; for a label, its place in the list
    double change = 0;  // from today: a share of the dial's range, or of the dice for a band's top
  };
  rules::Knob knob;
  std::vector<Stop> stops;

  // For a band's top, the nearest dials below and above it in the same column.
  std::optional<std::size_t> below, above;
  int least_width = 0;  // of its band, which starts above the dial below
};

// A column becomes a dial for each of its bands but the last. Ranges with no step of their own keep to the
// multiples of `step`, except a side's strength. Every stop that is left can be reached with the bands in order.
// Throws BadInput.
std::vector<Dial> make_dials(const rules::Rulebook& book, const std::vector<Vary>& varies, std::optional<int> step);

}  // namespace sandtable::analysis
