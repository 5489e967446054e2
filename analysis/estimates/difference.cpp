#include "analysis/estimates/difference.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace sandtable::analysis {
namespace {

constexpr double z_80 = 0.8416212335729143;  // one-sided
constexpr double false_alarm_rate = 0.05;

// One program's ratio, as totals.
struct RatioSide {
  rules::RowId top, bottom;
  double ratio = 0, mean_bottom = 0;
  double residual_squares = 0;  // of each game's top - ratio * bottom
  double event_size = 1;        // what one game adds, where few add anything
};

RatioSide ratio_side(const rules::Cell& cell, const sim::Tally& tally) {
  const sim::Sums top = tally.sums(cell.top);
  const sim::Sums bottom = tally.sums(cell.bottom);
  const double ratio = static_cast<double>(top.sum) / static_cast<double>(bottom.sum);
  const sim::Wide product = cell.top == cell.bottom ? top.squares : tally.product(cell.top, cell.bottom);
  RatioSide side{cell.top, cell.bottom, ratio, static_cast<double>(bottom.sum) / static_cast<double>(tally.games),
                 static_cast<double>(top.squares) - 2 * ratio * static_cast<double>(product) +
                     ratio * ratio * static_cast<double>(bottom.squares)};
  if (top.magnitude() != 0 && effective_games({top.magnitude(), top.squares}) < enough_games) {
    side.event_size = std::max(1.0, side.residual_squares / static_cast<double>(top.magnitude()));
  }
  return side;
}

sim::Wide cross_product(const sim::PairedTally& tally, rules::RowId base, rules::RowId variant) {
  const auto found = tally.products.find({base, variant});
  return found == tally.products.end() ? 0 : found->second;
}

// The sum over games of the squared difference between the two counts.
double squared_differences(const sim::PairedTally& tally, rules::RowId base, rules::RowId variant) {
  return static_cast<double>(tally.base.sums(base).squares + tally.variant.sums(variant).squares -
                             2 * cross_product(tally, base, variant));
}

// The delta method, applied to the difference between each game's two residuals.
double paired_standard_error(const RatioSide& base, const RatioSide& variant, const sim::PairedTally& tally) {
  const auto cross = [&](rules::RowId of_base, rules::RowId of_variant) {
    return static_cast<double>(cross_product(tally, of_base, of_variant));
  };
  const double shared = cross(base.top, variant.top) - variant.ratio * cross(base.top, variant.bottom) -
                        base.ratio * cross(base.bottom, variant.top) +
                        base.ratio * variant.ratio * cross(base.bottom, variant.bottom);
  const double both_bottoms = base.mean_bottom * variant.mean_bottom;
  const double squares = base.residual_squares / (base.mean_bottom * base.mean_bottom) +
                         variant.residual_squares / (variant.mean_bottom * variant.mean_bottom) -
                         2 * shared / both_bottoms;
  // Two imagined games, one event up and one down, keep the interval honest when few real games differ.
  const double imagined = 2 * std::pow(std::max(base.event_size, variant.event_size), 2) / std::abs(both_bottoms);
  const auto games = static_cast<double>(tally.base.games);
  return std::sqrt((std::max(squares, 0.0) + imagined) / (games * (games - 1)));
}

Estimate with_student_interval(double value, double standard_error, std::uint64_t samples) {
  const double margin = t_95(samples) * standard_error;
  return {value, value - margin, value + margin, standard_error};
}

// Percentiles have no paired sums, so their own intervals are combined as if the runs were separate.
Estimate unpaired_change(const Estimate& base, const Estimate& variant) {
  const double value = variant.value - base.value;
  const double below = std::hypot(variant.value - variant.low, base.high - base.value);
  const double above = std::hypot(variant.high - variant.value, base.value - base.low);
  return {value, value - below, value + above, (value > 0 ? below : above) / z_95};
}

double separate_variance(const Difference& difference) {
  return std::pow(difference.base.standard_error, 2) + std::pow(difference.variant.standard_error, 2);
}

}  // namespace

double Difference::effect_size() const {
  if (change.value == 0) return 0;
  return change.value / std::sqrt(separate_variance(*this) * static_cast<double>(games) / 2);
}

