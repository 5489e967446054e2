// Which effects a sample of points can tell apart. A few Sobol points often set one thing high exactly when they set
// another high, or when two others agree; an average against that thing would then show the others' effect.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace sandtable::analysis {

// The values that one thing takes at each point.
struct SampledValues {
  std::vector<std::string> texts;
  std::vector<double> numbers;  // empty for labels
};

// The points, grouped by one thing's value or by ranges of it.
struct Grouping {
  std::vector<std::string> labels;    // "4", "10 to 14"
  std::vector<double> positions;      // empty for labels
  std::vector<std::size_t> group_of;  // for each point
};

// For each of the first `wanted` things, the finest grouping whose groups have enough points, and are mixed in every
// other thing and pair of things as well as random points would be. It has no labels if there is none.
std::vector<Grouping> separable_groupings(const std::vector<SampledValues>& things, std::size_t wanted);

// A group for each value, or for at most `most` ranges of numbers.
Grouping grouped(const SampledValues& thing, std::size_t most);

}  // namespace sandtable::analysis
