#include "analysis/experiments/compare/compare_charts.hpp"

#include <algorithm>
#include <limits>

#include "analysis/estimates/distribution.hpp"
#include "analysis/experiments/contrast.hpp"

namespace sandtable::analysis {
namespace {

using MeasureKind = rules::MeasureInfo::Kind;

struct PlayedVersion {
  std::string name;
  const rules::Program* program;
  const sim::Tally* tally;
};

// Averages are in units of their own, so they share an axis only as fractions of the base.
Chart differences_chart(const std::string& name, const ComparedVariant& variant, bool percent) {
  constexpr std::size_t most_labels = 16;
  Chart chart{.kind = Chart::Kind::differences,
              .title = name + (percent ? ": changes in rates" : ": changes in averages, against the base"),
              .caption = "Variant less base, with 95% intervals. Faded changes are within noise.",
              .label_title = "measure",
              .value_title = percent ? "Difference" : "Difference, as a share of the base",
              .series = {{"difference"}}};
  for (const ComparedMeasure& measure : variant.measures) {
    if (measure.quantity.percent != percent || !measure.difference.change.has_value()) continue;
    if (chart.labels.size() == most_labels) {
      chart.caption += " Only the easiest to notice are drawn.";
      break;
    }
    const double unit = percent ? 1 : std::abs(measure.difference.base.value);
    if (unit == 0) continue;
    const Estimate& change = measure.difference.change;
    chart.labels.push_back(measure.quantity.name);
    chart.series.front().values.push_back(
        {change.value / unit, change.low / unit, change.high / unit, percent ? Unit::points : Unit::percent});
    chart.marked.push_back(measure.real);
  }
  return chart;
}

Chart outcomes_chart(const std::vector<PlayedVersion>& versions) {
  Chart chart{
      .kind = Chart::Kind::shares, .title = "Who wins", .label_title = "version", .value_title = "Share of games"};
  std::vector<std::string> outcomes;
  for (const PlayedVersion& version : versions) {
    for (const Quantity& quantity : default_quantities(version.program->plan)) {
      if (measure_of(version.program->plan, quantity).kind != MeasureKind::outcome) continue;
      if (std::ranges::find(outcomes, quantity.name) != outcomes.end()) continue;
      outcomes.push_back(quantity.name);
      chart.series.push_back({quantity.title});
    }
  }
  if (outcomes.empty()) return chart;
  for (const PlayedVersion& version : versions) {
    chart.labels.push_back(version.name);
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      chart.series[i].values.push_back(amount_of(estimate_named(*version.program, outcomes[i], *version.tally), true));
    }
  }
  return chart;
}

Chart distributions_chart(const Quantity& median, const std::vector<PlayedVersion>& versions) {
  constexpr int most_bins = 24;
  const rules::MeasureInfo& measure = measure_of(versions.front().program->plan, median);
  Chart chart{.title = measure.title, .label_title = measure.name, .value_title = "Share"};
  std::vector<Distribution> distributions;
  double least = std::numeric_limits<double>::infinity();
  double most = -least;
  for (const PlayedVersion& version : versions) {
    const std::optional<Quantity> own = quantity_named(version.program->plan, median.name);
    if (!own) continue;
    const Distribution distribution(version.program->plan.series[own->cell.series], *version.tally);
    if (distribution.empty()) continue;
    least = std::min(least, distribution.quantile(0.001).value);
    most = std::max(most, distribution.quantile(0.995).value);
    distributions.push_back(distribution);
    chart.series.push_back({version.name});
  }
  if (distributions.empty()) return chart;
  const auto width = static_cast<std::int64_t>((most - least) / most_bins) + 1;
  for (auto low = static_cast<std::int64_t>(least); low <= static_cast<std::int64_t>(most); low += width) {
    const std::int64_t high = std::min(low + width - 1, static_cast<std::int64_t>(most));
    chart.labels.push_back(std::to_string(low) + (high == low ? "" : " to " + std::to_string(high)));
    for (std::size_t i = 0; i < distributions.size(); ++i) {
      chart.series[i].values.push_back(
          amount_of(distributions[i].share(static_cast<int>(low), static_cast<int>(high)), true));
    }
  }
  return chart;
}

}  // namespace

std::vector<Chart> compare_charts(const CompareRequest& request, const Comparison& comparison) {
  std::vector<Chart> charts;
  std::vector<PlayedVersion> versions{{"base", &request.base.program, &comparison.base}};
  for (std::size_t i = 0; i < request.variants.size(); ++i) {
    const Version& variant = request.variants[i];
    versions.push_back({variant.name, &variant.program, &comparison.variants[i].tally});
    for (const bool percent : {true, false})
      charts.push_back(differences_chart(variant.name, comparison.variants[i], percent));
  }
  charts.push_back(outcomes_chart(versions));
  for (const Quantity& quantity : list_quantities(request.base.program.plan)) {
    if (quantity.kind == Quantity::Kind::median && measure_of(request.base.program.plan, quantity).headline) {
      charts.push_back(distributions_chart(quantity, versions));
    }
  }
  std::erase_if(charts, [](const Chart& chart) { return chart.labels.empty(); });
  return charts;
}

}  // namespace sandtable::analysis
