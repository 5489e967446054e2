// A thin layer over libxlsxwriter. Sheets are written from the top down, so that a long one need not stay in memory.
#pragma once

#if SANDTABLE_XLSX

#include <xlsxwriter.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "analysis/writers/output_file.hpp"
#include "analysis/writers/report.hpp"
#include "analysis/writers/scratch.hpp"

namespace sandtable::analysis {

enum class Look : std::uint8_t { plain, title, heading, column, small, code, marked };

struct CellStyle {
  enum class Align : std::uint8_t { natural, right, indented };
  Look look = Look::plain;
  Align align = Align::natural;
  bool wraps = false;
};

// A spreadsheet's number format, such as "0.0%".
std::string number_format(Unit unit, int decimals);

// The same for one cell, but it reads "<0.1%" or ">99.9%" where it would wrongly read 0.0% or 100.0%.
std::string amount_format(const Amount& amount, int decimals);

class Workbook {
 public:
  // A streamed workbook keeps one row in memory, at the price of charts that are blank in a file preview.
  Workbook(const std::string& title, bool streamed);
  Workbook(const Workbook&) = delete;
  Workbook& operator=(const Workbook&) = delete;
  ~Workbook();

  [[nodiscard]] lxw_workbook* handle() const { return handle_; }
  lxw_format* format(const CellStyle& style, const std::string& numbers = "");

  // Ends the workbook.
  void save(OutputFile& file);

 private:
  ScratchFolder folder_;  // the library writes only to a file that it opens itself
  lxw_workbook* handle_ = nullptr;
  std::map<std::tuple<Look, CellStyle::Align, bool, std::string>, lxw_format*> formats_;
};

class Worksheet {
 public:
  Worksheet(Workbook& book, std::string name);

  [[nodiscard]] Workbook& book() const { return *book_; }
  [[nodiscard]] lxw_worksheet* handle() const { return handle_; }
  [[nodiscard]] const char* name() const { return name_.c_str(); }
  [[nodiscard]] lxw_row_t row() const { return row_; }

  void set_widths(std::size_t first, std::size_t last, double characters);
  void next_row(lxw_row_t rows = 1);

  // In the current row. An Amount's value is shown to the digits that its interval supports.
  void put(std::size_t column, const Datum& datum, const CellStyle& style = {});
  void put_number(std::size_t column, double number, const std::string& format, const CellStyle& style = {});

  // A row of text across the first columns, tall enough to hold it. Nothing for no text.
  void put_paragraph(std::string_view text, Look look, std::size_t columns);

 private:
  void make_room(std::string_view text, Look look, std::size_t first_column, std::size_t columns);

  Workbook* book_;
  std::string name_;
  lxw_worksheet* handle_;
  std::vector<double> widths_;
  lxw_row_t row_ = 0;
  double row_height_ = 0;
};

// Valid UTF-8 that XML can hold, and no longer than a cell can.
std::string xml_text(std::string_view text);

// The same, with whatever a cell would take for an escape guarded.
std::string cell_text(std::string_view text);

}  // namespace sandtable::analysis

#endif
