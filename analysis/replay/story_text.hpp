// A game's story for the terminal, and its moments as a table for programs.
#pragma once

#include <string>

#include "analysis/replay/story.hpp"
#include "analysis/writers/report.hpp"
#include "analysis/writers/terminal.hpp"

namespace sandtable::analysis {

// Deeper links are told at this depth, or long chains would leave no room for words.
constexpr int deepest_indent = 10;

// The lines, then every attribute that ended otherwise than it began.
std::string story_text(const Story& story, const rules::Program& program, const sim::Trace& trace,
                       const TerminalStyle& style);

// A row for each moment, quiet ones too. The story and the trace must outlive the table.
DataTable moment_table(const Story& story, const rules::Program& program, const sim::Trace& trace);

// "won", "drawn", "out_of_dice" and so on.
std::string ending_name(sim::Trace::Ending ending);

}  // namespace sandtable::analysis
