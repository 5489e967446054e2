// The first half of consulting a table: making its throw, and finding the column and the row.
#pragma once

#include "rules/compile/bind/context.hpp"

namespace sandtable::rules {

struct RowChoice {
  Refs steps;
  Ref number = nullptr;  // what was thrown or looked up, if it is kept
  Ref column = nullptr;
  Ref index = nullptr;  // of the row; if null, the first row whose condition holds, which may be none
  Refs conditions;
  Refs tops;  // for each row, for the narration; no_number where it has none
};

// Adds `roll` to the scope if anything reads it.
RowChoice choose_row(Context& context, const Table& table, const std::string& event, Scope& scope);

}  // namespace sandtable::rules
