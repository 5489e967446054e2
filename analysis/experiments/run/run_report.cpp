#include "analysis/experiments/run/run_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <set>

#include "analysis/estimates/distribution.hpp"
#include "analysis/estimates/rough.hpp"
#include "analysis/experiments/run/run_charts.hpp"
#include "analysis/experiments/run/run_summary.hpp"

namespace sandtable::analysis {
namespace {

constexpr int histogram_bars_on_screen = 8;

Datum total_datum(sim::Wide total) {
  constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
  if (total > largest || total < -largest) return fmt::format("{}", total);
  return static_cast<std::int64_t>(total);
}

// by, level, by_2, level_2. Any axes after the second are joined to it.
DataRow split_columns(const rules::MeasurePlan& plan, const Quantity& quantity) {
  if (quantity.kind == Quantity::Kind::at_least)
    return {std::string("statistic"), std::string("at_least"), std::string("number"), std::int64_t{quantity.least}};
  if (quantity.kind != Quantity::Kind::ratio) {
    return {std::string("statistic"), quantity.name.substr(quantity.name.rfind('.') + 1), {}, {}};
  }
  const std::vector<rules::Axis>& axes = plan.series[quantity.cell.series].axes;
  const std::vector<std::string>& labels = quantity.cell.labels;
  DataRow row(4);
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    if (axis >= 2) {
      std::get<std::string>(row[2]) += "." + axes[axis].name;
      std::get<std::string>(row[3]) += "." + labels[axis];
      continue;
    }
    row[2 * axis] = axes[axis].name;
    row[2 * axis + 1] = labels[axis];
    const bool is_joined = axis == 1 && axes.size() > 2;
    if (axes[axis].kind == rules::Axis::Kind::number && !is_joined)
      row[2 * axis + 1] = std::int64_t{std::stoi(labels[axis])};
  }
  return row;
}

DataRow sampled_row(const rules::MeasurePlan& plan, const Measured& measured, Evidence evidence) {
  const auto& [quantity, estimate] = measured;
  DataRow row{quantity.name};
  for (const double number : {estimate.value, estimate.low, estimate.high}) {
    row.emplace_back(amount_of(quantity, certain(number)));
  }
  row.emplace_back(measure_of(plan, quantity).name);
  std::ranges::move(split_columns(plan, quantity), std::back_inserter(row));
  const bool is_counted =
      quantity.kind == Quantity::Kind::ratio && !evidence.knows_exactly(quantity.cell.top, quantity.cell.bottom);
  for (const rules::RowId counted : {quantity.cell.top, quantity.cell.bottom}) {
    row.push_back(is_counted ? total_datum(evidence.tally()->sums(counted).sum) : Datum{});
  }
  return row;
}

DataTable run_data(const Job& job, const RunResults& results, const std::vector<Measured>& measured) {
  std::vector<DataRow> rows;
  rows.reserve(measured.size());
  for (const Measured& one : measured) {
    rows.push_back(!job.exact ? sampled_row(results.plan, one, results.evidence)
                              : DataRow{one.quantity.name, amount_of(one.quantity, certain(one.estimate.value))});
  }
  if (job.exact) return {{"measure", "value"}, rows_from(std::move(rows)), exact_digits};
  return {{"measure", "value", "low", "high", "family", "by", "level", "by_2", "level_2", "count", "out_of"},
          rows_from(std::move(rows))};
}

// The overall value of each measure that the summary has not already given.
std::vector<Measured> other_measures(const RunResults& results) {
  const std::vector<Quantity> leaders = leading_quantities(results.plan);
  std::vector<Measured> others;
  for (const Measured& measured : results.all) {
    const Quantity& quantity = measured.quantity;
    const bool overall = quantity.kind == Quantity::Kind::ratio && quantity.cell.labels.empty() &&
                         measure_of(results.plan, quantity).kind == rules::MeasureInfo::Kind::ratio;
    if (overall && std::ranges::find(leaders, quantity.name, &Quantity::name) == leaders.end()) {
      others.push_back(measured);
    }
  }
  return others;
}

void add_first_screen(Report& report, const RunResults& results) {
  if (std::optional<Chart> wins = outcome_chart(results)) report.blocks.emplace_back(std::move(*wins));
  for (DisplayTable& table : headline_tables(results)) report.blocks.emplace_back(std::move(table));
  for (const rules::Series& series : results.plan.series) {
    if (!results.is_headline(series)) continue;
    if (std::optional<Chart> histogram = histogram_chart(results, series, histogram_bars_on_screen)) {
      histogram->shown = Shown::terminal_only;
      report.blocks.emplace_back(std::move(*histogram));
      return;
    }
  }
}

// A name such as "hit_rate.range" may stand for nothing, if no game got that far.
std::vector<Measured> chosen_measures(const Job& job, const RunResults& results) {
  std::vector<std::string> names = rejoin_names(results.plan, job.measures);
  const std::vector<rules::RowId> seen = results.evidence.seen();
  std::erase_if(names, [&](const std::string& name) { return quantities_called(results.plan, name, seen).empty(); });
  return measure_each(results.plan, select_quantities(results.plan, names, "--measure", seen), results.evidence);
}

// The tails of a split by figure or number always have few games, so those are only marked where they are shown.
std::vector<std::string> rough_warnings(const Job& job, const RunResults& results) {
  using Interest = RoughMeasures::Interest;
  RoughMeasures rough;
  if (!job.measures.empty()) {
    for (const auto& [quantity, found] : chosen_measures(job, results))
      rough.add(quantity.name, found, Interest::asked);
    return rough.warnings();
  }
  std::set<std::string> listed;
  for (const Quantity& quantity : default_quantities(results.plan)) listed.insert(quantity.name);
  for (const auto& [quantity, found] : results.all) {
    if (quantity.kind != Quantity::Kind::ratio) rough.add(quantity.name, found, Interest::listed);
    if (!listed.contains(quantity.name)) continue;
    rough.add(quantity.name, found, quantity.cell.labels.empty() ? Interest::leading : Interest::listed);
  }
  return rough.warnings();
}

// They come last, so that the rows before them keep their places.
std::vector<Measured> with_further_statistics(const RunResults& results) {
  std::vector<Measured> every = results.all;
  std::optional<Distribution> distribution;
  for (Quantity& quantity : further_statistics(results.plan, results.evidence.seen())) {
    // Each deviation comes before its distribution's shares, of which there may be thousands.
    if (quantity.kind == Quantity::Kind::sd)
      distribution.emplace(results.plan.series[quantity.cell.series], results.evidence);
    const Estimate found = quantity.kind == Quantity::Kind::sd
                               ? distribution->standard_deviation()
                               : distribution->share(quantity.least, std::numeric_limits<int>::max());
    every.push_back({std::move(quantity), found});
  }
  return every;
}

Report report_of_results(const Job& job, const RunResults& results) {
  Report report{.title = job.title,
                .findings = run_findings(results),
                .provenance = job.provenance,
                .data = DataTable{},
                .rules = job.rules};
  const std::vector<Measured> every = job.measures.empty() ? with_further_statistics(results) : std::vector<Measured>();
  if (job.measures.empty()) {
    add_first_screen(report, results);
    if (job.all) report.blocks.emplace_back(listing("Every measure", every, Shown::terminal_only));
    report.data = run_data(job, results, every);
  } else {
    const std::vector<Measured> chosen = chosen_measures(job, results);
    report.blocks.emplace_back(listing("", chosen, Shown::everywhere));
    report.data = run_data(job, results, chosen);
  }
  for (Chart& chart : split_charts(results)) report.blocks.emplace_back(std::move(chart));
  report.blocks.emplace_back(listing("Other measures", other_measures(results), Shown::files_only));
  if (job.measures.empty() && !job.all) {
    report.blocks.emplace_back(DisplayTable{
        .caption = fmt::format("--all or --csv FILE gives all {} measures; --html FILE draws them.", every.size()),
        .shown = Shown::terminal_only});
  }
  return report;
}

}  // namespace

