#include "analysis/experiments/run/run_charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/estimates/distribution.hpp"
#include "analysis/writers/names_apart.hpp"
#include "rules/text/numbers.hpp"

namespace sandtable::analysis {
namespace {

// Beyond these a chart cannot be read; the table of results still has every number.
constexpr std::size_t most_named_bars = 60;
constexpr std::size_t most_numbered_labels = 400;
constexpr int histogram_bars_in_files = 40;

bool is_number_axis(const rules::Axis& axis) { return axis.kind == rules::Axis::Kind::number; }

std::string histogram_caption(const std::vector<const Measured*>& statistics) {
  const auto number = [&](std::size_t which) {
    const Estimate& estimate = statistics[which]->estimate;
    return rules::number_text(estimate.value) + (estimate.is_rough() ? " (rough)" : "");
  };
  return fmt::format("Median {}; 95% at most {}; 99% at most {}; longest met {}", number(0), number(1), number(2),
                     number(3));
}

Chart one_way_chart(const RunResults& results, const rules::Series& series) {
  const rules::Axis& axis = series.axes.front();
  const std::string& title = results.measure(series).title;
  const bool is_share = results.measure(series).kind == rules::MeasureInfo::Kind::share;
  Chart chart{.kind = is_number_axis(axis) && !is_share ? Chart::Kind::curves : Chart::Kind::bars,
              .title = is_share ? title : title + " by " + axis.name,
              .label_title = axis.name,
              .value_title = is_share ? "Share" : title,
              .series = {{title}}};
  for (const Measured* cell : results.cells(series)) {
    // Every label of an episode has this last choice, whether or not the rules can come to it.
    if (cell->quantity.cell.labels.front() == "other" && results.evidence.total(cell->quantity.cell.top) == 0) continue;
    chart.labels.push_back(cell->quantity.cell.labels.front());
    chart.series.front().values.push_back(cell->amount());
    if (chart.kind == Chart::Kind::curves) chart.positions.push_back(std::stod(chart.labels.back()));
  }
  return chart;
}

std::vector<std::string> inner_numbers_met(const std::vector<const Measured*>& cells) {
  std::set<int> numbers;
  for (const Measured* cell : cells) numbers.insert(std::stoi(cell->quantity.cell.labels.front()));
  std::vector<std::string> labels;
  labels.reserve(numbers.size());
  for (const int number : numbers) labels.push_back(std::to_string(number));
  return labels;
}

Chart two_way_chart(const RunResults& results, const rules::Series& series) {
  const rules::Axis& inner = series.axes[0];
  const rules::Axis& outer = series.axes[1];
  const std::string& title = results.measure(series).title;
  const bool is_share = results.measure(series).kind == rules::MeasureInfo::Kind::share;
  Chart chart{.kind = is_share ? Chart::Kind::shares : Chart::Kind::heat_map,
              .title = title + " by " + (is_share ? "" : inner.name + " and ") + outer.name,
              .label_title = outer.name,
              .value_title = is_share ? "Share" : title,
              .series_title = inner.name};
  const auto cells = results.cells(series);
  const std::vector<std::string> rows = is_number_axis(inner) ? inner_numbers_met(cells) : inner.labels;
  if (rows.size() > most_named_bars) return chart;
  for (const std::string& label : rows) chart.series.push_back({label});
  // A pair of numbers that no game met has no cell, and stays blank.
  for (const Measured* cell : cells) {
    const std::vector<std::string>& labels = cell->quantity.cell.labels;
    if (chart.labels.empty() || chart.labels.back() != labels[1]) {
      chart.labels.push_back(labels[1]);
      for (ChartSeries& row : chart.series) row.values.push_back({.unit = cell->amount().unit});
    }
    chart.series[std::ranges::find(rows, labels[0]) - rows.begin()].values.back() = cell->amount();
  }
  if (!is_share) std::ranges::reverse(chart.series);  // a heat map's rows rise, and a list reads downward
  return chart;
}

bool is_worth_drawing(const Chart& chart, const rules::Series& series) {
  const std::size_t most_labels = is_number_axis(series.axes.back()) ? most_numbered_labels : most_named_bars;
  const auto has_values = [](const ChartSeries& line) { return std::ranges::any_of(line.values, &Amount::has_value); };
  return chart.labels.size() * chart.series.size() > 1 && chart.labels.size() <= most_labels &&
         chart.series.size() <= most_named_bars && std::ranges::any_of(chart.series, has_values);
}

std::optional<Chart> chart_of_series(const RunResults& results, const rules::Series& series) {
  using Kind = rules::MeasureInfo::Kind;
  const Kind kind = results.measure(series).kind;
  if (kind == Kind::outcome || kind == Kind::automatic || series.axes.empty() || series.axes.size() > 2) {
    return std::nullopt;
  }
  if (kind == Kind::distribution) return histogram_chart(results, series, histogram_bars_in_files);
  Chart chart = series.axes.size() == 1 ? one_way_chart(results, series) : two_way_chart(results, series);
  if (!is_worth_drawing(chart, series)) return std::nullopt;
  chart.caption = results.measure(series).about;
  return chart;
}

}  // namespace

std::optional<Chart> outcome_chart(const RunResults& results) {
  Chart chart{.title = "Who wins", .value_title = "Share of games", .series = {{"Share of games"}}};
  for (const Measured& measured : results.all) {
    const Quantity& quantity = measured.quantity;
    if (measure_of(results.plan, quantity).kind != rules::MeasureInfo::Kind::outcome) continue;
    const bool is_side = !quantity.cell.labels.empty();
    if (!is_side && measured.estimate.value == 0) continue;
    chart.labels.push_back(is_side ? quantity.cell.labels.front()
                                   : apart_from(quantity.name.substr(0, quantity.name.find('_')), chart.labels));
    chart.series.front().values.push_back(measured.amount());
  }
  if (chart.labels.empty()) return std::nullopt;
  chart.shown = Shown::everywhere;
  return chart;
}

std::optional<Chart> histogram_chart(const RunResults& results, const rules::Series& series, int bars) {
  const std::vector<const Measured*> statistics = results.statistics(series);
  if (statistics.empty() || !statistics.front()->estimate.has_value()) return std::nullopt;
  const Distribution distribution(series, results.evidence);
  const std::string& title = results.plan.measures[results.measure(series).mean].title;
  Chart chart{.kind = Chart::Kind::histogram,
              .title = title,
              .caption = histogram_caption(statistics),
              .label_title = title,
              .value_title = "Share",
              .series = {{"Share"}}};
  const auto least = static_cast<std::int64_t>(distribution.quantile(0).value);
  const auto usual = static_cast<std::int64_t>(distribution.quantile(0.95).value);
  const auto longest = static_cast<std::int64_t>(distribution.longest().value);
  const auto rare = static_cast<std::int64_t>(distribution.quantile(0.9999).value);
  const std::int64_t width = (usual - least) / bars + 1;
  for (std::int64_t low = least; low <= longest;) {
    const bool is_last = std::ssize(chart.labels) + 1 == bars || low > rare;
    const std::int64_t high = is_last ? longest : std::min(low + width - 1, longest);
    std::string label = low == high ? std::to_string(low) : fmt::format("{} to {}", low, high);
    chart.labels.push_back(high - low >= width ? fmt::format("{}+", low) : std::move(label));
    chart.series.front().values.push_back(
        amount_of(distribution.share(static_cast<int>(low), static_cast<int>(high)), true));
    low = high + 1;
  }
  return chart;
}

std::vector<Chart> split_charts(const RunResults& results) {
  std::vector<Chart> charts;
  for (const bool headline : {true, false}) {
    for (const rules::Series& series : results.plan.series) {
      if (results.is_headline(series) != headline) continue;
      if (std::optional<Chart> chart = chart_of_series(results, series)) charts.push_back(std::move(*chart));
    }
  }
  return charts;
}

}  // namespace sandtable::analysis
