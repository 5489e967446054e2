#include "analysis/writers/xlsx.hpp"

#if SANDTABLE_XLSX

#include <fmt/format.h>

#include <algorithm>

#include "analysis/writers/cells.hpp"
#include "analysis/writers/names_apart.hpp"
#include "analysis/writers/sheet_marks.hpp"
#include "analysis/writers/text_layout.hpp"
#include "analysis/writers/xlsx_charts.hpp"
#include "analysis/writers/xlsx_sheet.hpp"

namespace sandtable::analysis {
namespace {

// The sheets for reading: a wide first column, then even ones, which together are as wide as a chart.
constexpr std::size_t page_columns = 7;
constexpr double first_column_width = 30, other_column_width = 12;
constexpr lxw_row_t page_rows = 62;

struct TableSize {
  std::size_t rows = 0;
  std::vector<int> widths;
};

TableSize measure_table(const DataTable& table) {
  TableSize size;
  for (const std::string& column : table.columns) size.widths.push_back(std::max(width_of(column) + 2, 10));
  if (!table.rows) return size;
  table.rows([&size](const DataRow& row) {
    ++size.rows;
    for (std::size_t column = 0; column < size.widths.size(); ++column) {
      const auto* text = std::get_if<std::string>(&cell_at(row, column));
      if (text != nullptr) size.widths[column] = std::max(size.widths[column], width_of(*text));
    }
  });
  return size;
}

void write_results(const DataTable& table, const TableSize& size, Worksheet& sheet) {
  if (table.columns.empty()) return;
  const std::vector<std::string> names = numbered_apart(table.columns);
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    sheet.set_widths(column, column, std::min(size.widths[column] + 2, 60));
    sheet.put(column, names[column], {Look::column});
  }
  worksheet_freeze_panes(sheet.handle(), 1, 1);
  worksheet_autofilter(sheet.handle(), 0, 0, static_cast<lxw_row_t>(size.rows),
                       static_cast<lxw_col_t>(table.columns.size() - 1));
  if (!table.rows) return;
  table.rows([&sheet](const DataRow& row) {
    sheet.next_row();
    for (std::size_t column = 0; column < row.size(); ++column) {
      const auto* amount = std::get_if<Amount>(&row[column]);
      if (amount == nullptr) {
        sheet.put(column, row[column]);
      } else {  // the same decimals all down a column
        sheet.put_number(column, amount->value, amount_format(*amount, in_hundredths(amount->unit) ? 2 : 4));
      }
    }
  });
}

void lay_out_page(Worksheet& sheet, double column_width = other_column_width) {
  sheet.set_widths(0, 0, first_column_width);
  sheet.set_widths(1, 255, column_width);
  worksheet_gridlines(sheet.handle(), LXW_HIDE_ALL_GRIDLINES);
  worksheet_fit_to_pages(sheet.handle(), 1, 0);
}

void put_prose(Worksheet& sheet, std::string_view text, Look look = Look::plain) {
  sheet.put_paragraph(text, look, page_columns);
}

struct SheetColumn {
  CellStyle::Align align = CellStyle::Align::natural;
  bool has_margin = false;
};

bool holds_intervals(const DisplayTable& table, std::size_t column) {
  return std::any_of(table.rows.begin(), table.rows.end(), [column](const DataRow& row) {
    const auto* amount = std::get_if<Amount>(&cell_at(row, column));
    return amount != nullptr && amount->has_interval();
  });
}

// An interval gets a cell of its own, so that the value stays a number.
void put_table_row(Worksheet& sheet, const DataRow& row, Look look, const std::vector<SheetColumn>& columns) {
  std::size_t place = 0;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const Datum& cell = cell_at(row, column);
    const bool wraps = look == Look::column || column + 1 < columns.size();  // the last may run on to the right
    sheet.put(place++, cell, {look, columns[column].align, wraps});
    if (!columns[column].has_margin) continue;
    const std::string margin = shown_cell(cell).margin;
    sheet.put(place++, margin.empty() ? Datum() : Datum(" " + margin), {look});
  }
}

void put_table(Worksheet& sheet, const DisplayTable& table) {
  if (table.rows.empty()) return;
  std::vector<SheetColumn> columns(count_columns(table));
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (column > 0) columns[column].align = CellStyle::Align::indented;
    if (holds_numbers(table, column)) columns[column] = {CellStyle::Align::right, holds_intervals(table, column)};
  }
  if (!table.columns.empty()) {
    put_table_row(sheet, DataRow(table.columns.begin(), table.columns.end()), Look::column, columns);
    sheet.next_row();
  }
  for (std::size_t row = 0; row < table.rows.size(); ++row, sheet.next_row()) {
    put_table_row(sheet, table.rows[row], is_marked(table.marked, row) ? Look::marked : Look::plain, columns);
  }
}

