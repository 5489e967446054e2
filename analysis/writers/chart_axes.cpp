#include "analysis/writers/chart_axes.hpp"

#include <algorithm>

#include "analysis/writers/cells.hpp"
#include "rules/text/numbers.hpp"

namespace sandtable::analysis {
namespace {

std::string under_axis(const std::string& axis, const std::string& name) {
  return axis.empty() ? name : axis + "=" + name;
}

DisplayTable numbers_of_heat_map(const Chart& chart) {
  DisplayTable table{.columns = {chart.series_title}};
  for (const std::string& label : chart.labels) table.columns.push_back(under_axis(chart.label_title, label));
  for (std::size_t series = chart.series.size(); series-- > 0;) {
    DataRow& row = table.rows.emplace_back(1, chart.series[series].name);
    for (std::size_t label = 0; label < chart.labels.size(); ++label) {
      row.emplace_back(amount_at(chart.series[series], label));
    }
  }
  return table;
}

}  // namespace

std::string series_heading(const Chart& chart, std::size_t series) {
  const std::string& name = chart.series[series].name;
  return name.empty() ? chart.value_title : under_axis(chart.series_title, name);
}

bool has_numbered_axes(const Chart& chart) {
  const auto is_number = [](const std::string& name) { return rules::parse_number(name).has_value(); };
  return std::ranges::all_of(chart.labels, is_number) &&
         std::ranges::all_of(chart.series, is_number, &ChartSeries::name);
}

DisplayTable numbers_of(const Chart& chart) {
  if (chart.kind == Chart::Kind::heat_map) return numbers_of_heat_map(chart);
  DisplayTable table{.columns = {chart.label_title}};
  for (std::size_t series = 0; series < chart.series.size(); ++series) {
    table.columns.push_back(series_heading(chart, series));
  }
  for (std::size_t label = 0; label < chart.labels.size(); ++label) {
    DataRow& row = table.rows.emplace_back(1, chart.labels[label]);
    for (const ChartSeries& series : chart.series) row.emplace_back(amount_at(series, label));
  }
  return table;
}

}  // namespace sandtable::analysis
