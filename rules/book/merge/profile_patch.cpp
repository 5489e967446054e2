// A sheet of profiles or of cards has a row for each, and any columns at all.
#include <fmt/format.h>

#include <algorithm>

#include "rules/book/merge/sheets.hpp"
#include "rules/book/stats.hpp"
#include "rules/text/spelling.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

// A name that formulas can use: "Range (in)" is range, and "Pts./model" is pts_model.
std::string column_key(std::string_view heading) {
  const std::size_t bracket = heading.find_first_of("([", 1);
  std::string key;
  for (const char byte : loosely_spelt(heading.substr(0, bracket))) {
    const bool is_kept =
        static_cast<unsigned char>(byte) >= 0x80 || (byte >= '0' && byte <= '9') || (byte >= 'a' && byte <= 'z');
    if (is_kept || (!key.empty() && !key.ends_with('_'))) key += is_kept ? byte : '_';
  }
  if (key.ends_with('_')) key.pop_back();
  return key.empty() ? std::string(heading) : key;
}

std::string card_column_key(std::string_view heading) {
  const std::string key = column_key(heading);
  return key == "count" || key == "quantity" || key == "qty" ? std::string(copies_column) : key;
}

// Such as "Infantry", alone in its row above the infantry.
void drop_subheadings(Sheet& sheet, const EntrySheet& kind, Faults& faults) {
  if (sheet.rows.front().size() < 3) return;
  const auto is_subheading = [&](const SheetRow& row) {
    if (std::any_of(row.begin() + 1, row.end(), [](const Text& cell) { return !cell.value.empty(); })) return false;
    faults.warn(row[0].place,
                fmt::format("the row {} holds only a name, so it is skipped; if it is a {}, write "
                            "{} in one of its cells",
                            in_quotes(row[0].value), kind.entry, kind.entry == "card" ? "its copies" : "-"));
    return true;
  };
  sheet.rows.erase(std::remove_if(sheet.rows.begin() + 1, sheet.rows.end(), is_subheading), sheet.rows.end());
}

Json rows_patch(Sheet sheet, const EntrySheet& kind, Faults& faults) {
  bring_names_first(sheet, kind);
  drop_subheadings(sheet, kind, faults);
  Json patch = entries_patch(std::move(sheet), kind, faults);
  for (Json& row : patch.items[0].items) {
    row.key.value = loosely_spelt(row.key.value);
    // A blank is kept as one, so that a column exists even if nothing is in it.
    for (Json& cell : row.items) {
      if (note_key(cell.key.value).empty()) cell.kind = Json::Kind::string;
    }
  }
  return patch;
}

}  // namespace

Json profile_patch(Sheet sheet, const std::string& set, Faults& faults) {
  const std::string word = loosely_spelt(set);
  const EntrySheet kind{.noun = "sheet of profiles",
                        .entry = "profile",
                        .section = "rows",
                        .example = "name, points",
                        .name_headings = {"name", "profile", word, word + 's', word + "_name"},
                        .key_of = column_key};
  return rows_patch(std::move(sheet), kind, faults);
}

Json deck_patch(Sheet sheet, const std::string& deck, Faults& faults) {
  const EntrySheet kind{.noun = "sheet of cards",
                        .entry = "card",
                        .section = "cards",
                        .example = "card, copies",
                        .name_headings = {"name", "card", "card_name", loosely_spelt(deck)},
                        .key_of = card_column_key};
  return rows_patch(std::move(sheet), kind, faults);
}

}  // namespace sandtable::rules
