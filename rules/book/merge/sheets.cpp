#include "rules/book/merge/sheets.hpp"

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
  Text text = key.value == "about" ? cell : sheet.value(cell);
  return {cell.value.empty() ? Json::Kind::null : Json::Kind::string, std::move(text), std::move(key), {}, true};
}

Json sheet_object(Text key, const Place& place) { return {Json::Kind::object, {"", place}, std::move(key), {}, true}; }

std::string note_key(std::string_view heading) {
  if (heads_notes(heading)) return "about";
  return loosely_spelt(heading) == "basis" ? "basis" : "";
}

}  // namespace sandtable::rules
