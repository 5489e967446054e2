// How a quantity differs between two programs that played the same games. Luck that both shared cancels out, so
// the interval is narrower than two separate runs would give.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "analysis/estimates/estimate.hpp"
#include "analysis/estimates/quantity.hpp"
#include "sim/tally.hpp"

namespace sandtable::analysis {

struct Difference {
  Estimate base, variant;
  Estimate change;  // variant less base
  std::uint64_t games = 0;
  double p_value = no_value;  // the chance of so large a change from luck alone
  bool identical = false;     // no game differed

  // The change over the standard deviation of one game, which lets measures in different units be ranked.
  [[nodiscard]] double effect_size() const;
  // Games of each version, on their own dice, that would show the change at the 5% level four times in five.
  [[nodiscard]] double games_to_notice() const;
  // How many times as many games two separate runs would need for the same interval.
  [[nodiscard]] double pairing_gain() const;
};

// The products that a PairedTally must hold for this quantity.
std::vector<sim::RowPair> products_needed(const Quantity& base, const Quantity& variant);

Difference estimate_difference(const rules::MeasurePlan& base_plan, const Quantity& base,
                               const rules::MeasurePlan& variant_plan, const Quantity& variant,
                               const sim::PairedTally& tally);

// The mean of independent samples, with Student's interval.
Estimate estimate_mean(const std::vector<double>& samples);

// The chance of a value so far from 0 by luck alone, where its standard error comes from so many samples.
double p_value_of(const Estimate& estimate, std::uint64_t samples);

// Which findings are real, by Holm's method: the chance that any is luck stays under 5%, however many there are.
// A p-value of no_value is not real, and is not counted.
std::vector<bool> real_among(const std::vector<double>& p_values);

// "real", "noise", "same" where no game differed, or "unknown" where the change has no interval.
std::string_view verdict_of(const Difference& difference, bool real);

// For a report: in points if the quantity is a percentage.
Amount change_of(bool percent, const Estimate& change);

}  // namespace sandtable::analysis
