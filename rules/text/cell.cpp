#include "rules/text/cell.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>

#include "rules/text/numbers.hpp"
#include "rules/text/sheet.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

// No spreadsheet writes a date so, which leaves "12 / 2" as the way to ask for a sum.
bool has_spaced_sign(std::string_view cell) {
  return cell.find(" - ") != std::string_view::npos || cell.find(" / ") != std::string_view::npos;
}

// "01:02:00" or "1:02 AM". A bare "1:02" may still be odds.
bool looks_like_time(std::string_view cell) {
  const std::size_t end = std::min(cell.find_first_not_of("0123456789:"), cell.size());
  const auto colons = std::ranges::count(cell.substr(0, end), ':');
  const std::string rest = case_folded(trimmed(cell.substr(end)));
  if (rest == "am" || rest == "pm") return colons > 0;
  return rest.empty() && colons == 2 && cell.ends_with(":00");
}

// "#N/A", "#REF!", "#NAME?", "#WERT!", "###" and LibreOffice's "Err:502".
bool is_error_value(std::string_view cell) {
  if (cell.starts_with("Err:")) return parse_number(cell.substr(4)).has_value();
  if (!cell.starts_with('#') || cell.size() < 3) return false;
  return cell == "#N/A" || cell == "#NV" || cell.ends_with('!') || cell.ends_with('?') || cell.starts_with("###");
}

}  // namespace

bool is_pair_of_numbers(std::string_view cell) {
  const std::size_t mark = cell.find_first_of("/-", 1);
  return mark != std::string_view::npos && cell.find(' ') == std::string_view::npos &&
         parse_number(cell.substr(0, mark)) && parse_number(cell.substr(mark + 1));
}

void refuse_changed_cell(const Text& cell) {
  const auto refuse = [&](std::string_view cause) {
    throw BadInput(cell.place, fmt::format("{} is {}", in_quotes(cell.value), cause));
  };
  if (looks_like_date(cell.value) && !has_spaced_sign(cell.value)) {
    refuse(
        "a date: a spreadsheet has turned what was typed here into one. Format the cells as text and type it again; "
        "write a band such as 1-5 as \"1 to 5\", and a sum with spaces round its signs");
  }
  if (looks_like_time(cell.value)) {
    refuse(
        "a time: a spreadsheet has turned what was typed here into one. Format the cells as text and type it again, "
        "or type an apostrophe first, as in '3:1");
  }
  if (is_error_value(cell.value)) refuse("a spreadsheet's error, not a value; mend the cell and save the sheet again");
}

void refuse_bracketed_number(const Text& cell) {
  const std::string_view text = cell.value;
  if (!text.starts_with('(') || !text.ends_with(')')) return;
  const std::string_view inside = trimmed(text.substr(1, text.size() - 2));
  if (inside.find_first_of("0123456789") != 0 || !parse_number(inside)) return;
  throw BadInput(cell.place, fmt::format("{0} could mean {1}, or -{1} as in accounts; write {1} or -{1}. If it is a "
                                         "result of its own, write it in single quotes, as '{0}'",
                                         printable(text), inside));
}

void refuse_grouped_digits(const Text& number) {
  const std::optional<std::string> whole = without_thousands_marks(number.value);
  if (!whole) return;
  std::string decimal = number.value;
  std::ranges::replace(decimal, ',', '.');
  const std::optional<double> small = parse_number(decimal);
  if (!small) {
    throw BadInput(number.place,
                   fmt::format("write {} as {}, with no mark between the thousands", in_quotes(number.value), *whole));
  }
  throw BadInput(number.place, fmt::format("{} could mean {} or {}; write {} or {}", in_quotes(number.value), *whole,
                                           number_text(*small), *whole,
                                           decimal.ends_with('0') ? number_text(*small) : decimal + '0'));
}

void check_amount_cell(const Text& cell) {
  refuse_changed_cell(cell);
  refuse_bracketed_number(cell);
  if (cell.value.find_first_of("0123456789") != 0 || !is_pair_of_numbers(cell.value)) return;
  throw BadInput(cell.place, fmt::format("{} could be a date, a range or a sum; write one number, or if a sum is "
                                         "meant, put spaces round its sign",
                                         in_quotes(cell.value)));
}

}  // namespace sandtable::rules
