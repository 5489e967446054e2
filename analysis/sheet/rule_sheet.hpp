// The rules in force, laid out as a rulebook would print them.
#pragma once

#include "analysis/writers/report.hpp"
#include "rules/book/rulebook.hpp"
#include "rules/compile/program.hpp"

namespace sandtable::analysis {

// Parameters, tests, tables with the chance of each band, procedures, ground and forces, each with its basis.
RuleSheet rule_sheet(const rules::Rulebook& book);

}  // namespace sandtable::analysis
