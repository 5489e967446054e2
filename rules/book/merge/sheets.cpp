#include "rules/book/merge/sheets.hpp"

#include "rules/text/numbers.hpp"
#include "rules/text/spelling.hpp"

namespace sandtable::rules {

void locate_cells(Sheet& sheet, const std::string& path) {
  const std::string entry = path.substr(0, path.rfind('.'));
  for (SheetRow& row : sheet.rows) {
    for (Text& cell : row) {
      if (!cell.value.empty() || &cell == &row.front()) cell.place.path = entry;
    }
  }
}

Json cell_json(const Sheet& sheet, const Text& cell, Text key) {
  Json json{cell.value.empty() ? Json::Kind::null : Json::Kind::string, cell, std::move(key), {}, true};
  if (cell.value.find(',') == std::string::npos) return json;
  if (const std::optional<double> number = sheet.number(cell)) json.text.value = number_text(*number);
  return json;
}

Json sheet_object(Text key, const Place& place) { return {Json::Kind::object, {"", place}, std::move(key), {}, true}; }

std::string note_key(std::string_view heading) {
  const std::string word = loosely_spelt(heading);
  for (const char* note : {"about", "note", "notes", "comment", "comments", "description", "remarks"}) {
    if (word == note) return "about";
  }
  return word == "basis" ? word : "";
}

}  // namespace sandtable::rules
