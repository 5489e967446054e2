// A roster has a row for each figure, and columns for its name, its place and its attributes.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rules/book/merge/sheets.hpp"
#include "rules/text/spelling.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

bool heads_names(const Text& heading) {
  const std::string word = loosely_spelt(heading.value);
  return word == "name" || word == "figure" || word == "man" || word == "unit";
}

// A narrow roster looks much like the title above it, so a row that heads the names is taken as the headings.
void find_roster_headings(std::vector<SheetRow>& rows) {
  const auto headings = std::find_if(
      rows.begin(), rows.end(), [](const SheetRow& row) { return std::any_of(row.begin(), row.end(), heads_names); });
  constexpr std::ptrdiff_t most_titles = 5;
  const auto has_number = [](const SheetRow& row) {
    return std::any_of(row.begin(), row.end(), [](const Text& cell) { return Sheet().number(cell).has_value(); });
  };
  if (headings != rows.end() && headings - rows.begin() <= most_titles && !has_number(*headings)) {
    rows.erase(rows.begin(), headings);
  }
  if (has_number(rows.front())) {
    throw BadInput(rows.front().front().place, "a roster needs a row of headings first, such as: name, x, y");
  }
}

void bring_roster_names_first(std::vector<SheetRow>& rows) {
  const std::ptrdiff_t column = std::ranges::find_if(rows.front(), heads_names) - rows.front().begin();
  if (column < std::ssize(rows.front())) {
    for (SheetRow& row : rows) std::rotate(row.begin(), row.begin() + column, row.begin() + column + 1);
  }
  if (const std::string word = loosely_spelt(rows[0][0].value); word == "x" || word == "y") {
    throw BadInput(rows[0][0].place, "a roster needs a column of names, headed: name");
  }
}

// The key of each column after the names.
std::vector<Text> roster_keys(const SheetRow& headings) {
  std::vector<Text> keys = headings;
  std::set<std::string> seen;
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const std::string word = loosely_spelt(keys[i].value);
    if (form_info(Form::figure).find(word) != nullptr) keys[i].value = word;
    if (const std::string note = note_key(word); !note.empty()) keys[i].value = note;
    if (!word.empty() && !seen.insert(loosely_spelt(keys[i].value)).second) {
      throw BadInput(keys[i].place, fmt::format("two columns are headed {}", in_quotes(headings[i].value)));
    }
  }
  return keys;
}

}  // namespace

Json roster_patch(Sheet sheet, Faults& faults) {
  find_roster_headings(sheet.rows);
  bring_roster_names_first(sheet.rows);
  sheet.join_notes();
  if (std::optional<Diagnostic> doubt = sheet.drop_totals()) faults.add(std::move(*doubt));
  const SheetRow& headings = sheet.rows.front();
  const std::vector<Text> keys = roster_keys(headings);
  Json figures = sheet_object({"figures"}, headings.front().place);
  for (auto row = sheet.rows.begin() + 1; row != sheet.rows.end(); ++row) {
    Json& figure = figures.items.emplace_back(sheet_object(row->front(), row->front().place));
    for (std::size_t i = 1; i < keys.size(); ++i) {
      const Text& cell = (*row)[i];
      if (keys[i].value.empty() && cell.value.empty()) continue;
      if (keys[i].value.empty()) {
        throw BadInput(cell.place, "this cell has no heading above it; is there a stray separator in its row?");
      }
      figure.items.push_back(cell_json(sheet, cell, keys[i]));
    }
  }
  if (figures.items.empty())
    throw BadInput(headings.front().place, "the roster has headings, but no figure below them");
  return wrapped(std::move(figures), "figures");
}

}  // namespace sandtable::rules
