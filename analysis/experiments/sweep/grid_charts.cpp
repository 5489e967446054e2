#include "analysis/experiments/sweep/grid_charts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/estimates/quantity.hpp"
#include "rules/text/numbers.hpp"

namespace sandtable::analysis {

bool GridCharts::suit(const Job& job) {
  return job.axes.size() <= 2 && std::ranges::none_of(job.axes, &SweepAxis::scattered);
}

bool GridCharts::Direction::is_numeric() const {
  return labels.size() > 1 && positions.size() == labels.size() &&
         (std::ranges::adjacent_find(positions, std::greater_equal{}) == positions.end() ||
          std::ranges::adjacent_find(positions, std::less_equal{}) == positions.end());
}

GridCharts::GridCharts(const Job& job) : job_(&job), leaders_(job.leading_columns()) {
  const std::size_t most_labels = job.axes.size() == 1 ? 1000 : 100;
  const auto direction_of = [&](const SweepAxis& axis, std::size_t first_name) {
    // A column of labels speaks for the whole point.
    const auto label = std::ranges::find(axis.names, "label");
    const bool labelled = label != axis.names.end();
    return Direction{.title = labelled ? "point" : fmt::format("{}", fmt::join(axis.names, ", ")),
                     .first_name = first_name + (labelled ? label - axis.names.begin() : 0),
                     .names = labelled ? 1 : axis.names.size(),
                     .size = axis.size,
                     .every = (axis.size - 1) / most_labels + 1,
                     .labels = {}};
  };
  if (job.axes.size() == 2) down_ = direction_of(job.axes.front(), 0);
  across_ = direction_of(job.axes.back(), job.axes.size() == 2 ? job.axes.front().names.size() : 0);
}

void GridCharts::add(const PointResult& result) {
  const std::size_t down = result.point / across_.size;
  const std::size_t across = result.point % across_.size;
  if (down % down_.every != 0 || across % across_.every != 0) return;
  const auto label = [&](Direction& direction, std::size_t step) {
    if (step / direction.every < direction.labels.size()) return;
    const auto first = result.values.begin() + direction.first_name;
    direction.labels.push_back(fmt::format("{}", fmt::join(first, first + direction.names, ", ")));
    if (const std::optional<double> number = rules::parse_number(*first)) direction.positions.push_back(*number);
  };
  label(down_, down);
  label(across_, across);
  if (!result.left_out.empty()) return;
  std::vector<Amount>& amounts = amounts_[{down / down_.every, across / across_.every}];
  for (const std::size_t column : leaders_) {
    amounts.push_back(amount_of(result.estimates[column], job_->columns[column].percent));
  }
}

Amount GridCharts::at(std::size_t leader, std::size_t down, std::size_t across) const {
  const auto found = amounts_.find({down, across});
  return found == amounts_.end() ? amount_of({}, job_->columns[leaders_[leader]].percent) : found->second[leader];
}

Chart GridCharts::blank_chart(std::size_t leader, const Direction& along) const {
  const SweepColumn& column = job_->columns[leaders_[leader]];
  constexpr std::size_t most_bars = 60;
  Chart chart{.kind = along.is_numeric() || along.labels.size() > most_bars ? Chart::Kind::curves : Chart::Kind::bars,
              .title = column.title,
              .label_title = along.title,
              .value_title = column.title,
              .labels = along.labels};
  if (along.is_numeric() && along.names == 1) chart.positions = along.positions;
  if (column.wins) chart.reference = 0.5;
  if (down_.every * across_.every > 1) chart.caption = "Only some of the points are drawn.";
  return chart;
}

// The sides' curves of wins share a chart.
std::vector<Chart> GridCharts::one_way_charts() const {
  std::vector<Chart> charts;
  for (std::size_t leader = 0; leader < leaders_.size(); ++leader) {
    const SweepColumn& column = job_->columns[leaders_[leader]];
    if (leader > 0 && column.wins && job_->columns[leaders_[leader - 1]].wins) {
      charts.back().title = "Who wins";
      charts.back().value_title = "Share of games";
      charts.back().series_title = "side";
    } else {
      charts.push_back(blank_chart(leader, across_));
    }
    ChartSeries& series = charts.back().series.emplace_back();
    series.name = column.wins ? column.name.substr(column.name.find('.') + 1) : column.title;
    for (std::size_t step = 0; step < across_.labels.size(); ++step) series.values.push_back(at(leader, 0, step));
  }
  return charts;
}

// A few choices against a range of numbers get a curve each. Any other two lists make a heat map.
Chart GridCharts::two_way_chart(std::size_t leader) const {
  constexpr std::size_t most_curves = 8;
  const bool runs_down = across_.labels.size() == 1 || (down_.is_numeric() && !across_.is_numeric());
  const Direction& along = runs_down ? down_ : across_;
  const Direction& other = runs_down ? across_ : down_;
  Chart chart = blank_chart(leader, along);
  chart.series_title = other.title;
  const bool has_few_curves = along.is_numeric() && !other.is_numeric() && other.labels.size() <= most_curves;
  if (other.labels.size() > 1 && !has_few_curves) chart.kind = Chart::Kind::heat_map;
  for (std::size_t line = 0; line < other.labels.size(); ++line) {
    ChartSeries& series = chart.series.emplace_back(ChartSeries{other.labels[line]});
    for (std::size_t step = 0; step < along.labels.size(); ++step) {
      series.values.push_back(runs_down ? at(leader, step, line) : at(leader, line, step));
    }
  }
  // A heat map's rows rise, and a list reads downward.
  if (chart.kind == Chart::Kind::heat_map && !other.is_numeric()) std::ranges::reverse(chart.series);
  return chart;
}

std::vector<Chart> GridCharts::charts() const {
  if (job_->axes.size() == 1) return one_way_charts();
  std::vector<Chart> charts;
  for (std::size_t leader = 0; leader < leaders_.size(); ++leader) charts.push_back(two_way_chart(leader));
  return charts;
}

}  // namespace sandtable::analysis