double Difference::games_to_notice() const {
  const double needed = std::ceil(2 * std::pow((z_95 + z_80) / effect_size(), 2));
  return std::isfinite(needed) ? std::max(needed, 1.0) : no_value;
}

double Difference::pairing_gain() const {
  return identical ? no_value : separate_variance(*this) / std::pow(change.standard_error, 2);
}

std::vector<sim::RowPair> products_needed(const Quantity& base, const Quantity& variant) {
  if (base.kind != Quantity::Kind::ratio || variant.kind != Quantity::Kind::ratio) return {};
  return {{base.cell.top, variant.cell.top},
          {base.cell.top, variant.cell.bottom},
          {base.cell.bottom, variant.cell.top},
          {base.cell.bottom, variant.cell.bottom}};
}

Difference estimate_difference(const rules::MeasurePlan& base_plan, const Quantity& base,
                               const rules::MeasurePlan& variant_plan, const Quantity& variant,
                               const sim::PairedTally& tally) {
  Difference found{.base = estimate(base_plan, base, tally.base),
                   .variant = estimate(variant_plan, variant, tally.variant),
                   .games = tally.base.games};
  found.change.value = found.variant.value - found.base.value;
  // The longest seen is a record, not an estimate: another run would give another.
  if (!found.change.has_value() || found.games < 2 || base.kind == Quantity::Kind::longest) return found;

  std::uint64_t samples = found.games;
  if (products_needed(base, variant).empty()) {
    found.change = unpaired_change(found.base, found.variant);
  } else {
    const double error =
        paired_standard_error(ratio_side(base.cell, tally.base), ratio_side(variant.cell, tally.variant), tally);
    // A measure that few games feed has only those to learn its spread from.
    samples = static_cast<std::uint64_t>(std::llround(std::min(
        effective_games(tally.base.sums(base.cell.bottom)), effective_games(tally.variant.sums(variant.cell.bottom)))));
    if (samples >= 2) found.change = with_student_interval(found.change.value, error, samples);
    const double differed = squared_differences(tally, base.cell.top, variant.cell.top) +
                            squared_differences(tally, base.cell.bottom, variant.cell.bottom);
    found.identical = differed == 0;
    if (!base.percent && differed < enough_games) {
      found.change.support = found.identical ? Support::unvaried : Support::few_games;
    }
  }
  if (found.base.support == Support::few_games || found.variant.support == Support::few_games) {
    found.change.support = Support::few_games;
  }
  found.p_value = p_value_of(found.change, samples);
  return found;
}

Estimate estimate_mean(const std::vector<double>& samples) {
  if (samples.empty()) return {};
  const auto count = static_cast<double>(samples.size());
  const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
  if (samples.size() < 2) return {.value = mean};
  double squares = 0;
  for (const double sample : samples) squares += (sample - mean) * (sample - mean);
  return with_student_interval(mean, std::sqrt(squares / (count * (count - 1))), samples.size());
}

double p_value_of(const Estimate& estimate, std::uint64_t samples) {
  if (!estimate.has_value() || std::isnan(estimate.standard_error) || samples < 2) return no_value;
  if (estimate.value == 0) return 1;
  if (estimate.standard_error == 0) return 0;
  const boost::math::students_t spread(static_cast<double>(samples - 1));
  return 2 * boost::math::cdf(spread, -std::abs(estimate.value) / estimate.standard_error);
}

std::vector<bool> real_among(const std::vector<double>& p_values) {
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < p_values.size(); ++i) {
    if (!std::isnan(p_values[i])) order.push_back(i);
  }
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return p_values[i]; });
  std::vector<bool> real(p_values.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    if (p_values[order[rank]] * static_cast<double>(order.size() - rank) > false_alarm_rate) break;
    real[order[rank]] = true;
  }
  return real;
}

std::string_view verdict_of(const Difference& difference, bool real) {
  if (difference.identical) return "same";
  if (std::isnan(difference.p_value)) return "unknown";
  return real ? "real" : "noise";
}

Amount change_of(bool percent, const Estimate& change) {
  const Unit unit = percent ? Unit::points : Unit::change;
  if (change.low == change.high) return {.value = change.value, .unit = unit, .rough = change.is_rough()};
  return {change.value, change.low, change.high, unit, change.is_rough()};
}

}  // namespace sandtable::analysis
