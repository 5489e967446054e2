#include "tests/support/csv.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace sandtable::test {
namespace {

// Takes one record, and its line end, off the front of `text`.
std::vector<std::string> take_record(std::string_view& text, char separator) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  while (!text.empty()) {
    const char letter = text.front();
    text.remove_prefix(1);
    if (letter == '"' && quoted && text.starts_with('"')) {
      cells.back() += letter;
      text.remove_prefix(1);
    } else if (letter == '"') {
      quoted = !quoted;
    } else if (!quoted && letter == '\n') {
      break;
    } else if (!quoted && letter == separator) {
      cells.emplace_back();
    } else if (quoted || letter != '\r') {
      cells.back() += letter;
    }
  }
  if (quoted) throw std::runtime_error("the CSV ends inside quotes");
  return cells;
}

}  // namespace

const std::string& Csv::text(std::size_t row, std::string_view column) const {
  const auto found = std::find(header.begin(), header.end(), column);
  if (found == header.end()) throw std::runtime_error("the CSV has no column " + std::string(column));
  return rows.at(row).at(static_cast<std::size_t>(found - header.begin()));
}

double Csv::number(std::size_t row, std::string_view column) const {
  const std::string& cell = text(row, column);
  std::size_t used = 0;
  const double value = std::stod(cell, &used);
  if (used != cell.size()) throw std::runtime_error("not a number: " + cell);
  return value;
}

std::size_t Csv::row(std::string_view name) const {
  const auto found = std::find_if(rows.begin(), rows.end(), [&](const auto& cells) { return cells.front() == name; });
  if (found == rows.end()) throw std::runtime_error("the CSV has no row " + std::string(name));
  return static_cast<std::size_t>(found - rows.begin());
}

double Csv::number(std::string_view name, std::string_view column) const { return number(row(name), column); }

Csv parse_csv(std::string_view text, char separator) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  Csv csv{take_record(text, separator), {}};
  while (!text.empty()) {
    std::vector<std::string> cells = take_record(text, separator);
    if (cells.size() != csv.header.size()) throw std::runtime_error("a ragged CSV row starts with " + cells.front());
    csv.rows.push_back(std::move(cells));
  }
  return csv;
}

}  // namespace sandtable::test
