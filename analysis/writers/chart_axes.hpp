// How every writer names a chart's two axes, so that no figure can be read against the wrong one.
#pragma once

#include <cstddef>
#include <string>

#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

// "rounds=2", or the series' bare name if the chart does not say what its series are.
std::string series_heading(const Chart& chart, std::size_t series);

// Whether a heat map's rows and columns are both numbers. Only then does anything lie between two cells.
bool has_numbered_axes(const Chart& chart);

// The chart's numbers, laid out as it is drawn: a heat map row by row from the top, and any other label by label.
DisplayTable numbers_of(const Chart& chart);

}  // namespace sandtable::analysis
