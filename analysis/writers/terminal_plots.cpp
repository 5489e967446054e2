// The charts that have two axes: curves, and histograms with too many bins to give each a line.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "analysis/writers/cells.hpp"
#include "analysis/writers/terminal_charts.hpp"
#include "analysis/writers/text_layout.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

struct PlotPoint {
  double x = 0, y = 0;  // from 0 to 1, from the bottom left
};

// Lines are drawn in Braille dots, two across and four down in each character.
class DotCanvas {
 public:
  DotCanvas(int columns, int rows) : columns_(columns), rows_(rows), cells_(index(0, rows)) {}

  void line(PlotPoint from, PlotPoint to, Ink ink) {
    constexpr std::array<unsigned, 8> dots{0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
    const double length = std::max(std::abs(to.x - from.x) * columns_ * 2, std::abs(to.y - from.y) * rows_ * 4);
    const int steps = static_cast<int>(length) + 1;
    for (int step = 0; step <= steps; ++step) {
      const double along = static_cast<double>(step) / steps;
      const int x = dot_column(std::lerp(from.x, to.x, along));
      const int y = dot_row(std::lerp(from.y, to.y, along));
      Cell& cell = cells_[index(x / 2, y / 4)];
      cell.dots |= dots.at(static_cast<std::size_t>(y % 4) * 2 + static_cast<std::size_t>(x % 2));
      if (cell.symbol.empty()) cell.ink = ink;
    }
  }

  void mark(PlotPoint point, const std::string& symbol, Ink ink) {
    cells_[index(column_of(point.x), row_of(point.y))] = {0, symbol, ink};
  }

  void whisker(double x, double low, double high, Ink ink) {
    if ((high - low) * (rows_ - 1) < 1) return;  // rounding alone could make it reach another row
    for (int row = row_of(high); row <= row_of(low); ++row) {
      Cell& cell = cells_[index(column_of(x), row)];
      if (cell.symbol.empty()) cell = {0, "┊", ink};
    }
  }

  [[nodiscard]] int column_of(double x) const { return dot_column(x) / 2; }
  [[nodiscard]] int row_of(double y) const { return dot_row(y) / 4; }

  [[nodiscard]] std::string row_text(int row, std::string_view background, const TerminalStyle& style) const {
    constexpr char32_t blank_braille = 0x2800;
    std::string text;
    for (int column = 0; column < columns_; ++column) {
      const Cell& cell = cells_[index(column, row)];
      std::string symbol = cell.symbol;
      if (symbol.empty() && cell.dots != 0) rules::append_character(symbol, blank_braille + cell.dots);
      text += symbol.empty() ? inked(background, Ink::dim, style) : inked(symbol, cell.ink, style);
    }
    return text;
  }

 private:
  struct Cell {
    unsigned dots = 0;
    std::string symbol;
    Ink ink = Ink::plain;
  };

  [[nodiscard]] std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns_) + static_cast<std::size_t>(column);
  }
  [[nodiscard]] int dot_column(double x) const { return static_cast<int>(std::lround(x * (columns_ * 2 - 1))); }
  // The ends of the scale lie in the middle of the first and last rows, beside their labels.
  [[nodiscard]] int dot_row(double y) const { return static_cast<int>((1 - y) * (rows_ - 1) * 4 + 2); }

  int columns_, rows_;
  std::vector<Cell> cells_;
};

struct RoundScale {
  Extent extent;
  double step = 1;
  int steps = 1;
};

// Widens the extent to at most six steps of 1, 2 or 5 times a power of ten.
RoundScale round_scale(Extent extent) {
  const double size = std::max(std::abs(extent.low), std::abs(extent.high));
  const double span = extent.high - extent.low > size * 1e-9 ? extent.high - extent.low : std::max(size, 1.0);
  const double power = std::pow(10, std::floor(std::log10(span / 6)));
  RoundScale scale;
  for (const double multiple : {1, 2, 5, 10, 20}) {
    const double step = power * multiple;
    const double first = std::floor(extent.low / step + 1e-9);
    const double last = std::max(std::ceil(extent.high / step - 1e-9), first + 1);
    scale = {{first * step, last * step}, step, static_cast<int>(last - first)};
    if (scale.steps <= 6) break;
  }
  return scale;
}

// All the ticks of an axis have the decimals of its step.
std::string tick_text(double value, double step, Unit unit) {
  const double scale = in_hundredths(unit) ? 100 : 1;
  const int decimals = std::clamp(-static_cast<int>(std::floor(std::log10(step * scale) + 1e-9)), 0, 10);
  return fmt::format("{:.{}f}{}", std::abs(value) < step / 2 ? 0 : value * scale, decimals,
                     unit == Unit::percent ? "%" : "");
}

