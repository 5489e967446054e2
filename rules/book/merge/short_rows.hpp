// A table's rows as printed. Either the cells hold bands, as in "A": ["1-35", "1-30"], or they hold what the row
// gives, as in "1-2": ["AE", "DR"].
#pragma once

#include <string_view>

#include "rules/book/merge/draft.hpp"
#include "rules/text/json.hpp"

namespace sandtable::rules {

// A band that some throw can fall in, or its width as a percentage.
bool holds_throws(std::string_view cell);

// "band" or "gives": which of them the cells of these rows are. `table` is what has been merged so far.
std::string_view meaning_of_cells(const Json& rows, const Draft& table);

void expand_short_rows(Json& rows, const Draft& table);

}  // namespace sandtable::rules
