// Runs that might be worth adding to the list.
#pragma once

#include <set>
#include <vector>

#include "bench/choosing/sample.hpp"

namespace sandtable::bench {

using Runs = std::set<Run, Precedes>;

// A gain is worth less the more code it takes.
inline double worth(double gain, const Run& run) { return gain / (1 + 0.15 * static_cast<double>(run.size())); }

// The stretches of the traces that begin at a jump and seem to gain the most, and what such stretches have in common.
Runs find_candidates(const std::vector<Sample>& samples, const std::vector<Sample::Placing>& placings,
                     const Runs& tried);

}  // namespace sandtable::bench
