#include "analysis/experiments/sensitivity/spread.hpp"
#include "rules/text/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sandtable::analysis {
namespace {

// The interval runs between the readings whose ranks bound the share, and is no narrower than one reading's own.
Estimate percentile_of_readings(const std::vector<Estimate>& readings, double share) {
  const auto count = static_cast<double>(readings.size());
  const auto at = [&](double part) {
    return readings[static_cast<std::size_t>(std::clamp(std::ceil(part * count), 1.0, count)) - 1];
  };
  const Estimate ranks = estimate_proportion(share, count);
  Estimate found{at(share).value, std::fmin(at(ranks.low).value, at(share).low),
                 std::fmax(at(ranks.high).value, at(share).high)};
  // The percentile may lie beyond every reading.
  if (estimate_proportion(1, count).low < std::max(share, 1 - share)) found.support = Support::few_games;
  return found;
}

Chart readings_histogram(const Quantity& quantity, const std::vector<Estimate>& readings) {
  Chart chart{.kind = Chart::Kind::histogram,
              .title = quantity.title + ", over the readings of the rules",
              .label_title = quantity.title,
              .value_title = "Share of readings",
              .series = {{"readings"}}};
  const double rough = std::max((readings.back().value - readings.front().value) / 14, 1e-9);
  const double power = std::pow(10, std::floor(std::log10(rough)));
  double width = 10 * power;
  for (const double round : {5, 2, 1}) width = round * power >= rough ? round * power : width;
  const auto bin_of = [&](const Estimate& reading) { return std::llround(std::floor(reading.value / width)); };
  const auto count = static_cast<double>(readings.size());
  for (auto bin = bin_of(readings.front()); bin <= bin_of(readings.back()); ++bin) {
    const auto edge = [&](auto at) {
      return show_value(amount_of(quantity, certain(static_cast<double>(at) * width)));
    };
    chart.labels.push_back(edge(bin) + " to " + edge(bin + 1));
    const auto inside = static_cast<double>(std::ranges::count(readings, bin, bin_of));
    chart.series.front().values.push_back(amount_of(estimate_proportion(inside / count, count), true));
  }
  return chart;
}

// Of a share of games, a designer asks first whether it is most of them. Among many readings dice alone would put
// some on each side, so only those count that Holm's method keeps.
std::string side_of_half(const std::vector<Estimate>& readings) {
  std::vector<double> p_values;
  p_values.reserve(readings.size());
  for (const Estimate& reading : readings) {
    const double margin = reading.value > 0.5 ? reading.value - reading.low : reading.high - reading.value;
    p_values.push_back(std::erfc(std::abs(reading.value - 0.5) / (margin / z_95) / std::numbers::sqrt2));
  }
  const std::vector<bool> clear = real_among(p_values);
  std::size_t above = 0;
  std::size_t below = 0;
  for (std::size_t i = 0; i < readings.size(); ++i) (readings[i].value > 0.5 ? above : below) += clear[i] ? 1 : 0;
  if (below == readings.size()) return " No reading takes it above 50%.";
  if (above == readings.size()) return " No reading takes it below 50%.";
  return fmt::format(" It is clearly above 50% in {} of the {} and clearly below in {}, so {}.", above, readings.size(),
                     below,
                     above > 0 && below > 0 ? "which side of 50% it lies on rests on the guesses"
                                            : "it is unsure whether the guesses can take it across 50%");
}

}  // namespace

void report_spread(Report& report, const rules::MeasurePlan& plan, const Quantity& quantity,
                   const MeasureEffects& measure) {
  const std::vector<Estimate>& readings = measure.readings;
  if (readings.empty()) return;
  const std::vector<std::pair<std::string, Estimate>> marks{{"least", readings.front()},
                                                            {"p5", percentile_of_readings(readings, 0.05)},
                                                            {"median", percentile_of_readings(readings, 0.5)},
                                                            {"p95", percentile_of_readings(readings, 0.95)},
                                                            {"most", readings.back()}};
  DisplayTable table{.title = fmt::format("{}, over {} readings of the rules", quantity.title, readings.size()),
                     .columns = {"reading", quantity.name}};
  if (const double margin = readings[readings.size() / 2].half_width(); margin > 0) {
    table.caption =
        fmt::format("Dice alone move one reading by about {}.", show_margin(amount_of(quantity, {0, -margin, margin})));
  }
  for (const auto& [name, estimate] : marks) {
    table.rows.push_back(
        {name.starts_with('p') ? name.substr(1) + "th percentile" : name, amount_of(quantity, estimate)});
    report.facts.push_back({"readings." + quantity.name + "." + name, estimate.value});
  }
  const auto shown = [&](std::size_t mark) { return show_value(amount_of(quantity, marks[mark].second)); };
  const bool outcome = measure_of(plan, quantity).kind == rules::MeasureInfo::Kind::outcome;
  report.findings.push_back(fmt::format(
      "{} is {} today. Over {} readings of what the rules leave open, nine in ten put it between {} and {}.{}",
      rules::in_quotes(quantity.title), show(amount_of(quantity, measure.today)), readings.size(), shown(1), shown(3),
      outcome ? side_of_half(readings) : ""));
  report.blocks.emplace_back(std::move(table));
  report.blocks.emplace_back(readings_histogram(quantity, readings));
}

}  // namespace sandtable::analysis
