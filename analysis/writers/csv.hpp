// CSV that scripts can read and that spreadsheets open right by double-click: one header row, LF line ends.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/writers/output_file.hpp"
#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

// For spreadsheets, text that would be taken for anything else gets an apostrophe in front, and
// a file that is not pure ASCII opens with a byte order mark.
enum class CsvDialect : std::uint8_t {
  comma,      // for spreadsheets that write 0.5
  semicolon,  // for spreadsheets that write 0,5
  raw         // for scripts: commas, and all text exactly as it is
};

// Throws rules::BadInput, listing the choices.
CsvDialect parse_csv_dialect(std::string_view name);

// One line, with its line end.
std::string csv_line(const DataRow& row, CsvDialect dialect, int digits = 10);
std::string csv_header(const std::vector<std::string>& columns, CsvDialect dialect);

void write_csv(const DataTable& table, CsvDialect dialect, OutputFile& file);

}  // namespace sandtable::analysis
