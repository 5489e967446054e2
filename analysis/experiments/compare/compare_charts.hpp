// The pictures of a comparison: paired differences, who wins in each version, and their distributions side by side.
#pragma once

#include <vector>

#include "analysis/experiments/compare/compare.hpp"

namespace sandtable::analysis {

std::vector<Chart> compare_charts(const CompareRequest& request, const Comparison& comparison);

}  // namespace sandtable::analysis
