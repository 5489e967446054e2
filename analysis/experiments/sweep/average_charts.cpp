#include "analysis/experiments/sweep/average_charts.hpp"

#include <algorithm>

#include "analysis/estimates/quantity.hpp"
#include "rules/text/numbers.hpp"

namespace sandtable::analysis {
namespace {

constexpr std::size_t most_averaged_levels = 200;
constexpr std::size_t most_average_charts = 24;

}  // namespace

AverageCharts::AverageCharts(const Job& job)
    : job_(&job), leaders_(job.leading_columns()), levels_(job.varied_names().size()) {}

void AverageCharts::add(const PointResult& result) {
  for (std::size_t name = 0; result.left_out.empty() && name < levels_.size(); ++name) {
    std::vector<Level>& levels = levels_[name];
    if (levels.size() > most_averaged_levels) continue;
    auto level = std::ranges::find(levels, result.values[name], &Level::value);
    if (level == levels.end()) level = levels.insert(level, {result.values[name], std::vector<Sum>(leaders_.size())});
    for (std::size_t leader = 0; leader < leaders_.size(); ++leader) {
      const Estimate& estimate = result.estimates[leaders_[leader]];
      Sum& sum = level->sums[leader];
      if (!estimate.has_value()) continue;
      sum = {sum.value + estimate.value, sum.low + estimate.low, sum.high + estimate.high, sum.points + 1};
    }
  }
}

// The points share their dice, so their errors do not cancel: the interval is the average of theirs.
Chart AverageCharts::chart_against(std::size_t name, std::size_t leader) const {
  const SweepColumn& column = job_->columns[leaders_[leader]];
  const auto position = [](const Level& level) { return rules::parse_number(level.value); };
  std::vector<Level> levels = levels_[name];
  const bool numeric = std::ranges::all_of(levels, [&](const Level& level) { return position(level).has_value(); });
  if (numeric) std::ranges::sort(levels, {}, position);
  const std::string against = job_->varied_names()[name];
  Chart chart{.kind = numeric ? Chart::Kind::curves : Chart::Kind::bars,
              .title = column.title + " by " + against,
              .caption = "Averaged over the other things varied.",
              .label_title = against,
              .value_title = column.title,
              .series = {{column.title}}};
  if (column.wins) chart.reference = 0.5;
  for (const Level& level : levels) {
    const auto [value, low, high, points] = level.sums[leader];
    chart.labels.push_back(level.value);
    if (numeric) chart.positions.push_back(position(level).value_or(0));
    chart.series.front().values.push_back(amount_of({value / points, low / points, high / points}, column.percent));
  }
  return chart;
}

std::vector<Chart> AverageCharts::charts() const {
  std::vector<Chart> charts;
  for (std::size_t leader = 0; leader < leaders_.size() && charts.size() < most_average_charts; ++leader) {
    for (std::size_t name = 0; name < levels_.size(); ++name) {
      const std::size_t levels = levels_[name].size();
      if (levels > 1 && levels <= most_averaged_levels) charts.push_back(chart_against(name, leader));
    }
  }
  return charts;
}

}  // namespace sandtable::analysis
