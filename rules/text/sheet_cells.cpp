// The half of sheet.hpp that knows what spreadsheets do to a cell.
#include <algorithm>

#include "rules/text/numbers.hpp"
#include "rules/text/sheet.hpp"
#include "rules/text/spreadsheet_guess.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

// As spreadsheets shorten them in English, German, French, Spanish, Italian and Dutch.
bool is_month(std::string_view word) {
  constexpr std::string_view months =
      " jan feb mar apr may jun jul aug sep sept oct nov dec january february march april june july august september"
      " october november december mär mrz mai okt dez janv févr mars avr juin juil août déc ene abr ago dic gen mag"
      " giu lug set ott mrt mei ";
  return months.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

// Whether a spreadsheet would change the cell. An apostrophe in front prevents that.
bool needs_guard(std::string_view cell) {
  if (cell.starts_with('\'') && cell.ends_with('\'')) return false;
  cell.remove_prefix(std::min(cell.find_first_not_of('\''), cell.size()));
  if (cell == "-") return false;
  if (const std::optional<double> number = parse_number(cell)) return number_text(*number) != cell;
  return spreadsheet_would_change(cell) || looks_like_date(cell);
}

std::string csv_cell(std::string cell) {
  if (needs_guard(cell)) cell.insert(0, "'");
  if (cell.find_first_of(",;\t|\"\n\r") == std::string::npos) return cell;
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::string unguarded(std::string_view cell) {
  if (cell.size() > 2 && cell.starts_with("=\"") && cell.ends_with('"'))
    return std::string(cell.substr(2, cell.size() - 3));
  const bool guarded = cell.starts_with('\'') && (needs_guard(cell) || parse_number(cell.substr(1)));
  return std::string(cell.substr(guarded ? 1 : 0));
}

bool looks_like_date(std::string_view cell) {
  constexpr std::size_t longest = 30;
  if (cell.size() > longest) return false;
  const std::string folded = case_folded(cell);
  int numbers = 0;
  int months = 0;
  for (std::size_t at = 0; at < folded.size();) {
    const std::size_t end = std::min(folded.find_first_of("-/., :", at), folded.size());
    const std::string_view part = std::string_view(folded).substr(at, end - at);
    at = end + 1;
    if (part.empty()) continue;
    const bool is_number = part.find_first_not_of(decimal_digits) == std::string_view::npos;
    if (!is_number && !is_month(part)) return false;
    ++(is_number ? numbers : months);
  }
  if (months > 0) return months == 1 && numbers > 0;
  const auto twice = [&](char mark) { return std::count(folded.begin(), folded.end(), mark) == 2; };
  return numbers >= 3 && (twice('/') || twice('.') || twice('-'));
}

std::string sheet_text(const std::vector<std::vector<std::string>>& rows) {
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) text += (i == 0 ? "" : ",") + csv_cell(row[i]);
    text += '\n';
  }
  // Excel reads accents rightly only after a byte order mark.
  return count_characters(text) == text.size() ? text : "\uFEFF" + text;
}

}  // namespace sandtable::rules
