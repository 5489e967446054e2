#include "analysis/experiments/sweep/average_charts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>
#include <utility>

#include "analysis/estimates/quantity.hpp"
#include "rules/text/lists.hpp"
#include "rules/text/numbers.hpp"

namespace sandtable::analysis {
namespace {

constexpr std::size_t most_averaged_levels = 200;
constexpr std::size_t most_average_charts = 24;
constexpr std::size_t most_sampled_steps = 4096;  // the first Sobol points are themselves evenly spread

// For the luck of which points were drawn, as if they were random ones.
Estimate with_sampling(Estimate mean, double variance, double points) {
  if (points < 2) return {.value = mean.value};
  const double margin = t_95(static_cast<std::uint64_t>(points)) * std::sqrt(variance / points);
  mean.low = mean.value - std::hypot(mean.value - mean.low, margin);
  mean.high = mean.value + std::hypot(mean.high - mean.value, margin);
  return mean;
}

}  // namespace

void AverageCharts::Sum::add(const Estimate& estimate) {
  if (!estimate.has_value()) return;
  value += estimate.value;
  squares += estimate.value * estimate.value;
  low += estimate.low;
  high += estimate.high;
  ++points;
  rough = rough || estimate.is_rough();
}

Estimate AverageCharts::Sum::mean() const {
  return {value / points, low / points, high / points, no_value, rough ? Support::few_games : Support::sound};
}

double AverageCharts::Sum::variance() const {
  const double spread = squares - value * value / points;
  return points > 1 && spread > 1e-12 * squares ? spread / (points - 1) : 0;
}

AverageCharts::AverageCharts(const Job& job) : job_(&job), leaders_(job.leading_columns()) {
  for (const SweepAxis& axis : job.axes) {
    const std::size_t unsampled = axis.size <= most_averaged_levels ? axis.size : 0;
    steps_.emplace_back(axis.scattered ? std::min(axis.size, most_sampled_steps) : unsampled,
                        Step{.sums = std::vector<Sum>(leaders_.size())});
  }
}

void AverageCharts::add(const PointResult& result) {
  if (!result.left_out.empty()) return;
  std::size_t stride = job_->points();
  auto values = result.values.begin();
  for (std::size_t axis = 0; axis < steps_.size(); ++axis) {
    stride /= job_->axes[axis].size;
    const std::size_t place = result.point / stride % job_->axes[axis].size;
    const auto first = std::exchange(values, values + std::ssize(job_->axes[axis].names));
    if (place >= steps_[axis].size()) continue;
    Step& step = steps_[axis][place];
    if (step.values.empty()) step.values.assign(first, values);
    for (std::size_t leader = 0; leader < leaders_.size(); ++leader) {
      step.sums[leader].add(result.estimates[leaders_[leader]]);
    }
  }
}

AverageCharts::Thing AverageCharts::thing_of(std::size_t axis, std::size_t first_name, std::size_t end_name) const {
  const SweepAxis& along = job_->axes[axis];
  // A column of labels speaks for the whole point.
  const auto label = static_cast<std::size_t>(std::ranges::find(along.names, "label") - along.names.begin());
  const bool has_label = label >= first_name && label < end_name;
  const auto joined = [&](const std::vector<std::string>& texts) {
    if (has_label) return texts[label];
    return fmt::format("{}", fmt::join(std::span(texts).subspan(first_name, end_name - first_name), ", "));
  };
  Thing thing{.title = has_label ? "point" : joined(along.names), .axis = axis};
  for (std::size_t place = 0; place < steps_[axis].size(); ++place) {
    const std::vector<std::string>& values = steps_[axis][place].values;
    if (values.empty()) continue;
    thing.steps.push_back(place);
    thing.values.texts.push_back(joined(values));
    if (const auto number = rules::parse_number(values[first_name])) thing.values.numbers.push_back(*number);
  }
  const bool are_labels = has_label || std::ranges::count(along.labelled, along.names[first_name]) > 0;
  const bool is_a_list = !along.scattered && end_name - first_name > 1;
  if (are_labels || is_a_list || thing.values.numbers.size() < thing.steps.size()) thing.values.numbers.clear();
  return thing;
}

// Sobol points along one dimension leave nothing to chance.
bool AverageCharts::is_sampled(std::size_t axis) const {
  const SweepAxis& along = job_->axes[axis];
  return along.scattered && along.names.size() > along.in_step.size() + 1;
}

// Those that took more than one value.
std::vector<AverageCharts::Thing> AverageCharts::things_along(std::size_t axis) const {
  const SweepAxis& along = job_->axes[axis];
  std::vector<Thing> things;
  for (std::size_t first = 0, end = 1; end <= along.names.size(); ++end) {
    if (end < along.names.size() && (!along.scattered || std::ranges::count(along.in_step, along.names[end]) > 0)) {
      continue;
    }
    Thing thing = thing_of(axis, std::exchange(first, end), end);
    thing.grouping = grouped(thing.values, most_averaged_levels);
    if (thing.grouping.labels.size() > 1) things.push_back(std::move(thing));
  }
  if (!is_sampled(axis)) return things;
  std::vector<SampledValues> values;
  values.reserve(things.size());
  for (const Thing& thing : things) values.push_back(thing.values);
  std::vector<Grouping> groupings = separable_groupings(values, most_average_charts);
  things.resize(groupings.size());
  for (std::size_t i = 0; i < things.size(); ++i) things[i].grouping = std::move(groupings[i]);
  return things;
}

// If some steps lack points that others have, their averages are over unlike things.
bool AverageCharts::is_balanced(const Thing& thing, std::size_t leader) const {
  std::vector<double> counts;
  for (const std::size_t place : thing.steps) {
    if (const double points = steps_[thing.axis][place].sums[leader].points; points > 0) counts.push_back(points);
  }
  return std::ranges::adjacent_find(counts, std::not_equal_to{}) == counts.end();
}

std::vector<Estimate> AverageCharts::averages(const Thing& thing, std::size_t leader) const {
  const std::size_t last_axis = job_->axes.size() - 1;  // where any Sobol points are
  const bool over_a_sample = thing.axis != last_axis && job_->axes[last_axis].scattered;
  std::vector<Sum> groups(thing.grouping.labels.size());
  for (std::size_t i = 0; i < thing.steps.size(); ++i) {
    const Sum& sum = steps_[thing.axis][thing.steps[i]].sums[leader];
    const double sampled = std::min(sum.points, static_cast<double>(job_->axes[last_axis].size));
    groups[thing.grouping.group_of[i]].add(over_a_sample ? with_sampling(sum.mean(), sum.variance(), sampled)
                                                         : sum.mean());
  }
  // A small group's points may agree by luck, so none is taken to vary less than the groups do on average.
  double pooled = 0;
  for (const Sum& group : groups) pooled += group.variance() / static_cast<double>(groups.size());
  std::vector<Estimate> means;
  means.reserve(groups.size());
  for (const Sum& group : groups) {
    means.push_back(is_sampled(thing.axis)
                        ? with_sampling(group.mean(), std::max(group.variance(), pooled), group.points)
                        : group.mean());
  }
  return means;
}

Chart AverageCharts::chart_against(const Thing& thing, std::size_t leader) const {
  const SweepColumn& column = job_->columns[leaders_[leader]];
  Chart chart{.kind = thing.grouping.positions.empty() ? Chart::Kind::bars : Chart::Kind::curves,
              .title = column.title + " by " + thing.title,
              .caption = "Averaged over the other things varied.",
              .label_title = thing.title,
              .value_title = column.title,
              .labels = thing.grouping.labels,
              .positions = thing.grouping.positions,
              .series = {{column.title}}};
  if (is_sampled(job_->axes.size() - 1)) chart.caption += " The intervals allow for which points were sampled.";
  if (column.wins) chart.reference = 0.5;
  for (Estimate mean : averages(thing, leader)) {
    if (column.percent && mean.value >= 0 && mean.low < 0) mean.low = 0;
    if (column.percent && mean.value <= 1 && mean.high > 1) mean.high = 1;
    chart.series.front().values.push_back(amount_of(mean, column.percent));
  }
  return chart;
}

AverageCharts::Drawn AverageCharts::draw() const {
  std::vector<Thing> things;
  for (std::size_t axis = 0; axis < steps_.size(); ++axis) {
    std::ranges::move(things_along(axis), std::back_inserter(things));
  }
  Drawn drawn;
  std::vector<std::string> confounded;
  std::vector<std::string> unbalanced;
  for (std::size_t leader = 0; leader < leaders_.size() && drawn.charts.size() < most_average_charts; ++leader) {
    for (const Thing& thing : things) {
      const bool is_separable = !thing.grouping.labels.empty();
      if (is_separable && is_balanced(thing, leader)) {
        if (thing.grouping.labels.size() <= most_averaged_levels) drawn.charts.push_back(chart_against(thing, leader));
      } else if (leader == 0) {
        (is_separable ? unbalanced : confounded).push_back(thing.title);
      }
    }
  }
  if (!confounded.empty()) {
    drawn.notes.push_back(
        fmt::format("Not charted, as these points cannot tell the effect from that of other things: {}. A larger "
                    "--sobol may; 'sensitivity' does.",
                    rules::listed_with_and(confounded)));
  }
  if (!unbalanced.empty()) {
    drawn.notes.push_back(fmt::format("Not charted, as some values have fewer points to average than others: {}.",
                                      rules::listed_with_and(unbalanced)));
  }
  return drawn;
}

}  // namespace sandtable::analysis
