// Each kind of chart drawn in characters, without its title and caption. The chart has at least one value.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "analysis/writers/report.hpp"
#include "analysis/writers/terminal.hpp"

namespace sandtable::analysis {

std::string draw_bars(const Chart& chart, const TerminalStyle& style);
std::string draw_shares(const Chart& chart, const TerminalStyle& style);
std::string draw_differences(const Chart& chart, const TerminalStyle& style);
std::string draw_tornado(const Chart& chart, const TerminalStyle& style);
std::string draw_histogram(const Chart& chart, const TerminalStyle& style);
std::string draw_curves(const Chart& chart, const TerminalStyle& style);
std::string draw_heat_map(const Chart& chart, const TerminalStyle& style);

// Each series' name after its symbol; the symbols repeat if they are too few.
std::string draw_legend(const Chart& chart, const std::vector<std::string>& symbols, const TerminalStyle& style);

}  // namespace sandtable::analysis
