// The rule sheet's list of everything that is marked as assumed.
#pragma once

#include "analysis/writers/report.hpp"
#include "rules/book/rulebook.hpp"

namespace sandtable::analysis {

// A row for each section of the sheet that holds assumptions, by that section's title. No entries if there are none.
SheetSection assumption_section(const rules::Rulebook& book);

}  // namespace sandtable::analysis
