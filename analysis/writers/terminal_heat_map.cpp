// A heat map as a grid of shaded numbers. Columns whose names will not fit are numbered, and a grid that is still too
// large shows evenly spaced rows and columns.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/writers/cells.hpp"
#include "analysis/writers/chart_axes.hpp"
#include "analysis/writers/terminal_charts.hpp"
#include "analysis/writers/text_layout.hpp"

namespace sandtable::analysis {
namespace {

constexpr std::size_t most_heat_rows = 21;
constexpr int widest_heat_label = 24, narrowest_heat_label = 8;
constexpr std::array<std::string_view, 5> heat_shades{"·", "░", "▒", "▓", "█"};

class HeatGrid {
 public:
  HeatGrid(const Chart& chart, const TerminalStyle& style)
      : chart_(chart), style_(style), extent_(extent_of(chart)), scale_(in_hundredths(unit_of(chart)) ? 100 : 1) {
    const double span = (extent_.high - extent_.low) * scale_;
    decimals_ = span > 0 ? std::clamp(1 - static_cast<int>(std::floor(std::log10(span))), 0, 4) : 1;
    if (has_numbered_axes(chart)) contour_ = chart.reference;
    rows_ = evenly_picked(chart.series.size(), most_heat_rows);
    margin_ = width_of(fitted(chart.series_title, 14));
    for (const std::size_t row : rows_)
      margin_ = std::max(margin_, width_of(fitted(chart.series[row].name, widest_heat_label)));
    cell_width_ = std::max({width_of(number(extent_.low)), width_of(number(extent_.high)), 2}) + 1;
    for (const ChartSeries& series : chart.series) {
      for (const Amount& amount : series.values) cell_width_ = std::max(cell_width_, width_of(number(amount)));
    }
    const int fair_width = (style.width - margin_ - 3) / static_cast<int>(chart.labels.size()) - 2;
    const int widest = std::clamp(fair_width, narrowest_heat_label, widest_heat_label);
    int named_width = cell_width_;
    for (const std::string& label : chart.labels) named_width = std::max(named_width, width_of(fitted(label, widest)));
    numbers_columns_ = named_width > fair_width && cell_width_ <= fair_width && !has_numbered_axes(chart);
    cell_width_ = numbers_columns_ ? fair_width : named_width;
    const int most_columns = (style.width - margin_ - 3) / (cell_width_ + 2);
    columns_ = evenly_picked(chart.labels.size(), static_cast<std::size_t>(std::max(most_columns, 2)));
  }

  [[nodiscard]] std::string text() const {
    std::string result = paragraph(chart_.series_title, style_, Ink::dim, 2);
    for (std::size_t row = rows_.size(); row-- > 0;) {
      const std::vector<std::string> name = wrapped(chart_.series[rows_[row]].name, margin_);
      std::string line = "  " + right_aligned(name.front(), margin_) + " ";
      for (std::size_t column = 0; column < columns_.size(); ++column) line += " " + cell_text(row, column);
      result += finished_line(line);
      for (std::size_t more = 1; more < name.size(); ++more)
        result += finished_line("  " + right_aligned(name[more], margin_));
    }
    return result + column_labels() + paragraph(label_title(), style_, Ink::dim, margin_ + 4) +
           paragraph(key(), style_, Ink::dim, 2);
  }

 private:
  // Names are wrapped, since two that were cut short might read the same.
  [[nodiscard]] std::string column_labels() const {
    std::vector<std::string> lines;
    int start = margin_ + 4;
    for (const std::size_t column : columns_) {
      const std::vector<std::string> parts =
          wrapped(numbers_columns_ ? std::to_string(column + 1) : chart_.labels[column], cell_width_);
      lines.resize(std::max(lines.size(), parts.size()));
      for (std::size_t line = 0; line < parts.size(); ++line) {
        lines[line] = left_aligned(lines[line], start) + right_aligned(parts[line], cell_width_);
      }
      start += cell_width_ + 2;
    }
    std::string result;
    for (const std::string& line : lines) result += finished_line(line);
    return result;
  }

  [[nodiscard]] std::string label_title() const {
    std::string title = chart_.label_title;
    for (std::size_t column = 0; numbers_columns_ && column < chart_.labels.size(); ++column)
      title += fmt::format("{} ({}) {}", column == 0 ? ":" : ",", column + 1, chart_.labels[column]);
    return title;
  }

  [[nodiscard]] std::string number(const Amount& amount) const {
    return bound_in_place_of(amount, decimals_).value_or(fmt::format("{:.{}f}", amount.value * scale_, decimals_));
  }

  // An end of the scale.
  [[nodiscard]] std::string number(double value) const { return number({.value = value, .unit = unit_of(chart_)}); }

  [[nodiscard]] double value_at(std::size_t row, std::size_t column) const {
    if (row >= rows_.size() || column >= columns_.size()) return no_value;
    return amount_at(chart_.series[rows_[row]], columns_[column]).value;
  }

  // Whether the reference lies between this cell and a neighbour, and nearer to this one.
  [[nodiscard]] bool on_contour(std::size_t row, std::size_t column) const {
    const double reference = contour_.value_or(no_value);
    const double here = value_at(row, column) - reference;
    const std::array neighbours{value_at(row - 1, column), value_at(row + 1, column), value_at(row, column - 1),
                                value_at(row, column + 1)};
    return std::any_of(neighbours.begin(), neighbours.end(), [&](double neighbour) {
      return here * (neighbour - reference) <= 0 && std::abs(here) <= std::abs(neighbour - reference);
    });
  }

  [[nodiscard]] std::string cell_text(std::size_t row, std::size_t column) const {
    const double value = value_at(row, column);
    if (!std::isfinite(value)) return right_aligned("n/a", cell_width_) + " ";
    const auto level =
        std::min(static_cast<std::size_t>(extent_.fraction(value) * heat_shades.size()), heat_shades.size() - 1);
    const std::string digits = number(amount_at(chart_.series[rows_[row]], columns_[column]));
    const Ink ink = value < chart_.reference.value_or(value) ? Ink::orange : Ink::blue;
    const std::string shade = inked(repeated(heat_shades.at(level), cell_width_ - width_of(digits)), ink, style_);
    return shade + (on_contour(row, column) ? inked(digits + "*", Ink::bold, style_) : digits + " ");
  }

  [[nodiscard]] std::string key() const {
    const std::string_view unit = unit_of(chart_) == Unit::percent ? "%" : "";
    std::string result = fmt::format("{0}{2} ·░▒▓█ {1}{2}", number(extent_.low), number(extent_.high), unit);
    if (contour_ && extent_.low <= *contour_ && *contour_ <= extent_.high) {
      result += fmt::format("   * nearest to {}", show_on_scale(chart_, *contour_));
    }
    if (rows_.size() < chart_.series.size() || columns_.size() < chart_.labels.size()) {
      result += fmt::format("   {} x {} of {} x {} points", columns_.size(), rows_.size(), chart_.labels.size(),
                            chart_.series.size());
    }
    return result;
  }

  const Chart& chart_;
  const TerminalStyle& style_;
  Extent extent_;
  double scale_;
  std::optional<double> contour_;
  int decimals_ = 0, margin_ = 0, cell_width_ = 0;
  bool numbers_columns_ = false;
  std::vector<std::size_t> rows_, columns_;
};

}  // namespace

std::string draw_heat_map(const Chart& chart, const TerminalStyle& style) { return HeatGrid(chart, style).text(); }

}  // namespace sandtable::analysis
