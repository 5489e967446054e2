// The charts that give each label a line: its name, a drawing, then its numbers.
#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/writers/cells.hpp"
#include "analysis/writers/terminal_charts.hpp"
#include "analysis/writers/text_layout.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

struct BarLine {
  std::string label;
  std::vector<Amount> amounts;
  Ink ink = Ink::blue;
};

// Lines up the labels and the numbers, and gives the drawing what is left.
class BarLayout {
 public:
  BarLayout(const std::vector<BarLine>& lines, const TerminalStyle& style) {
    for (const BarLine& line : lines) {
      label_width_ = std::max(label_width_, width_of(rules::printable(line.label)));
      number_widths_.resize(std::max(number_widths_.size(), line.amounts.size()));
      for (std::size_t index = 0; index < line.amounts.size(); ++index) {
        auto& [value, margin] = number_widths_[index];
        value = std::max(value, width_of(show_figure(line.amounts[index])));
        margin = std::max(margin, width_of(show_margin(line.amounts[index])));
      }
    }
    int left = style.width - 4;
    for (const auto& [value, margin] : number_widths_) left -= 2 + value + (margin > 0 ? margin + 1 : 0);
    label_width_ = std::min(label_width_, std::max(8, left - narrowest_drawing));
    room_ = std::clamp(left - label_width_, 3, widest_drawing);
  }

  [[nodiscard]] int room() const { return room_; }

  // The drawing takes exactly room() columns. A long label goes on below.
  [[nodiscard]] std::string text(const BarLine& line, const std::string& drawing) const {
    const std::vector<std::string> label = wrapped(line.label, label_width_);
    std::string first = "  " + left_aligned(label.front(), label_width_) + "  " + drawing;
    for (std::size_t index = 0; index < line.amounts.size(); ++index) {
      const auto& [value, margin] = number_widths_[index];
      first += "  " + right_aligned(show_figure(line.amounts[index]), value);
      if (margin > 0) first += " " + left_aligned(show_margin(line.amounts[index]), margin);
    }
    std::string result = finished_line(first);
    for (std::size_t more = 1; more < label.size(); ++more) result += finished_line("  " + label[more]);
    return result;
  }

 private:
  static constexpr int narrowest_drawing = 17, widest_drawing = 48;
  int label_width_ = 0, room_ = 0;
  std::vector<std::array<int, 2>> number_widths_;
};

int nearest_int(double number) { return static_cast<int>(std::lround(number)); }

// From zero, to an eighth of a column on the right and to a whole one on the left.
std::string bar_drawing(double value, const Extent& extent, int room) {
  constexpr std::array<std::string_view, 8> eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  if (!std::isfinite(value) || value == 0) return repeated(" ", room);
  const int zero = nearest_int(extent.fraction(0) * room);
  const int end = nearest_int(extent.fraction(value) * room * 8);
  if (value < 0) return left_aligned(right_aligned(repeated("█", zero - end / 8), zero), room);
  const int length = std::max(end - zero * 8, zero < room ? 1 : 0);
  const std::string bar = repeated("█", length / 8).append(eighths.at(static_cast<std::size_t>(length % 8)));
  return left_aligned(repeated(" ", zero) + bar, room);
}

std::vector<BarLine> line_for_each_amount(const Chart& chart) {
  std::vector<BarLine> lines;
  for (std::size_t label = 0; label < chart.labels.size(); ++label) {
    for (std::size_t series = 0; series < chart.series.size(); ++series) {
      const std::string name = chart.series.size() > 1 ? ", " + chart.series[series].name : "";
      lines.push_back({chart.labels[label] + name,
                       {amount_at(chart.series[series], label)},
                       is_faded(chart, label) ? Ink::dim : series_ink(series)});
    }
  }
  return lines;
}

// What the lines' labels are, in the order that they are written, unless the title has said it.
std::string label_heading(const Chart& chart, const TerminalStyle& style) {
  if (chart.series.size() > 1 && !chart.series_title.empty()) {
    return paragraph(chart.label_title + ", " + chart.series_title, style, Ink::dim, 2);
  }
  if (chart.title.ends_with(chart.label_title)) return "";
  return paragraph(chart.label_title, style, Ink::dim, 2);
}

std::string interval_drawing(const Amount& amount, bool faded, const Extent& extent, int room) {
  std::vector<std::string_view> cells(static_cast<std::size_t>(room), " ");
  const auto place = [&](double value) {
    return static_cast<std::size_t>(nearest_int(extent.fraction(value) * (room - 1)));
  };
  cells[place(0)] = "│";
  if (amount.has_interval()) {
    for (std::size_t at = place(amount.low); at <= place(amount.high); ++at) cells[at] = at == place(0) ? "┼" : "─";
  }
  if (amount.has_value()) cells[place(amount.value)] = faded ? "○" : "●";
  std::string drawing;
  for (const std::string_view cell : cells) drawing += cell;
  return drawing;
}

