// CSV and TSV as spreadsheets save them and people type them: commas, semicolons or tabs, quoted cells, a title
// above the headings, blank rows and columns, stray spaces.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/text/diagnostic.hpp"

namespace sandtable::rules {

using SheetRow = std::vector<Text>;

struct Sheet {
  // The headings, then the rows below them: never empty, and all of one length. Cells are trimmed, and keep
  // their places. Titles, and rows and columns with nothing in them, are left out.
  std::vector<SheetRow> rows;
  char separator = ',';

  // The cell's number, which may have a decimal comma unless that could be a thousands mark.
  [[nodiscard]] std::optional<double> number(const Text& cell) const;
  // Removes a last row that says "Total" and adds up some column: a figure or a point may be called Total too.
  void drop_totals();
};

// For a file: parse_sheet(read_source(path)). Throws BadInput.
Sheet parse_sheet(const std::shared_ptr<const Source>& source);

// The cell without what kept a spreadsheet from changing it: '1-5 and ="1-5" are both 1-5.
std::string unguarded(std::string_view cell);

// Whether this is how a spreadsheet writes a date: "5-Jan", "Jan-35", "01/05/2026".
bool looks_like_date(std::string_view cell);

// CSV that parse_sheet reads back, and in which a spreadsheet finds no formula and no date.
std::string sheet_text(const std::vector<std::vector<std::string>>& rows);

}  // namespace sandtable::rules
