// A table that is too wide wraps its text, and then goes on below with its first column repeated. No number is cut.
#include <algorithm>
#include <numeric>

#include "analysis/writers/cells.hpp"
#include "analysis/writers/terminal.hpp"
#include "analysis/writers/text_layout.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

constexpr int column_gap = 2;
constexpr int narrowest_text = 14;
constexpr int longest_unbroken_word = 30;

struct TextColumn {
  std::vector<std::string> cells;  // the heading first
  bool numbers = false;
  int width = 0;
  int least_width = 0;
};

using TextColumns = std::vector<TextColumn>;

int longest_word(std::string_view text) {
  int longest = 0;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(' ', start), text.size());
    longest = std::max(longest, width_of(text.substr(start, end - start)));
    start = end + 1;
  }
  return std::min(longest, longest_unbroken_word);
}

// Values end at one place and margins start at one place.
TextColumn text_column(const DisplayTable& table, std::size_t index) {
  TextColumn column{.cells = {index < table.columns.size() ? rules::printable(table.columns[index]) : ""},
                    .numbers = holds_numbers(table, index)};
  std::vector<ShownCell> shown;
  int margin_width = 0;
  for (const DataRow& row : table.rows) {
    margin_width = std::max(margin_width, width_of(shown.emplace_back(shown_cell(cell_at(row, index))).margin));
  }
  column.width = width_of(column.cells.front());
  column.least_width = longest_word(column.cells.front());
  for (std::size_t row = 0; row < shown.size(); ++row) {
    std::string cell = rules::printable(shown[row].value);
    if (margin_width > 0) cell += " " + left_aligned(shown[row].margin, margin_width);
    const int width = width_of(cell);
    const bool is_text = std::holds_alternative<std::string>(cell_at(table.rows[row], index));
    const int least = is_text ? std::min(width, std::max(narrowest_text, longest_word(cell))) : width;
    column.width = std::max(column.width, width);
    column.least_width = std::max(column.least_width, least);
    column.cells.push_back(std::move(cell));
  }
  return column;
}

int total_width(const TextColumns& columns, int TextColumn::*width) {
  return std::accumulate(columns.begin(), columns.end(), 0,
                         [width](int sum, const TextColumn& column) { return sum + column_gap + column.*width; });
}

// Takes from the widest column that has anything to give.
void narrow_to_fit(TextColumns& columns, int room) {
  for (TextColumn& column : columns) column.width = std::min(column.width, room);
  const auto spare = [](const TextColumn& column) { return column.width > column.least_width ? column.width : 0; };
  for (int excess = total_width(columns, &TextColumn::width) - room; excess > 0; --excess) {
    TextColumn& widest = *std::max_element(columns.begin(), columns.end(),
                                           [&](const auto& a, const auto& b) { return spare(a) < spare(b); });
    if (spare(widest) == 0) return;
    --widest.width;
  }
}

std::string row_text(const TextColumns& columns, std::size_t row, Ink ink, const TerminalStyle& style) {
  std::vector<std::vector<std::string>> cells;
  std::size_t height = 0;
  for (const TextColumn& column : columns) {
    height = std::max(height, cells.emplace_back(wrapped(column.cells[row], column.width)).size());
  }
  std::string text;
  for (std::size_t depth = 0; depth < height; ++depth) {
    std::string line;
    for (std::size_t index = 0; index < columns.size(); ++index) {
      const std::string part = depth < cells[index].size() ? cells[index][depth] : "";
      line += repeated(" ", column_gap);
      line += (columns[index].numbers ? right_aligned : left_aligned)(part, columns[index].width);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += finished_line(inked(line, ink, style));
  }
  return text;
}

std::string panel_text(const DisplayTable& table, TextColumns columns, const TerminalStyle& style) {
  narrow_to_fit(columns, style.width);
  std::string text = table.columns.empty() ? "" : row_text(columns, 0, Ink::dim, style);
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    text += row_text(columns, row + 1, is_marked(table.marked, row) ? Ink::notice : Ink::plain, style);
  }
  return text;
}

}  // namespace

std::string terminal_text(const DisplayTable& table, const TerminalStyle& style) {
  std::string text = paragraph(table.title, style, Ink::bold);
  const std::size_t count = table.rows.empty() ? 0 : count_columns(table);
  TextColumns panel;
  for (std::size_t index = 0; index < count; ++index) {
    TextColumn column = text_column(table, index);
    const int needed = total_width(panel, &TextColumn::least_width) + column_gap + column.least_width;
    if (panel.size() > 1 && needed > style.width) {
      text += panel_text(table, panel, style) + "\n";
      panel.resize(1);
    }
    panel.push_back(std::move(column));
  }
  if (!panel.empty()) text += panel_text(table, panel, style);
  text += paragraph(table.caption, style, Ink::dim, 2);
  for (const std::string& line : table.to_copy) text += "  " + rules::printable(line) + "\n";
  return text;
}

}  // namespace sandtable::analysis