void write_summary(const Report& report, const std::string& assumptions, Worksheet& sheet, Worksheet& numbers) {
  lay_out_page(sheet);
  lay_out_page(numbers);
  put_prose(sheet, report.title, Look::title);
  put_prose(sheet, report.subtitle, Look::small);
  for (const std::string& finding : report.findings) put_prose(sheet, finding);
  for (const std::string& warning : report.warnings) put_prose(sheet, warning, Look::marked);
  if (!assumptions.empty()) {
    worksheet_write_url_opt(sheet.handle(), sheet.row(), 0, assumptions.c_str(), nullptr,
                            std::string(assumptions_link).c_str(), nullptr);
    sheet.next_row();
  }
  std::vector<lxw_row_t> page_breaks{0};
  for (const Block& block : report.blocks) {
    if (where_shown(block) == Shown::terminal_only) continue;
    sheet.next_row();
    if (const auto* table = std::get_if<DisplayTable>(&block)) {
      put_prose(sheet, table->title, Look::heading);
      put_table(sheet, *table);
      put_prose(sheet, table->caption, Look::small);
      for (const std::string& line : table->to_copy) put_prose(sheet, line, Look::code);
    } else if (const auto& chart = std::get<Chart>(block); has_values(chart)) {
      if (sheet.row() + xlsx_chart_rows(chart) > page_breaks.back() + page_rows) page_breaks.push_back(sheet.row());
      add_xlsx_chart(chart, numbers, sheet);
      put_prose(sheet, chart.caption, Look::small);
    } else {
      put_prose(sheet, chart.title, Look::heading);
      put_prose(sheet, no_values_text, Look::small);
    }
  }
  sheet.next_row();
  for (const std::string& note : report.notes) put_prose(sheet, note, Look::small);
  page_breaks.push_back(0);  // ends the list
  worksheet_set_h_pagebreaks(sheet.handle(), &page_breaks[1]);
}

void put_entry(Worksheet& sheet, const SheetEntry& entry) {
  const std::string title = entry.basis.empty() ? entry.title : entry.title + " (" + entry.basis + ")";
  put_prose(sheet, title, is_assumed(entry) ? Look::marked : Look::column);
  put_prose(sheet, entry.about, Look::small);
  for (const std::string& line : entry.lines) put_prose(sheet, line, Look::code);
  put_prose(sheet, entry.table.title);
  put_table(sheet, entry.table);
  put_prose(sheet, entry.table.caption, Look::small);
  sheet.next_row();
}

// Returns the address of the assumptions, or "" if there are none.
std::string write_rules(const Report& report, Worksheet& sheet) {
  lay_out_page(sheet, 20);
  put_prose(sheet, "How this was made", Look::title);
  DisplayTable made;
  for (const auto& [caption, text] : provenance_lines(report.provenance)) made.rows.push_back({caption, text});
  for (const Fact& fact : report.facts) made.rows.push_back({fact.key, shown_cell(fact.value).value});
  put_table(sheet, made);
  sheet.next_row();
  put_prose(sheet, report.rules.title, Look::title);
  put_prose(sheet, report.rules.about);
  for (const std::string& credit : report.rules.credits) put_prose(sheet, credit, Look::small);
  std::string assumptions;
  for (const SheetSection& section : report.rules.sections) {
    sheet.next_row();
    if (section.title == assumptions_title) assumptions = fmt::format("internal:{}!A{}", sheet.name(), sheet.row() + 1);
    put_prose(sheet, section.title, Look::heading);
    for (const SheetEntry& entry : section.entries) put_entry(sheet, entry);
  }
  return assumptions;
}

}  // namespace

bool can_write_xlsx() { return true; }

void write_xlsx(const Report& report, OutputFile& file) {
  constexpr std::size_t most_cells_in_memory = 100'000;
  const TableSize size = measure_table(report.data);
  if (size.rows >= LXW_ROW_MAX || size.widths.size() > LXW_COL_MAX) {
    throw WriteError(fmt::format("cannot make the workbook: a sheet cannot hold {} rows of {} columns; use --csv",
                                 show_count(size.rows), show_count(size.widths.size())));
  }
  Workbook book(report.title, size.rows * size.widths.size() > most_cells_in_memory);
  // Programs read the first sheet, and people see the active one.
  Worksheet results(book, "Results");
  Worksheet summary(book, "Summary");
  Worksheet numbers(book, "Chart data");
  Worksheet rules(book, "Rules");
  worksheet_activate(summary.handle());
  write_results(report.data, size, results);
  const std::string assumptions = write_rules(report, rules);
  write_summary(report, assumptions, summary, numbers);
  book.save(file);
}

}  // namespace sandtable::analysis

#else

namespace sandtable::analysis {

bool can_write_xlsx() { return false; }

void write_xlsx(const Report&, OutputFile&) { throw WriteError("this sandtable was built without libxlsxwriter"); }

}  // namespace sandtable::analysis

#endif
