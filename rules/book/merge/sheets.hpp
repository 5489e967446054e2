// Spreadsheets turned into the JSON that would say the same, with every value still at its cell. A blank cell
// becomes null. These throw BadInput.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/book/merge/draft.hpp"
#include "rules/text/faults.hpp"
#include "rules/text/json.hpp"
#include "rules/text/sheet.hpp"

namespace sandtable::rules {

// Gives every cell the path of the key that named the sheet.
void locate_cells(Sheet& sheet, const std::string& path);

// {"columns": ..., "rows": ...}. `table` is what has been merged so far, and `written_rows` stand beside "file".
Json table_patch(Sheet sheet, const Draft& table, const Json& written_rows);

// {"figures": ...}
Json roster_patch(Sheet sheet, Faults& faults);

// {"rows": ...}
Json profile_patch(Sheet sheet, const std::string& set, Faults& faults);

// {"cards": ...}
Json deck_patch(Sheet sheet, const std::string& deck, Faults& faults);

// A kind of sheet with a row for each named entry.
struct EntrySheet {
  std::string noun, entry;  // for messages
  std::string section;      // the key that the entries go under
  std::string example;      // of its headings
  std::vector<std::string> name_headings;
  std::string (*key_of)(std::string_view heading) = nullptr;
};

// Leaves the headings as the first row and the names as the first column, which is what entries_patch takes.
void bring_names_first(Sheet& sheet, const EntrySheet& kind);
Json entries_patch(Sheet sheet, const EntrySheet& kind, Faults& faults);

// Spells the names and labels that came from sheets as the rule files spell them.
void respell_sheet_words(Draft& root);

// For every kind of sheet. The readers in read/values.hpp refuse such a cell if a spreadsheet has changed it.
Json cell_json(const Sheet& sheet, const Text& cell, Text key);
Json sheet_object(Text key, const Place& place);

// "about" or "basis" if that is what the heading means, or else "".
std::string note_key(std::string_view heading);

}  // namespace sandtable::rules