void check_measures(const Job& job, const rules::MeasurePlan& plan) {
  for (const std::string& name : rejoin_names(plan, job.measures)) {
    if (!has_numbered_cells(plan, name)) select_quantities(plan, {name}, "--measure");
  }
}

Report run_report(const Job& job, const rules::MeasurePlan& plan, const Played& played) {
  const std::uint64_t games = played.tally.games;
  const RunResults results(plan, played.tally);
  Report report = report_of_results(job, results);
  report.provenance.trials = games;
  report.subtitle = fmt::format("{}{}, seed {}; ± is the 95% interval", played.stopped ? "INTERRUPTED after " : "",
                                show_count(games, "game"), job.provenance.seed.value_or(0));
  report.warnings = limit_warnings(limits_met(plan, played.tally));
  std::ranges::move(rough_warnings(job, results), std::back_inserter(report.warnings));
  if (played.stopped) {
    report.warnings.push_back(
        fmt::format("interrupted: these results are of the {} games that were done", show_count(games)));
  } else if (!played.precise) {
    report.warnings.push_back(precision_warning(job.precision, games, job.provenance.trials.value_or(0)));
  }
  return report;
}

Report exact_report(const Job& job, const rules::MeasurePlan& plan, const sim::ExactResult& result) {
  Report report = report_of_results(job, RunResults(plan, result));
  report.subtitle = fmt::format("exact, from {} states of the game", show_count(result.states));
  report.facts.push_back({"states", static_cast<std::int64_t>(result.states)});
  report.warnings = limit_warnings(limits_met(plan, result));
  mention_unsolved(report, result.left_out);
  return report;
}

Report mixed_report(const Job& job, const rules::MeasurePlan& plan, const sim::Tally& tally,
                    const sim::ExactResult* exact, bool has_every_row) {
  Evidence evidence(tally);
  if (exact != nullptr) evidence = has_every_row ? Evidence(*exact) : Evidence(tally, *exact);
  const RunResults results(plan, evidence);
  Report report = report_of_results(job, results);
  report.provenance.trials = tally.games;
  report.warnings = limit_warnings(limits_met(plan, tally));
  std::ranges::move(rough_warnings(job, results), std::back_inserter(report.warnings));
  constexpr double beyond_every_digit = 1e-11;
  if (exact != nullptr && exact->left_out > beyond_every_digit) mention_unsolved(report, exact->left_out);
  return report;
}

void mention_unsolved(Report& report, double chance) {
  constexpr double enough_to_show = 1e-6;
  report.facts.push_back({"left_out", chance});
  if (chance <= 0) return;
  (chance < enough_to_show ? report.notes : report.warnings)
      .push_back(fmt::format(
          "Not followed exactly: very rare or endless games, with a chance of at most {:.2g} in all.", chance));
}

}  // namespace sandtable::analysis
