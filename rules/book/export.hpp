// Tables, profiles and rosters as CSV that a spreadsheet leaves alone: a band is written "1 to 5", which is no date.
// Laid over the rules that they came from, they change nothing.
#pragma once

#include <optional>
#include <string>

#include "rules/book/rulebook.hpp"

namespace sandtable::rules {

// For {"tables": {NAME: {"file": PATH}}}. The rows' steps stay in the rule file; a table that has nothing else
// has no sheet.
std::optional<std::string> table_sheet(const Table& table);

// For {"profiles": {NAME: {"file": PATH}}}.
std::string profile_sheet(const ProfileSet& set);

// For {"sides": {NAME: {"figures": PATH}}}.
std::string roster_sheet(const Rulebook& book, const Side& side);

}  // namespace sandtable::rules
