#include "analysis/writers/terminal_charts.hpp"

#include "analysis/writers/cells.hpp"
#include "analysis/writers/text_layout.hpp"

namespace sandtable::analysis {
namespace {

std::string chart_drawing(const Chart& chart, const TerminalStyle& style) {
  if (!has_values(chart)) return paragraph(no_values_text, style, Ink::dim, 2);
  switch (chart.kind) {
    case Chart::Kind::shares:
      return draw_shares(chart, style);
    case Chart::Kind::histogram:
      return draw_histogram(chart, style);
    case Chart::Kind::curves:
      return draw_curves(chart, style);
    case Chart::Kind::heat_map:
      return draw_heat_map(chart, style);
    case Chart::Kind::differences:
      return draw_differences(chart, style);
    case Chart::Kind::tornado:
      return draw_tornado(chart, style);
    case Chart::Kind::bars:
      break;
  }
  return draw_bars(chart, style);
}

}  // namespace

std::string draw_legend(const Chart& chart, const std::vector<std::string>& symbols, const TerminalStyle& style) {
  std::string text;
  std::string line = chart.series_title.empty() ? "" : "  " + fitted(chart.series_title, style.width - 4) + ":";
  int used = width_of(line);
  for (std::size_t series = 0; series < chart.series.size(); ++series) {
    const std::string name = fitted(chart.series[series].name, style.width - 4);
    if (used + width_of(name) + 4 > style.width) {
      text += finished_line(line);
      line.clear();
      used = 0;
    }
    line += "  " + inked(symbols[series % symbols.size()], series_ink(series), style) + " " + name;
    used += width_of(name) + 4;
  }
  return text + finished_line(line);
}

std::string terminal_text(const Chart& chart, const TerminalStyle& style) {
  return paragraph(chart.title, style, Ink::bold) + chart_drawing(chart, style) +
         paragraph(chart.caption, style, Ink::dim, 2);
}

}  // namespace sandtable::analysis
