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
  bool has_decimal_commas = false, has_decimal_points = false;  // in some number that can be read only one way

  // The cell's number, with a decimal point or comma. Nothing if that mark could as well part thousands.
  [[nodiscard]] std::optional<double> number(const Text& cell) const;
  // The cell as a rule file would have it: a number loses its decimal comma. Throws BadInput for one that has two
  // readings. Names, labels and notes need none of this, and stay as typed.
  [[nodiscard]] Text value(const Text& cell) const;
  // Removes a last row that says "Total" and adds up some column. A figure or a point may be called Total too, so
  // a row that does only one of these stays, and gives a warning.
  std::optional<Diagnostic> drop_totals();
  // Joins all the columns of notes into the first of them.
  void join_notes();
};

// "Total", "Sum" and the like, in the languages whose dates are known.
bool says_total(std::string_view cell);

// "About", "Notes", "Remarks" and the like.
bool heads_notes(std::string_view heading);

// For a file: parse_sheet(read_source(path)). Throws BadInput.
Sheet parse_sheet(const std::shared_ptr<const Source>& source);

// The cell without what kept a spreadsheet from changing it: '1-5 and ="1-5" are both 1-5.
std::string unguarded(std::string_view cell);

// Whether this is how a spreadsheet writes a date: "5-Jan", "Jan-35", "01/05/2026".
bool looks_like_date(std::string_view cell);

// CSV that parse_sheet reads back, and in which a spreadsheet finds no formula and no date.
std::string sheet_text(const std::vector<std::vector<std::string>>& rows);

}  // namespace sandtable::rules
