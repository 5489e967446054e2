#include "analysis/writers/xlsx_sheet.hpp"

#if SANDTABLE_XLSX

#include <fmt/format.h>

#include <array>
#include <fstream>
#include <utility>

#include "analysis/writers/cells.hpp"
#include "analysis/writers/text_layout.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

constexpr std::string_view workbook_file = "report.xlsx";

[[noreturn]] void fail_workbook(std::string_view cause) {
  throw WriteError(fmt::format("cannot make the workbook: {}", cause));
}

void check_xlsx(lxw_error error) {
  if (error != LXW_NO_ERROR) fail_workbook(lxw_strerror(error));
}

void apply_look(lxw_format* format, Look look) {
  format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
  switch (look) {
    case Look::title:
    case Look::heading:
      format_set_bold(format);
      format_set_font_size(format, look == Look::title ? 16 : 12);
      break;
    case Look::column:
      format_set_bold(format);
      format_set_bg_color(format, 0xE8EEF3);
      format_set_bottom(format, LXW_BORDER_THIN);
      break;
    case Look::small:
      format_set_font_color(format, 0x5A636C);
      break;
    case Look::code:
      format_set_font_name(format, "Courier New");
      format_set_font_size(format, 9);
      break;
    case Look::marked:
      format_set_bg_color(format, 0xFDF3DC);
      break;
    case Look::plain:
      break;
  }
}

// In a workbook "_x0041_" stands for "A". The library writes a control character so too, which gives the last "_".
bool starts_as_escape(std::string_view text) {
  if (!text.starts_with("_x") && !text.starts_with("_X")) return false;
  const std::size_t end = text.substr(0, 7).find_first_not_of("0123456789abcdefABCDEF", 2);
  return end > 2 && end != std::string_view::npos && (text[end] == '_' || static_cast<unsigned char>(text[end]) < ' ');
}

}  // namespace

std::string number_format(Unit unit, int decimals) {
  std::string format = decimals > 0 ? "0." + repeated("0", decimals) : "0";
  if (in_hundredths(unit)) format += '%';
  return unit == Unit::change || unit == Unit::points ? fmt::format("+{0};-{0};{0}", format) : format;
}

std::string amount_format(const Amount& amount, int decimals) {
  const std::optional<std::string> bound = bound_in_place_of(amount, decimals);
  if (!bound) return number_format(amount.unit, decimals);
  return fmt::format(R"("{}{}")", *bound, amount.unit == Unit::percent ? "%" : "");
}

std::string xml_text(std::string_view text) {
  constexpr std::size_t most_bytes = 32000;
  std::string held;
  while (!text.empty() && held.size() < most_bytes) {
    const rules::Character character = rules::first_character(text);
    const bool fits_xml =
        character.valid && character.code != 0 && character.code != 0xFFFE && character.code != 0xFFFF;
    rules::append_character(held, fits_xml ? character.code : U'\uFFFD');
    text.remove_prefix(character.bytes);
  }
  return held;
}

std::string cell_text(std::string_view text) {
  std::string escaped;
  for (; !text.empty(); text.remove_prefix(1)) escaped += starts_as_escape(text) ? "_x005F_" : text.substr(0, 1);
  return xml_text(escaped);
}

Workbook::Workbook(const std::string& title, bool streamed) {
  std::string folder = folder_.path().string();
  lxw_workbook_options options{};
  options.constant_memory = streamed ? LXW_TRUE : LXW_FALSE;
  options.tmpdir = folder.data();
  handle_ = workbook_new_opt((folder_.path() / workbook_file).string().c_str(), &options);
  if (handle_ == nullptr) throw std::bad_alloc();

  std::string name = xml_text(rules::printable(title));
  lxw_doc_properties properties{};
  properties.title = name.data();
  properties.created = 946684800;  // the year 2000 and not today, so that equal runs give equal bytes
  workbook_set_properties(handle_, &properties);
}

Workbook::~Workbook() {
  if (handle_ != nullptr) lxw_workbook_free(handle_);
}

