// The names that a designer looks up: what --set takes, and what a trigger can answer.
#pragma once

#include "analysis/writers/report.hpp"
#include "rules/book/rulebook.hpp"
#include "rules/compile/program.hpp"

namespace sandtable::analysis {

SheetSection event_section(const rules::Program& program);

// Every name with today's value, a row each.
SheetSection setting_section(const rules::Rulebook& book);

// The same names with their limits, for spreadsheets and scripts.
DataTable setting_data(const rules::Rulebook& book);

}  // namespace sandtable::analysis
