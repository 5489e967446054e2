#include "rules/book/read/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "rules/book/figures.hpp"
#include "rules/formula/syntax.hpp"
#include "rules/text/cell.hpp"
#include "rules/text/limits.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/spelling.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

[[noreturn]] void refuse_value(const Json& json, std::string_view expected) {
  std::string found = json.is(Json::Kind::string) ? in_quotes(json.text.value) : json.text.value;
  if (json.is(Json::Kind::list)) found = fmt::format("a list of {}", json.items.size());
  if (json.is(Json::Kind::object)) found = "{ }";
  throw BadInput(json.text.place, fmt::format("expected {}, not {}", expected, found.empty() ? "a blank" : found));
}

bool is_number_or_string(const Json& json) { return json.is(Json::Kind::number) || json.is(Json::Kind::string); }

const Text& amount_text(const Json& json) {
  if (json.from_sheet) check_amount_cell(json.text);
  return json.text;
}

bool is_yes_or_no(const Attribute& attribute) {
  return attribute.start && (attribute.start.text().value == "true" || attribute.start.text().value == "false");
}

Formula label_value(const Attribute& attribute, const Text& text) {
  const std::vector<std::string>& labels = attribute.one_of;
  if (const std::string* label = find_label(labels, text.value)) return label_formula(*label, text.place);
  const std::size_t dot = text.value.find('.');
  const bool reads_profile = dot != std::string::npos && is_usable_name(text.value.substr(0, dot)) &&
                             is_usable_name(text.value.substr(text.value.rfind('.') + 1));
  if (reads_profile || text.value.find_first_of(" '(") != std::string::npos) return parse_formula(text);
  throw BadInput(text.place, fmt::format("{} cannot be {}{}", attribute.name, in_quotes(text.value),
                                         suggestion(text.value, labels)));
}

}  // namespace

int whole_from(const Text& text) {
  const std::optional<double> number = parse_number(text.value);
  if (!number) throw BadInput(text.place, "expected a whole number, not " + in_quotes(text.value));
  if (std::abs(*number) > largest_number) {
    throw BadInput(text.place, fmt::format("this number is too large; the limit is {} either way", largest_number));
  }
  if (const std::optional<int> whole = whole_number(*number)) return *whole;
  const std::optional<std::string> thousands = without_thousands_marks(text.value);
  throw BadInput(text.place, fmt::format("{} is not a whole number; only positions and distances may have fractions{}",
                                         in_quotes(text.value), thousands ? "; did you mean " + *thousands + "?" : ""));
}

int whole_of(const Json& json) {
  if (!is_number_or_string(json)) refuse_value(json, "a whole number");
  return whole_from(amount_text(json));
}

std::optional<bool> parse_truth(std::string_view text) {
  const std::string word = ' ' + case_folded(trimmed(text)) + ' ';
  if (std::string_view(" true yes y on 1 wahr vrai verdadero vero waar ").find(word) != std::string_view::npos)
    return true;
  if (std::string_view(" false no n off 0 falsch faux falso onwaar ").find(word) != std::string_view::npos)
    return false;
  return std::nullopt;
}

bool truth_of(const Json& json) {
  const std::optional<bool> truth = parse_truth(json.text.value);
  if (!truth) refuse_value(json, "true or false");
  return *truth;
}

Text text_of(const Json& json) {
  if (!is_number_or_string(json)) refuse_value(json, "a text in double quotes");
  return json.text;
}

Formula formula_from(Text text) {
  if (parse_number(text.value)) text.value = std::to_string(whole_from(text));
  return parse_formula(std::move(text));
}

Formula formula_of(const Json& json) {
  if (!is_number_or_string(json) && !json.is(Json::Kind::boolean))
    refuse_value(json, "a number, or a formula in double quotes");
  return formula_from(amount_text(json));
}

Coordinate coordinate_from(const Text& text) {
  const std::optional<double> number = parse_number(text.value);
  if (!number) return {0, parse_formula(text), text.place};
  if (std::abs(*number) > limits::ground_size) {
    throw BadInput(text.place,
                   fmt::format("{} is beyond the limit of {} for a distance on the table; use a larger unit",
                               number_text(*number), limits::ground_size));
  }
  return {*number, {}, text.place};
}

