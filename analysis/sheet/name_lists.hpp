// The names that a designer looks up: what --set takes, and what a trigger can answer.
#pragma once

#include "analysis/writers/report.hpp"
#include "rules/book/settings.hpp"
#include "rules/compile/program.hpp"

namespace sandtable::analysis {

// As the column `kind` has it.
const char* knob_kind_key(rules::Knob::Kind kind);

SheetSection event_section(const rules::Program& program);

// Every name with today's value, a row each.
SheetSection setting_section(const rules::Rulebook& book);

// The same names with their limits, for spreadsheets and scripts.
DataTable setting_data(const rules::Rulebook& book);

}  // namespace sandtable::analysis
