// The parts of a rule, as lines of the rule sheet.
#pragma once

#include <string>
#include <vector>

#include "analysis/writers/report.hpp"
#include "rules/book/rulebook.hpp"

namespace sandtable::analysis {

using Lines = std::vector<std::string>;

// "" for an absent formula, or a basis left unmarked.
std::string written(const rules::Formula& formula);
std::string written(rules::Basis basis);
std::string written(rules::Owner owner);
std::string written(const rules::Coordinate& coordinate);

SheetEntry entry_for(const rules::Entry& entry);
// Titled with its arguments.
SheetEntry entry_for(const rules::Rule& rule);

void add_steps(Lines& lines, const rules::Steps& steps, int depth = 0);
void add_modifiers(Lines& lines, const std::vector<rules::Modifier>& modifiers);

// Adds the row, marked if it is an assumption.
void add_row(DisplayTable& table, DataRow row, rules::Basis basis);
DisplayTable without_empty_columns(DisplayTable table);

}  // namespace sandtable::analysis
