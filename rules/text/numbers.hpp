// Numbers as people type them, and back. No locale has a say, and nothing is rounded or wrapped.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sandtable::rules {

// "20", "+20", "-1.5", "1e3", with spaces round it or a typeset minus. Never infinite or NaN.
std::optional<double> parse_number(std::string_view text);

// The number, if it is whole and an int holds it.
std::optional<int> whole_number(double number);

// "20" and "20.0", but not "20.5".
std::optional<int> parse_whole_number(std::string_view text);

// "1000" for "1,000", "1.000", "1 000" and "1'000". Nothing for text whose marks could not part thousands.
std::optional<std::string> without_thousands_marks(std::string_view text);

// The shortest text that reads back as the same number: "20", "0.225".
std::string number_text(double number);

}  // namespace sandtable::rules
