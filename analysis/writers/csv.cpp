#include "analysis/writers/csv.hpp"

#include <algorithm>
#include <array>

#include "analysis/writers/cells.hpp"
#include "rules/text/diagnostic.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view numbers_and_dates = "0123456789+-/.,:%$() ";

bool made_of(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

// Such a label reads the same whether a spreadsheet takes it for text or for a number.
bool is_plain_integer(std::string_view text) {
  if (text == "0") return true;
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && text.size() < 12 && text.front() != '0' && made_of(text, decimal_digits);
}

bool names_month(std::string_view letters) {
  constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                    "may",       "june",     "july",     "august",
                                                    "september", "october",  "november", "december"};
  const std::string word = rules::case_folded(letters);
  return word.size() >= 3 &&
         std::any_of(months.begin(), months.end(), [&](std::string_view month) { return month.starts_with(word); });
}

// "1-35", "3/4", "007", "1e5", "March 2".
bool looks_like_value(std::string_view text) {
  if (text.find_first_of(decimal_digits) == std::string_view::npos) return false;
  const std::size_t first = text.find_first_not_of(numbers_and_dates);
  if (first == std::string_view::npos) return true;
  const std::size_t last = text.find_last_not_of(numbers_and_dates);
  const std::string_view letters = text.substr(first, last - first + 1);
  const bool is_exponent = (letters == "e" || letters == "E") && first > 0 && last + 1 < text.size();
  return is_exponent || names_month(letters);
}

bool spreadsheet_would_change(std::string_view text) {
  text = rules::trimmed(text);
  if (text.empty() || is_plain_integer(text)) return false;
  return made_of(text.substr(0, 1), "=+-@") || looks_like_value(text);
}

void append_csv_text(std::string& line, std::string_view text, CsvDialect dialect) {
  // Any separator is quoted in any dialect, since LibreOffice offers to split at all three.
  const bool quoted = text.find_first_of(",;\t\"\r\n") != std::string_view::npos || text != rules::trimmed(text);
  if (quoted) line += '"';
  if (dialect != CsvDialect::raw && spreadsheet_would_change(text)) line += '\'';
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
  return csv_line(DataRow(columns.begin(), columns.end()), dialect);
}

void write_csv(const DataTable& table, CsvDialect dialect, OutputFile& file) {
  // Without the mark Excel garbles accents; with it, a script finds three stray bytes in the first heading.
  if (dialect != CsvDialect::raw && file.is_regular_file() && !is_ascii(table)) file.write("\xEF\xBB\xBF");
  file.write(csv_header(table.columns, dialect));
  if (table.rows) table.rows([&](const DataRow& row) { file.write(csv_line(row, dialect, table.digits)); });
}

}  // namespace sandtable::analysis
