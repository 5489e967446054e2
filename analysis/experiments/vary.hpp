// What follows --vary: a NAME and the values that it takes.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable::rules {
struct Rulebook;
}  // namespace sandtable::rules

namespace sandtable::analysis {

constexpr std::size_t max_points = 1'000'000;

struct Vary {
  // LO:HI[:STEP], with low <= high.
  struct Range {
    double low = 0, high = 0;
    std::optional<double> step;  // as typed; without one, `values` go by the last decimal place of LO or HI
    int decimals = 0;            // the most that any of the three has
  };

  std::string typed;  // the whole argument, for messages
  std::string name;
  std::vector<std::string> values;  // as --set takes them, with no float residue; empty for a bare NAME of a number
  std::optional<Range> range;
  bool labelled = false;  // its values are text, even where they look like numbers
};

// Reads NAME=LO:HI[:STEP], NAME=A,B,C (where each may be a range too) or a bare NAME. Throws BadInput, naming
// the option and the argument, for no values, a step of 0, a range that runs backward or more than max_points.
Vary parse_vary(std::string_view argument);

// Each of the arguments. Where the rules give NAME labels, these may hold commas and colons, and a bare NAME takes
// them all. Also throws BadInput for a name given twice.
std::vector<Vary> parse_varies(const std::vector<std::string>& arguments, const rules::Rulebook& book);

}  // namespace sandtable::analysis
