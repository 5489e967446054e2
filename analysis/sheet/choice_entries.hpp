// Choices, and any strategies and bans in force, as entries of the rule sheet.
#pragma once

#include <vector>

#include "analysis/writers/report.hpp"
#include "rules/book/rulebook.hpp"

namespace sandtable::analysis {

std::vector<SheetEntry> choice_entries(const rules::Rulebook& book);
std::vector<SheetEntry> strategy_entries(const rules::Rulebook& book);

}  // namespace sandtable::analysis
