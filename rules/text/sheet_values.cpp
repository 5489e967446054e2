// The part of sheet.hpp that knows what cells mean: numbers, totals and notes.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "rules/text/cell.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/sheet.hpp"
#include "rules/text/spelling.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

// For a number shaped like "1.000" or "1,250". Spreadsheets that write decimal commas part cells with semicolons.
bool has_decimal_mark(const Sheet& sheet, std::string_view number) {
  if (number.find(',') != std::string_view::npos) return sheet.separator == ';' && !sheet.has_decimal_points;
  const bool is_one_column = !sheet.rows.empty() && sheet.rows.front().size() == 1;
  if (number.ends_with("000")) return sheet.separator == ',' && !is_one_column && !sheet.has_decimal_commas;
  // Only a position may have a fraction, and none is as far off as 10,000.
  return number.find('.') > 1 || (sheet.separator != ';' && !sheet.has_decimal_commas);
}

// Full-width digits come with a full-width point.
std::string with_plain_point(std::string text) {
  constexpr std::string_view wide = "\uFF0E";
  const std::size_t at = text.find(wide);
  return at == std::string::npos ? text : text.replace(at, wide.size(), ".");
}

struct LastRow {
  std::size_t numbers = 0, sums = 0;  // its cells that hold a number, and those that add up their column
};

LastRow examine_last_row(const Sheet& sheet) {
  LastRow last;
  for (std::size_t column = 0; column < sheet.rows.back().size(); ++column) {
    const auto number = [&](std::size_t row) {
      const Text& cell = sheet.rows[row][column];
      const std::optional<double> plain = sheet.number(cell);
      return plain ? plain : parse_number(without_thousands_marks(cell.value).value_or(""));
    };
    const std::optional<double> total = number(sheet.rows.size() - 1);
    if (!total || *total == 0) continue;
    double sum = 0;
    for (std::size_t row = 1; row + 1 < sheet.rows.size(); ++row) sum += number(row).value_or(0);
    ++last.numbers;
    if (std::abs(*total - sum) < 1e-6) ++last.sums;
  }
  return last;
}

}  // namespace

std::optional<double> Sheet::number(const Text& cell) const {
  std::string text = with_plain_point(cell.value);
  if (without_thousands_marks(text) && !has_decimal_mark(*this, text)) return std::nullopt;
  std::ranges::replace(text, ',', '.');
  return parse_number(text);
}

Text Sheet::value(const Text& cell) const {
  const std::optional<double> plain = number(cell);
  if (!plain) refuse_grouped_digits(cell);
  return plain && !parse_number(cell.value) ? Text{number_text(*plain), cell.place} : cell;
}

std::optional<Diagnostic> Sheet::drop_totals() {
  if (rows.size() < 3) return std::nullopt;
  const LastRow last = examine_last_row(*this);
  const auto word = std::ranges::find_if(rows.back(), says_total, &Text::value);
  if (word == rows.back().end()) {
    if (rows.size() < 5 || last.sums < 2 || last.sums < last.numbers) return std::nullopt;
    return Diagnostic{rows.back().front().place,
                      "this row adds up those above it, but is read like them; if it holds totals, call it Total",
                      Severity::warning};
  }
  if (last.sums == 0) {
    return Diagnostic{word->place,
                      fmt::format("the row {} adds up no column, so it is read like any other; if it holds totals, "
                                  "remove it",
                                  in_quotes(word->value)),
                      Severity::warning};
  }
  rows.pop_back();
  return std::nullopt;
}

void Sheet::join_notes() {
  const auto notes_from = [&](std::ptrdiff_t column) {
    return std::ranges::find_if(rows[0].begin() + column, rows[0].end(), heads_notes, &Text::value) - rows[0].begin();
  };
  // The first column may hold names under any heading.
  const std::ptrdiff_t first = notes_from(1);
  if (first == std::ssize(rows[0])) return;
  for (std::ptrdiff_t other = notes_from(first + 1); other < std::ssize(rows[0]); other = notes_from(other)) {
    for (SheetRow& row : rows) {
      Text& kept = *(row.begin() + first);
      const Text& note = *(row.begin() + other);
      if (kept.value.empty()) {
        kept = note;
      } else if (!note.value.empty() && &row != &rows.front()) {
        kept.value += "; " + note.value;
      }
      row.erase(row.begin() + other);
    }
  }
}

bool says_total(std::string_view cell) {
  constexpr std::array<std::string_view, 20> words{
      "total",  "totals",      "grand_total",    "subtotal",  "sum",    "sums",   "summe",
      "gesamt", "gesamtsumme", "gesamtergebnis", "insgesamt", "somme",  "totaux", "total_général",
      "suma",   "totales",     "totale",         "somma",     "totaal", "σ"};
  if (cell.ends_with(':')) cell.remove_suffix(1);
  return std::ranges::find(words, loosely_spelt(cell)) != words.end();
}

bool heads_notes(std::string_view heading) {
  constexpr std::array<std::string_view, 7> words{"about",    "note",        "notes",  "comment",
                                                  "comments", "description", "remarks"};
  return std::ranges::find(words, loosely_spelt(heading)) != words.end();
}

}  // namespace sandtable::rules
