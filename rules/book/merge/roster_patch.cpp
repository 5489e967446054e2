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

// The key of each column; empty for the column of names.
std::vector<Text> roster_keys(const SheetRow& headings, std::size_t name_column) {
  std::vector<Text> keys = headings;
  std::set<std::string> seen;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (i == name_column) continue;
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

Json roster_patch(Sheet sheet) {
  find_roster_headings(sheet.rows);
  const SheetRow& headings = sheet.rows.front();
  const auto named = std::find_if(headings.begin(), headings.end(), heads_names);
  const auto name_column = static_cast<std::size_t>(named == headings.end() ? 0 : named - headings.begin());
  if (const std::string word = loosely_spelt(headings[name_column].value); word == "x" || word == "y") {
    throw BadInput(headings[name_column].place, "a roster needs a column of names, headed: name");
  }
  sheet.drop_totals();
  const std::vector<Text> keys = roster_keys(headings, name_column);
  Json figures = sheet_object({"figures"}, headings.front().place);
  for (auto row = sheet.rows.begin() + 1; row != sheet.rows.end(); ++row) {
    Json& figure = figures.items.emplace_back(sheet_object((*row)[name_column], row->front().place));
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const Text& cell = (*row)[i];
      if (i == name_column || (keys[i].value.empty() && cell.value.empty())) continue;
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