// One wing of a tornado, from the centre outwards. The shorter bar lies on top of the longer.
std::vector<std::string> wing_cells(const std::vector<double>& reaches, const std::vector<std::string>& symbols,
                                    int room) {
  std::vector<std::string> cells;
  for (int cell = 0; cell < room; ++cell) {
    std::size_t top = reaches.size();
    for (std::size_t series = 0; series < reaches.size(); ++series) {
      if (reaches[series] * room >= cell + 0.5 && (top == reaches.size() || reaches[series] < reaches[top])) {
        top = series;
      }
    }
    cells.push_back(top < reaches.size() ? symbols[top % symbols.size()] : " ");
  }
  return cells;
}

}  // namespace

std::string draw_bars(const Chart& chart, const TerminalStyle& style) {
  const std::vector<BarLine> lines = line_for_each_amount(chart);
  const BarLayout layout(lines, style);
  Extent extent = extent_of(chart);
  extent.include(0);
  std::string text = label_heading(chart, style);
  for (const BarLine& line : lines) {
    text += layout.text(line, inked(bar_drawing(line.amounts.front().value, extent, layout.room()), line.ink, style));
  }
  return text;
}

std::string draw_shares(const Chart& chart, const TerminalStyle& style) {
  const std::vector<std::string> fills{"█", "░", "▓", "▒", "#", "=", "+", ":"};
  std::vector<BarLine> lines;
  Extent whole{0, 1};
  for (std::size_t label = 0; label < chart.labels.size(); ++label) {
    lines.push_back({.label = chart.labels[label]});
    double total = 0;
    for (const ChartSeries& series : chart.series) total += std::fmax(amount_at(series, label).value, 0);
    whole.include(total);
  }
  const BarLayout layout(lines, style);
  std::string text;
  for (std::size_t label = 0; label < lines.size(); ++label) {
    std::string drawing;
    double total = 0;
    for (std::size_t series = 0; series < chart.series.size(); ++series) {
      const int start = nearest_int(whole.fraction(total) * layout.room());
      total += std::fmax(amount_at(chart.series[series], label).value, 0);
      const int length = nearest_int(whole.fraction(total) * layout.room()) - start;
      drawing += inked(repeated(fills[series % fills.size()], length), series_ink(series), style);
    }
    text += layout.text(lines[label], drawing);
  }
  return text + draw_legend(chart, fills, style);
}

std::string draw_differences(const Chart& chart, const TerminalStyle& style) {
  const std::vector<BarLine> lines = line_for_each_amount(chart);
  const BarLayout layout(lines, style);
  Extent extent = extent_with_intervals(chart);
  extent.include(0);
  std::string text;
  for (const BarLine& line : lines) {
    const std::string drawing = interval_drawing(line.amounts.front(), line.ink == Ink::dim, extent, layout.room());
    text += layout.text(line, inked(drawing, line.ink, style));
  }
  return text;
}

std::string draw_tornado(const Chart& chart, const TerminalStyle& style) {
  const std::vector<std::string> fills{"░", "█"};
  const std::vector<std::string> symbols{inked(fills[0], series_ink(0), style), inked(fills[1], series_ink(1), style)};
  const double centre = chart.reference.value_or(0);
  std::vector<BarLine> lines;
  for (std::size_t label = 0; label < chart.labels.size(); ++label) {
    BarLine& line = lines.emplace_back(BarLine{.label = chart.labels[label]});
    for (const ChartSeries& series : chart.series) line.amounts.push_back(amount_at(series, label));
  }
  const BarLayout layout(lines, style);
  Extent extent = extent_of(chart);
  extent.include(centre);
  const int left_room = nearest_int(extent.fraction(centre) * (layout.room() - 1));
  std::string text;
  for (const BarLine& line : lines) {
    std::vector<double> leftwards;
    std::vector<double> rightwards;
    for (const Amount& amount : line.amounts) {
      leftwards.push_back(amount.value < centre ? (centre - amount.value) / (centre - extent.low) : 0);
      rightwards.push_back(amount.value > centre ? (amount.value - centre) / (extent.high - centre) : 0);
    }
    std::string drawing = "│";
    for (const std::string& cell : wing_cells(leftwards, symbols, left_room)) drawing.insert(0, cell);
    for (const std::string& cell : wing_cells(rightwards, symbols, layout.room() - 1 - left_room)) drawing += cell;
    text += layout.text(line, drawing);
  }
  return text + draw_legend(chart, fills, style);
}

}  // namespace sandtable::analysis
