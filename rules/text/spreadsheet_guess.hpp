// What spreadsheets take for something other than text when they open a CSV file.
#pragma once

#include <string_view>

namespace sandtable::rules {

// Whether a spreadsheet in some common language would read the text as a formula, an error, yes or no, a date, a
// time, money or a number. It would keep the meaning of "8", "-3", "true" and "false", so those do not count.
bool spreadsheet_would_change(std::string_view text);

}  // namespace sandtable::rules