// As many of the labels as fit under their columns, from left to right.
std::string axis_text(std::vector<std::pair<int, std::string>> labels, int margin, int room, const Chart& chart,
                      const TerminalStyle& style) {
  std::stable_sort(labels.begin(), labels.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<bool> ticks(static_cast<std::size_t>(room));
  std::string line;
  for (const auto& [column, label] : labels) {
    const std::string text = fitted(label, 16);
    const int start = std::clamp(margin + 1 + column - (width_of(text) - 1) / 2, 0, style.width - width_of(text));
    if (!line.empty() && start < width_of(line) + 2) continue;
    line += repeated(" ", start - width_of(line)).append(text);
    ticks[static_cast<std::size_t>(column)] = true;
  }
  std::string axis = repeated(" ", margin) + "└";
  for (const bool tick : ticks) axis += tick ? "┬" : "─";
  const std::string title = fitted(chart.label_title, room);
  return finished_line(inked(axis, Ink::dim, style)) + finished_line(line) +
         paragraph(title, style, Ink::dim, margin + (room - width_of(title)) / 2);
}

std::vector<double> label_places(const Chart& chart) {
  std::vector<double> places = chart.positions;
  if (!has_positions(chart)) {
    places.resize(chart.labels.size());
    std::iota(places.begin(), places.end(), 0.0);
  }
  Extent extent{places.front(), places.front()};
  for (const double place : places) extent.include(place);
  for (double& place : places) place = extent.fraction(place);
  return places;
}

void plot_series(DotCanvas& canvas, const ChartSeries& series, const std::vector<double>& places, const Extent& extent,
                 const std::string& symbol, Ink ink) {
  constexpr std::size_t most_symbols = 24;
  std::vector<std::size_t> order(places.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return places[a] < places[b]; });
  const std::size_t stride = places.size() <= most_symbols ? 1 : places.size() / 8;
  std::optional<PlotPoint> previous;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const Amount amount = amount_at(series, order[rank]);
    if (!amount.has_value()) {
      previous.reset();
      continue;
    }
    const PlotPoint point{places[order[rank]], extent.fraction(amount.value)};
    canvas.line(previous.value_or(point), point, ink);
    if (rank % stride == 0) {
      if (amount.has_interval())
        canvas.whisker(point.x, extent.fraction(amount.low), extent.fraction(amount.high), ink);
      canvas.mark(point, symbol, ink);
    }
    previous = point;
  }
}

}  // namespace

std::string draw_curves(const Chart& chart, const TerminalStyle& style) {
  const std::vector<std::string> symbols{"●", "○", "■", "□", "▲", "△", "◆", "◇"};
  Extent extent = extent_with_intervals(chart);  // so that noise does not fill the chart
  if (chart.reference) extent.include(*chart.reference);
  const RoundScale scale = round_scale(extent);
  const int rows_per_step = std::max(2, 10 / scale.steps);
  const int rows = scale.steps * rows_per_step + 1;
  std::vector<std::string> ticks(static_cast<std::size_t>(rows));
  int margin = 0;
  for (int step = 0; step <= scale.steps; ++step) {
    std::string& tick = ticks[static_cast<std::size_t>(step) * static_cast<std::size_t>(rows_per_step)];
    tick = tick_text(scale.extent.high - step * scale.step, scale.step, unit_of(chart));
    margin = std::max(margin, width_of(tick) + 3);
  }
  const int room = std::max(style.width - margin - 4, 8);
  DotCanvas canvas(room, rows);
  const std::vector<double> places = label_places(chart);
  for (std::size_t series = 0; series < chart.series.size(); ++series) {
    plot_series(canvas, chart.series[series], places, scale.extent, symbols[series % symbols.size()],
                series_ink(series));
  }
  const int reference_row = chart.reference ? canvas.row_of(scale.extent.fraction(*chart.reference)) : -1;
  std::string text;
  for (int row = 0; row < rows; ++row) {
    const std::string& tick = ticks[static_cast<std::size_t>(row)];
    text += finished_line(right_aligned(tick + " ", margin) + inked(tick.empty() ? "│" : "┤", Ink::dim, style) +
                          canvas.row_text(row, row == reference_row ? "╌" : " ", style));
  }
  std::vector<std::pair<int, std::string>> labels;
  for (std::size_t label = 0; label < places.size(); ++label) {
    labels.emplace_back(canvas.column_of(places[label]), chart.labels[label]);
  }
  text += axis_text(std::move(labels), margin, room, chart, style);
  return chart.series.size() > 1 || !chart.series_title.empty() ? text + draw_legend(chart, symbols, style) : text;
}

std::string draw_histogram(const Chart& chart, const TerminalStyle& style) {
  constexpr std::size_t most_lines = 14;
  constexpr int rows = 7;
  constexpr int margin = 10;
  constexpr std::array<std::string_view, 9> eighths{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const std::size_t count = chart.labels.size();
  if (count <= most_lines) return draw_bars(chart, style);

  const auto room = static_cast<std::size_t>(std::max(style.width - margin - 2, 8));
  const std::size_t joined = (count + room - 1) / room;
  std::vector<double> bins((count + joined - 1) / joined);
  for (std::size_t label = 0; label < count; ++label) {
    bins[label / joined] += std::fmax(amount_at(chart.series.front(), label).value, 0);
  }
  const int bin_width = static_cast<int>(room / bins.size());
  const double tallest = *std::max_element(bins.begin(), bins.end());
  std::string text;
  for (int row = rows - 1; row >= 0; --row) {
    std::string line;
    for (const double bin : bins) {
      const int height = bin > 0 ? std::max(1, static_cast<int>(std::lround(bin / tallest * rows * 8))) : 0;
      line += repeated(eighths.at(static_cast<std::size_t>(std::clamp(height - row * 8, 0, 8))), bin_width);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    const std::string tick = row == rows - 1 ? fitted(show_on_scale(chart, tallest), margin - 1) + " " : "";
    text += finished_line(right_aligned(tick, margin) + inked("│", Ink::dim, style) + inked(line, Ink::blue, style));
  }
  std::vector<std::pair<int, std::string>> labels;
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    labels.emplace_back(static_cast<int>(bin) * bin_width + (bin_width - 1) / 2, chart.labels[bin * joined]);
  }
  text += axis_text(std::move(labels), margin, static_cast<int>(bins.size()) * bin_width, chart, style);
  return joined == 1 ? text : text + paragraph(fmt::format("Each bar joins {} bins.", joined), style, Ink::dim, 2);
}

}  // namespace sandtable::analysis