lxw_format* Workbook::format(const CellStyle& style, const std::string& numbers) {
  lxw_format*& format = formats_[{style.look, style.align, style.wraps, numbers}];
  if (format != nullptr) return format;
  format = workbook_add_format(handle_);
  apply_look(format, style.look);
  if (style.align == CellStyle::Align::right) format_set_align(format, LXW_ALIGN_RIGHT);
  if (style.align == CellStyle::Align::indented) format_set_indent(format, 1);
  if (!numbers.empty()) format_set_num_format(format, numbers.c_str());
  if (style.wraps) format_set_text_wrap(format);
  return format;
}

void Workbook::save(OutputFile& file) {
  check_xlsx(workbook_close(std::exchange(handle_, nullptr)));
  std::ifstream made(folder_.path() / workbook_file, std::ios::binary);
  std::array<char, 16384> buffer{};
  while (made.read(buffer.data(), buffer.size()).gcount() > 0) {
    file.write({buffer.data(), static_cast<std::size_t>(made.gcount())});
  }
  if (!made.eof()) fail_workbook("its temporary file cannot be read");
}

Worksheet::Worksheet(Workbook& book, std::string name)
    : book_(&book), name_(std::move(name)), handle_(workbook_add_worksheet(book.handle(), name_.c_str())) {
  if (handle_ == nullptr) fail_workbook("a sheet cannot be added");
}

void Worksheet::set_widths(std::size_t first, std::size_t last, double characters) {
  widths_.resize(std::max(widths_.size(), last + 1), LXW_DEF_COL_WIDTH);
  for (std::size_t column = first; column <= last; ++column) widths_[column] = characters;
  worksheet_set_column(handle_, static_cast<lxw_col_t>(first), static_cast<lxw_col_t>(last), characters, nullptr);
}

void Worksheet::next_row(lxw_row_t rows) {
  row_ += rows;
  row_height_ = 0;
}

void Worksheet::put(std::size_t column, const Datum& datum, const CellStyle& style) {
  const auto at = static_cast<lxw_col_t>(column);
  if (const auto* text = std::get_if<std::string>(&datum)) {
    if (style.wraps) make_room(*text, style.look, column, 1);
    // The text format keeps "1-35" from becoming a date when it is edited; long text would show as ### in it.
    lxw_format* format = book_->format(style, text->size() < 255 ? "@" : "");
    check_xlsx(worksheet_write_string(handle_, row_, at, cell_text(*text).c_str(), format));
  } else if (const auto* amount = std::get_if<Amount>(&datum)) {
    const Amount figure{.value = amount->value, .unit = amount->unit};  // its margin stands beside it
    put_number(column, amount->value, amount_format(figure, shown_decimals(*amount)), style);
  } else {
    put_number(column, number_in(datum).value_or(no_value), "", style);
  }
}

void Worksheet::put_number(std::size_t column, double number, const std::string& format, const CellStyle& style) {
  const auto at = static_cast<lxw_col_t>(column);
  if (std::isfinite(number)) {  // a NaN would corrupt the file
    check_xlsx(worksheet_write_number(handle_, row_, at, number, book_->format(style, format)));
  } else if (style.look != Look::plain) {
    check_xlsx(worksheet_write_blank(handle_, row_, at, book_->format(style)));
  }
}

// Rows do not always grow by themselves to hold wrapped text.
void Worksheet::make_room(std::string_view text, Look look, std::size_t first_column, std::size_t columns) {
  constexpr double tallest_row = 409;
  double width = 0;
  for (std::size_t column = first_column; column < first_column + columns; ++column) {
    width += column < widths_.size() ? widths_[column] : LXW_DEF_COL_WIDTH;
  }
  const double size = look == Look::title ? 1.5 : 1;
  const auto lines = static_cast<double>(wrapped(text, static_cast<int>(width / size)).size());
  const double height = std::min(lines * size * LXW_DEF_ROW_HEIGHT, tallest_row);
  if (height <= std::max(row_height_, LXW_DEF_ROW_HEIGHT)) return;
  row_height_ = height;
  worksheet_set_row(handle_, row_, height, nullptr);
}

void Worksheet::put_paragraph(std::string_view text, Look look, std::size_t columns) {
  if (text.empty()) return;
  make_room(text, look, 0, columns);
  check_xlsx(worksheet_merge_range(handle_, row_, 0, row_, static_cast<lxw_col_t>(columns - 1),
                                   cell_text(rules::printable(text)).c_str(),
                                   book_->format({.look = look, .wraps = true})));
  next_row();
}

}  // namespace sandtable::analysis

#endif
