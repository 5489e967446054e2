// Refuses what would be misread in silence: cells that a spreadsheet has changed, and numbers with two readings.
// Every kind of sheet uses these, wherever a cell is not a name, a note or a known label. All throw BadInput.
#pragma once

#include <string_view>

#include "rules/text/diagnostic.hpp"

namespace sandtable::rules {

// A date, a time of day, or an error value such as #REF!.
void refuse_changed_cell(const Text& cell);

// "(1)", which is -1 in accounts and a result of its own in many printed tables.
void refuse_bracketed_number(const Text& cell);

// "1,000", "1.250" or "12 000".
void refuse_grouped_digits(const Text& number);

// For a cell that is about to be read as a number or a formula. Refuses the first two kinds above, and "10/15".
void check_amount_cell(const Text& cell);

// "1/2" or "3-4": a sum to the parser, but more often a date, a range or a pair of results.
bool is_pair_of_numbers(std::string_view cell);

}  // namespace sandtable::rules