Coordinate coordinate_of(const Json& json) {
  if (!is_number_or_string(json)) refuse_value(json, "a number");
  return coordinate_from(amount_text(json));
}

std::array<Coordinate, 2> coordinate_pair_of(const Json& json) {
  const bool is_extent = json.key.value == "x" || json.key.value == "y";
  const std::vector<Json>& pair = pair_of(json, is_extent ? "[from, to]" : "[x, y]");
  return {coordinate_of(pair[0]), coordinate_of(pair[1])};
}

const std::vector<Json>& pair_of(const Json& json, std::string_view shape) {
  if (!json.is(Json::Kind::list) || json.items.size() != 2) refuse_value(json, fmt::format("two numbers, {}", shape));
  return json.items;
}

std::size_t choice_of(const Json& json, const std::vector<std::string>& words) {
  const std::string word = text_of(json).value;
  const auto found = std::find(words.begin(), words.end(), loosely_spelt(word));
  if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
  throw BadInput(json.text.place,
                 fmt::format("\"{}\" cannot be {}{}", json.key.value, in_quotes(word), suggestion(word, words)));
}

void check_bounds(int number, const Text& written, std::string_view name, std::optional<int> min,
                  std::optional<int> max) {
  if (min && number < *min) {
    throw BadInput(written.place, fmt::format("{} is out of range: {} must be at least {}", number, name, *min));
  }
  if (max && number > *max) {
    throw BadInput(written.place, fmt::format("{} is out of range: {} must be at most {}", number, name, *max));
  }
}

int strength_from(const Text& text, const Side& side) {
  if (side.figures.empty() || has_variable_copies(side)) {
    throw BadInput(text.place,
                   side.figures.empty()
                       ? R"("count" is for figures listed by name; give an army's numbers under "army")"
                       : R"(a side cannot have both "count" and "copies" that are a formula or 0; leave out "count")");
  }
  const int count = whole_from(text);
  if (count >= 1 && static_cast<std::size_t>(count) <= side.figures.size()) return count;
  throw BadInput(text.place,
                 fmt::format("{} is out of range: {}.count must be from 1 to {}, the number of figures it lists", count,
                             side.name, side.figures.size()));
}

Formula figure_count_from(const Text& text) {
  if (parse_number(text.value)) check_bounds(whole_from(text), text, "a number of figures", 0, std::nullopt);
  return formula_from(text);
}

const std::string* find_label(const std::vector<std::string>& labels, std::string_view text) {
  auto label = std::ranges::find(labels, text);
  if (label == labels.end()) label = std::ranges::find(labels, loosely_spelt(text), loosely_spelt);
  return label == labels.end() ? nullptr : &*label;
}

std::vector<std::string> labels_of(const Attribute& attribute) {
  return attribute.one_of.empty() && is_yes_or_no(attribute) ? std::vector<std::string>{"false", "true"}
                                                             : attribute.one_of;
}

Formula label_formula(const std::string& label, const Place& place) {
  if (is_usable_name(label)) return parse_formula({label, place});
  std::string quoted = "'";
  for (const char c : label) quoted.append(c == '\'' ? 2 : 1, c);
  return parse_formula({quoted + "'", place});
}

Formula attribute_value(const Attribute& attribute, const Text& text) {
  if (!attribute.one_of.empty()) return label_value(attribute, text);
  if (is_yes_or_no(attribute)) {
    if (const std::optional<bool> truth = parse_truth(text.value))
      return parse_formula({*truth ? "true" : "false", text.place});
    if (parse_number(text.value)) throw BadInput(text.place, attribute.name + " is true or false, not a number");
  }
  if (parse_number(text.value)) check_bounds(whole_from(text), text, attribute.name, attribute.min, attribute.max);
  return formula_from(text);
}

Formula attribute_value(const Attribute& attribute, const Json& json) {
  if (!is_number_or_string(json) && !json.is(Json::Kind::boolean)) refuse_value(json, "a number, a label or a formula");
  const bool is_label = find_label(attribute.one_of, json.text.value) != nullptr;
  return attribute_value(attribute, is_label ? json.text : amount_text(json));
}

}  // namespace sandtable::rules
