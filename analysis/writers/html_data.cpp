#include "analysis/writers/html_data.hpp"

#include <fmt/format.h>

#include <numeric>

#include "analysis/writers/cells.hpp"
#include "analysis/writers/chart_axes.hpp"
#include "analysis/writers/json.hpp"
#include "rules/text/json.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

std::string_view kind_name(Chart::Kind kind) {
  constexpr std::array names{"bars", "shares", "histogram", "curves", "heat_map", "differences", "tornado"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string_view unit_name(Unit unit) {
  constexpr std::array names{"number", "percent", "change", "points"};
  return names.at(static_cast<std::size_t>(unit));
}

std::string drawn_text(std::string_view text) { return rules::json_quoted(rules::printable(text)); }

std::string drawn_number(double number) { return json_value(number); }

std::string point_json(const Amount& amount) {
  const bool bounded = amount.has_interval();
  return fmt::format(R"({{"value":{},"low":{},"high":{},"short":{},"text":{}}})", drawn_number(amount.value),
                     drawn_number(bounded ? amount.low : no_value), drawn_number(bounded ? amount.high : no_value),
                     rules::json_quoted(show_value(amount)), rules::json_quoted(show(amount)));
}

std::string chart_json(const Chart* chart) {
  std::vector<std::size_t> labels(chart->labels.size());
  std::iota(labels.begin(), labels.end(), 0);
  const auto series_json = [&labels](const ChartSeries& series) {
    return fmt::format(
        R"({{"name":{},"points":{}}})", drawn_text(series.name),
        json_array(labels, [&series](std::size_t label) { return point_json(amount_at(series, label)); }));
  };
  return fmt::format(
      R"({{"kind":"{}","unit":"{}","title":{},"labelTitle":{},"valueTitle":{},"seriesTitle":{},"labels":{},)"
      R"("positions":{},"faded":{},"reference":{},"numbered":{},"series":{}}})",
      kind_name(chart->kind), unit_name(unit_of(*chart)), drawn_text(chart->title), drawn_text(chart->label_title),
      drawn_text(chart->value_title), drawn_text(chart->series_title), json_array(chart->labels, drawn_text),
      has_positions(*chart) ? json_array(chart->positions, drawn_number) : "null",
      json_array(labels, [chart](std::size_t label) { return is_faded(*chart, label) ? "true" : "false"; }),
      drawn_number(chart->reference.value_or(no_value)), has_numbered_axes(*chart),
      json_array(chart->series, series_json));
}

}  // namespace

std::string charts_json(const std::vector<const Chart*>& charts) {
  const auto colour_json = [](std::uint32_t colour) { return fmt::format("\"#{:06x}\"", colour); };
  return fmt::format(R"({{"colours":{},"charts":{}}})", json_array(series_colours, colour_json),
                     json_array(charts, chart_json));
}

}  // namespace sandtable::analysis
