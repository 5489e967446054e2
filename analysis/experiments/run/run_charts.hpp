// A chart for each way that a measure is split. Its kind follows from the split, so any rule set gets its charts.
#pragma once

#include <optional>
#include <vector>

#include "analysis/experiments/run/run_results.hpp"
#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

// Wins, draws and unfinished games. None for rules with no victory.
std::optional<Chart> outcome_chart(const RunResults& results);

// Of a distribution's series. Numbers share bars, and the tail shares one, where there would be more than `bars`.
std::optional<Chart> histogram_chart(const RunResults& results, const rules::Series& series, int bars);

// Every split but the outcomes, those of headline measures first.
std::vector<Chart> split_charts(const RunResults& results);

}  // namespace sandtable::analysis
