// One JSON value as the thing that its key calls for. All of these throw BadInput, saying what was expected.
// A value from a sheet is also refused if a spreadsheet has made it a date, or if it has two readings.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/book/rulebook.hpp"
#include "rules/text/json.hpp"

namespace sandtable::rules {

// 20, "20" and 20.0 are all 20. A fraction is refused.
int whole_from(const Text& text);
int whole_of(const Json& json);

// In the words of people, and of spreadsheets in several languages.
std::optional<bool> parse_truth(std::string_view text);
bool truth_of(const Json& json);
Text text_of(const Json& json);

// From a string, a whole number, true or false.
Formula formula_from(Text text);
Formula formula_of(const Json& json);

Coordinate coordinate_from(const Text& text);
Coordinate coordinate_of(const Json& json);
std::array<Coordinate, 2> coordinate_pair_of(const Json& json);

// `shape` is how the pair is written, as in "[low, high]".
const std::vector<Json>& pair_of(const Json& json, std::string_view shape);

// Which of the words it is, in any letter case.
std::size_t choice_of(const Json& json, const std::vector<std::string>& words);

// Refuses a number outside the bounds of the parameter or attribute of that name.
void check_bounds(int number, const Text& written, std::string_view name, std::optional<int> min,
                  std::optional<int> max);

// How many of its figures a side fields.
int strength_from(const Text& text, const Side& side);

// How many figures an army has of one kind, or a figure has copies: 0 or more, or any formula.
Formula figure_count_from(const Text& text);

// The label that the text spells, in any letter case, or null.
const std::string* find_label(const std::vector<std::string>& labels, std::string_view text);

// All that it can be, if it is one of some labels, or yes or no.
std::vector<std::string> labels_of(const Attribute& attribute);

// A formula that is just this label.
Formula label_formula(const std::string& label, const Place& place);

// What an attribute starts at: one of its labels, yes or no, a number within its bounds, or any formula.
Formula attribute_value(const Attribute& attribute, const Text& text);
Formula attribute_value(const Attribute& attribute, const Json& json);

}  // namespace sandtable::rules
