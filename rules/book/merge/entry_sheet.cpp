// Sheets with a row for each named entry and a column for each of its keys, as rosters and profiles are.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rules/book/merge/sheets.hpp"
#include "rules/text/spelling.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

// The key of each column after the names.
std::vector<Text> entry_keys_of(const SheetRow& headings, const EntrySheet& kind) {
  std::vector<Text> keys = headings;
  std::set<std::string> seen;
  for (std::size_t i = 1; i < keys.size(); ++i) {
    if (keys[i].value.empty()) continue;
    const std::string note = note_key(keys[i].value);
    keys[i].value = note.empty() ? kind.key_of(keys[i].value) : note;
    if (!seen.insert(loosely_spelt(keys[i].value)).second) {
      throw BadInput(keys[i].place, fmt::format("two columns are headed {}", in_quotes(headings[i].value)));
    }
  }
  return keys;
}

}  // namespace

// A narrow sheet looks much like the title above it, so a row that heads the names is taken as the headings.
void bring_names_first(Sheet& sheet, const EntrySheet& kind) {
  std::vector<SheetRow>& rows = sheet.rows;
  const auto heads_names = [&](const Text& cell) {
    return std::ranges::count(kind.name_headings, loosely_spelt(cell.value)) > 0;
  };
  const auto has_number = [](const SheetRow& row) {
    return std::ranges::any_of(row, [](const Text& cell) { return Sheet().number(cell).has_value(); });
  };
  const auto headings =
      std::ranges::find_if(rows, [&](const SheetRow& row) { return std::ranges::any_of(row, heads_names); });
  constexpr std::ptrdiff_t most_titles = 5;
  if (headings != rows.end() && headings - rows.begin() <= most_titles && !has_number(*headings)) {
    rows.erase(rows.begin(), headings);
  }
  if (has_number(rows.front())) {
    throw BadInput(rows.front().front().place,
                   fmt::format("a {} needs a row of headings first, such as: {}", kind.noun, kind.example));
  }
  const std::ptrdiff_t column = std::ranges::find_if(rows.front(), heads_names) - rows.front().begin();
  if (column == std::ssize(rows.front())) return;
  for (SheetRow& row : rows) std::rotate(row.begin(), row.begin() + column, row.begin() + column + 1);
}

Json entries_patch(Sheet sheet, const EntrySheet& kind, Faults& faults) {
  sheet.join_notes();
  if (std::optional<Diagnostic> doubt = sheet.drop_totals()) faults.add(std::move(*doubt));
  const SheetRow& headings = sheet.rows.front();
  const std::vector<Text> keys = entry_keys_of(headings, kind);
  Json entries = sheet_object({kind.section}, headings.front().place);
  for (auto row = sheet.rows.begin() + 1; row != sheet.rows.end(); ++row) {
    Json& entry = entries.items.emplace_back(sheet_object(row->front(), row->front().place));
    for (std::size_t i = 1; i < keys.size(); ++i) {
      const Text& cell = (*row)[i];
      if (keys[i].value.empty() && cell.value.empty()) continue;
      if (keys[i].value.empty()) {
        throw BadInput(cell.place, "this cell has no heading above it; is there a stray separator in its row?");
      }
      entry.items.push_back(cell_json(sheet, cell, keys[i]));
    }
  }
  if (entries.items.empty()) {
    throw BadInput(headings.front().place,
                   fmt::format("the {} has headings, but no {} below them", kind.noun, kind.entry));
  }
  return wrapped(std::move(entries), kind.section);
}

}  // namespace sandtable::rules
