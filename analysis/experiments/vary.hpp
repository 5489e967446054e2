// What follows --vary: a NAME and the values that it takes.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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
  std::vector<std::string> values;  // as --set takes them, with no float residue; empty for a bare NAME
  std::optional<Range> range;
};

// Reads NAME=LO:HI[:STEP], NAME=A,B,C (where each may be a range too) or a bare NAME. Throws BadInput, naming
// the option and the argument, for no values, a step of 0, a range that runs backward or more than max_points.
Vary parse_vary(std::string_view argument, std::string_view option = "--vary");

// Each of the arguments. Also throws BadInput for a name given twice.
std::vector<Vary> parse_varies(const std::vector<std::string>& arguments, std::string_view option = "--vary");

}  // namespace sandtable::analysis
