// Reports as text for a terminal: aligned by display width, with users' control characters made harmless.
#pragma once

#include <string>

#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

struct TerminalStyle {
  int width = 80;
  bool colour = false;
};

// Colour if standard output is a terminal, NO_COLOR is unset or empty, and TERM is not "dumb".
TerminalStyle standard_output_style();

std::string terminal_text(const Report& report, const TerminalStyle& style = {});
std::string terminal_text(const DisplayTable& table, const TerminalStyle& style = {});
std::string terminal_text(const Chart& chart, const TerminalStyle& style = {});
std::string terminal_text(const RuleSheet& sheet, const TerminalStyle& style = {});

}  // namespace sandtable::analysis
