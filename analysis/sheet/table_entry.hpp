// A table of the rules as it would be printed, with the chance of each band.
#pragma once

#include "analysis/odds/chances.hpp"
#include "analysis/writers/report.hpp"
#include "rules/book/rulebook.hpp"

namespace sandtable::analysis {

SheetEntry table_entry(const rules::Rulebook& book, const rules::Table& table, PlainThrows& throws);

}  // namespace sandtable::analysis
