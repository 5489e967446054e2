#include "analysis/experiments/sweep/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/estimates/quantity.hpp"
#include "analysis/experiments/precision.hpp"
#include "analysis/experiments/run/run_report.hpp"

namespace sandtable::analysis {
namespace {

constexpr std::size_t most_points_listed = 25;
constexpr std::size_t most_points_under_a_chart = 12;
constexpr std::size_t most_reasons_given = 5;

std::variant<GridCharts, AverageCharts> charts_to_suit(const Job& job) {
  if (GridCharts::suit(job)) return GridCharts(job);
  return AverageCharts(job);
}

bool fits_on_screen(const Chart& chart) {
  constexpr std::size_t most_bars = 24;
  return chart.kind != Chart::Kind::bars || chart.labels.size() * chart.series.size() <= most_bars;
}

}  // namespace

SweepSummary::SweepSummary(const Job& job)
    : job_(&job), leaders_(job.leading_columns()), charts_(charts_to_suit(job)), most_even_(job) {}

void SweepSummary::add(const PointResult& result) {
  ++seen_;
  std::visit([&](auto& charts) { charts.add(result); }, charts_);
  if (!result.left_out.empty()) {
    if (++left_out_ > most_reasons_given) return;
    reasons_.push_back(fmt::format("left out the point {}: {}", describe_point(*job_, result.values), result.left_out));
    return;
  }
  met_ += result.met;
  if (!result.method.empty()) ++methods_[result.method];
  unsolved_ = std::max(unsolved_, result.unsolved);
  if (!result.precise) {
    ++imprecise_;
    most_imprecise_games_ = std::max(most_imprecise_games_, result.met.games);
  }
  most_even_.add(result);
  note_rough(result);
  if (first_points_.size() < most_points_listed) first_points_.push_back(result);
  if (!leaders_.empty()) note_extremes(result);
}

void SweepSummary::note_rough(const PointResult& result) {
  using Interest = RoughMeasures::Interest;
  for (std::size_t i = 0; i < job_->columns.size(); ++i) {
    const Interest usual = job_->columns[i].leads ? Interest::leading : Interest::listed;
    rough_.add(job_->columns[i].name, result.estimates[i], job_->measures.empty() ? usual : Interest::asked);
  }
}

void SweepSummary::note_extremes(const PointResult& result) {
  const Amount amount = amount_of(result.estimates[leaders_.front()], job_->columns[leaders_.front()].percent);
  const auto keep_least = [&](std::optional<Extreme>& kept, const auto& score) {
    if (!kept || score(amount.value) < score(kept->amount.value)) kept = {amount, describe_point(*job_, result.values)};
  };
  if (!amount.has_value()) return;
  keep_least(lowest_, std::identity{});
  keep_least(highest_, std::negate{});
}

std::vector<std::string> SweepSummary::findings() const {
  if (!lowest_ || !highest_) return {};
  const SweepColumn& column = job_->columns[leaders_.front()];
  const auto where = [](const Extreme& extreme) { return show(extreme.amount) + " at " + extreme.point; };
  if (lowest_->amount.value == highest_->amount.value) {
    return {played() == 1 ? fmt::format("{}: {}.", column.title, where(*lowest_))
                          : fmt::format("{}: {} at every point.", column.title, show(lowest_->amount))};
  }
  std::vector<std::string> found{fmt::format("{}: from {} to {}.", column.title, where(*lowest_), where(*highest_))};
  if (lowest_->amount.high >= highest_->amount.low) found.back() += " Those intervals overlap.";
  return found;
}

// As many measures as fit side by side; those asked for by name go on in further tables.
std::vector<DisplayTable> SweepSummary::tables(Shown shown) const {
  constexpr std::array<std::size_t, 3> room_beside_names{4, 2, 1};
  const std::vector<std::string> names = job_->varied_names();
  const std::size_t side_by_side = room_beside_names.at(std::min(names.size(), room_beside_names.size()) - 1);
  std::vector<std::size_t> listed = leaders_;
  if (job_->measures.empty()) {
    // Of two sides, one's wins nearly tell the other's.
    if (std::ranges::count_if(job_->columns, &SweepColumn::wins) == 2) listed.erase(listed.begin() + 1);
    listed.resize(std::min(side_by_side, listed.size()));
  }
  std::vector<DisplayTable> all;
  for (std::size_t place = 0; place < listed.size(); ++place) {
    if (place % side_by_side == 0) {
      all.push_back({.columns = names, .shown = shown});
      for (const PointResult& point : first_points_)
        all.back().rows.emplace_back(point.values.begin(), point.values.end());
    }
    const SweepColumn& column = job_->columns[listed[place]];
    all.back().columns.push_back(column.name);
    for (std::size_t row = 0; row < first_points_.size(); ++row) {
      all.back().rows[row].emplace_back(amount_of(first_points_[row].estimates[listed[place]], column.percent));
    }
  }
  return all;
}

std::vector<std::string> SweepSummary::warnings() const {
  std::vector<std::string> all = reasons_;
  if (left_out_ > reasons_.size()) {
    all.push_back(fmt::format("left out {} in all, whose bands cross", show_count(left_out_, "point")));
  }
  std::ranges::move(limit_warnings(met_), std::back_inserter(all));
  if (imprecise_ > 0) {
    all.push_back(
        fmt::format("at {} {}", show_count(imprecise_, "point"),
                    precision_warning(job_->precision, most_imprecise_games_, job_->provenance.trials.value_or(0))));
  }
  std::ranges::move(rough_.warnings(" at one point or more"), std::back_inserter(all));
  return all;
}

std::string SweepSummary::subtitle() const {
  const std::string points = seen_ == job_->points() ? show_count(played(), "point")
                                                     : fmt::format("INTERRUPTED after {} of {}", show_count(seen_),
                                                                   show_count(job_->points(), "point"));
  if (job_->exact) return points + ", each solved exactly";
  const std::string games = job_->precision.empty() ? show_count(job_->provenance.trials.value_or(0)) + " games each"
                                                    : show_count(met_.games) + " games in all";
  return fmt::format("{}, {}, seed {}; ± is the 95% interval", points, games, job_->provenance.seed.value_or(0));
}

Report SweepSummary::report() const {
  Report report{.title = job_->title,
                .subtitle = subtitle(),
                .findings = findings(),
                .warnings = warnings(),
                .provenance = job_->provenance,
                .facts = {{"points", static_cast<std::int64_t>(played())}, {"points_hash", job_->points_hash}},
                .data = DataTable{},
                .rules = job_->rules};
  std::vector<Chart> charts;
  if (const auto* averages = std::get_if<AverageCharts>(&charts_)) {
    AverageCharts::Drawn drawn = averages->draw();
    charts = std::move(drawn.charts);
    report.notes = std::move(drawn.notes);
  } else {
    charts = std::get<GridCharts>(charts_).charts();
  }
  if (played() < 2) charts.clear();
  const bool is_about_wins = played() > 1 && !leaders_.empty() && job_->columns[leaders_.front()].wins;
  if (const auto even = most_even_.finding(); even && is_about_wins) report.findings.push_back(*even);
  const bool is_drawn = !charts.empty() && fits_on_screen(charts.front());
  if (is_drawn) charts.front().shown = Shown::everywhere;
  std::ranges::move(charts, std::back_inserter(report.blocks));
  if (played() <= most_points_listed || !is_drawn) {
    const Shown shown = is_drawn && played() > most_points_under_a_chart ? Shown::files_only : Shown::everywhere;
    std::ranges::move(tables(shown), std::back_inserter(report.blocks));
    if (played() > most_points_listed)
      report.notes.push_back(fmt::format("Only the first {} points are listed.", most_points_listed));
  }
  report.blocks.emplace_back(DisplayTable{.caption = "--csv FILE writes every point; --measure NAME picks measures.",
                                          .shown = Shown::terminal_only});
  if (job_->exact) mention_unsolved(report, unsolved_);
  tell_of_best_play(report, job_->best_play, methods_, "point");
  return report;
}

}  // namespace sandtable::analysis
