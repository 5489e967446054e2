#include "analysis/estimates/distribution.hpp"

#include <algorithm>
#include <cmath>

namespace sandtable::analysis {

Distribution::Distribution(const rules::Series& shares, Evidence evidence)
    : counts_before_{0}, errors_before_{0}, exact_(evidence.is_exact()) {
  const rules::RowId whole = rules::bottom_row(shares, 0);
  if (evidence.total(whole) == 0) return;
  for (const rules::RowId row : evidence.seen(shares.top)) {
    numbers_.push_back(row.key);
    bins_.push_back(evidence.ratio(row, whole, {.fraction = true}));
    counts_before_.push_back(counts_before_.back() + evidence.total(row));
    errors_before_.push_back(errors_before_.back() + bins_.back().standard_error);
  }
  if (exact_) return;
  const sim::Sums divisor = evidence.tally()->sums(whole);
  one_in_each_game_ = is_0_or_1(divisor);
  games_ = effective_games(divisor);
}

Estimate Distribution::share_of_bins(std::size_t first, std::size_t end) const {
  if (end == first + 1) return bins_[first];
  const double share = (counts_before_[end] - counts_before_[first]) / counts_before_.back();
  if (exact_) return certain(share);
  // Bins are not tallied against each other. But the standard error of their sum is at most the sum of theirs,
  // and, as all the shares add up to 1, at most the sum of the other bins'.
  const double inside = errors_before_[end] - errors_before_[first];
  const double error = std::min(inside, errors_before_.back() - inside);
  if (one_in_each_game_ || error <= 0) return estimate_proportion(share, games_);
  return {share, std::max(0.0, share - z_95 * error), std::min(1.0, share + z_95 * error), error};
}

Estimate Distribution::share(int low, int high) const {
  if (empty()) return {};
  const auto first = std::lower_bound(numbers_.begin(), numbers_.end(), low) - numbers_.begin();
  const auto end = std::upper_bound(numbers_.begin(), numbers_.end(), high) - numbers_.begin();
  return share_of_bins(static_cast<std::size_t>(first), static_cast<std::size_t>(end));
}

Estimate Distribution::quantile(double share) const {
  if (empty()) return {};
  constexpr double rounding = 1e-12;
  const auto first_to_reach = [&](double Estimate::*part) -> double {
    for (std::size_t bin = 0; bin < numbers_.size(); ++bin) {
      if (share_of_bins(0, bin + 1).*part >= share - rounding) return numbers_[bin];
    }
    return numbers_.back();
  };
  Estimate found{first_to_reach(&Estimate::value), first_to_reach(&Estimate::high), first_to_reach(&Estimate::low)};
  found.standard_error = found.half_width() / z_95;
  // The percentile may lie beyond every number that was seen.
  const Estimate all = share_of_bins(0, numbers_.size());
  if (!exact_ && all.low < std::max(share, 1 - share)) found.support = Support::few_games;
  return found;
}

Estimate Distribution::standard_deviation() const {
  if (empty()) return {};
  const auto moment = [&](double centre, int power) {
    double sum = 0;
    for (std::size_t bin = 0; bin < numbers_.size(); ++bin)
      sum += (counts_before_[bin + 1] - counts_before_[bin]) * std::pow(numbers_[bin] - centre, power);
    return sum / counts_before_.back();
  };
  const double mean = moment(0, 1);
  const double variance = numbers_.size() == 1 ? 0 : moment(mean, 2);
  const double value = std::sqrt(variance);
  if (exact_) return certain(value);
  if (games_ < 2) return {.value = value, .support = Support::few_games};
  if (variance == 0) return {0, 0, 0, 0, Support::unvaried};
  const double kurtosis = moment(mean, 4) / (variance * variance);
  const double relative_error = std::sqrt((kurtosis - (games_ - 3) / (games_ - 1)) / games_) / 2;
  const double factor = std::exp(z_95 * relative_error);
  // A spread that comes from a few far numbers rests on about games / kurtosis of them.
  return {value, value / factor, value * factor, value * relative_error,
          games_ < enough_games * kurtosis ? Support::few_games : Support::sound};
}

Estimate Distribution::longest() const { return empty() ? Estimate{} : certain(numbers_.back()); }

}  // namespace sandtable::analysis
