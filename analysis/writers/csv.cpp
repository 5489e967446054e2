#include "analysis/writers/csv.hpp"

#include <algorithm>

#include "analysis/writers/cells.hpp"
#include "analysis/writers/names_apart.hpp"
#include "rules/text/diagnostic.hpp"
#include "rules/text/spreadsheet_guess.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

void append_csv_text(std::string& line, std::string_view text, CsvDialect dialect) {
  // Any separator is quoted in any dialect, since LibreOffice offers to split at all three.
  const bool quoted = text.find_first_of(",;\t\"\r\n") != std::string_view::npos || text != rules::trimmed(text);
  if (quoted) line += '"';
  if (dialect != CsvDialect::raw && rules::spreadsheet_would_change(text)) line += '\'';
  for (const char byte : text) {
    if (byte == '"') line += '"';
    line += byte;
  }
  if (quoted) line += '"';
}

bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
}

bool is_ascii(const DataTable& table) {
  bool ascii = std::all_of(table.columns.begin(), table.columns.end(), [](const auto& name) { return is_ascii(name); });
  if (!ascii || !table.rows) return ascii;
  table.rows([&ascii](const DataRow& row) {
    for (const Datum& cell : row) {
      if (const auto* text = std::get_if<std::string>(&cell)) ascii = ascii && is_ascii(*text);
    }
  });
  return ascii;
}

}  // namespace

CsvDialect parse_csv_dialect(std::string_view name) {
  if (name == "comma") return CsvDialect::comma;
  if (name == "semicolon") return CsvDialect::semicolon;
  if (name == "raw") return CsvDialect::raw;
  throw rules::BadInput("unknown CSV dialect " + rules::in_quotes(name) +
                        rules::suggestion(name, {"comma", "semicolon", "raw"}));
}

std::string csv_line(const DataRow& row, CsvDialect dialect, int digits) {
  const bool continental = dialect == CsvDialect::semicolon;
  std::string line;
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (column > 0) line += continental ? ';' : ',';
    if (const auto* text = std::get_if<std::string>(&row[column])) {
      append_csv_text(line, *text, dialect);
    } else {
      std::string number = data_number(row[column], digits);
      if (continental) std::replace(number.begin(), number.end(), '.', ',');
      line += number;
    }
  }
  line += '\n';
  return line;
}

std::string csv_header(const std::vector<std::string>& columns, CsvDialect dialect) {
  const std::vector<std::string> names = numbered_apart(columns);
  return csv_line(DataRow(names.begin(), names.end()), dialect);
}

void write_csv(const DataTable& table, CsvDialect dialect, OutputFile& file) {
  // Without the mark Excel garbles accents; with it, a script finds three stray bytes in the first heading.
  if (dialect != CsvDialect::raw && file.is_regular_file() && !is_ascii(table)) file.write("\xEF\xBB\xBF");
  file.write(csv_header(table.columns, dialect));
  if (table.rows) table.rows([&](const DataRow& row) { file.write(csv_line(row, dialect, table.digits)); });
}

}  // namespace sandtable::analysis
