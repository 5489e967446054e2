#include "analysis/estimates/estimate.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <boost/multiprecision/cpp_int.hpp>

namespace sandtable::analysis {
namespace {

// The sum over games of (top - ratio * bottom)^2. Its three terms nearly cancel, so they are joined exactly.
double squared_residuals(const RatioSums& sums) {
  using Big = boost::multiprecision::int512_t;
  const Big top = sums.top.sum;
  const Big bottom = sums.bottom.sum;
  const Big scaled = bottom * bottom * Big(sums.top.squares) - 2 * top * bottom * Big(sums.product) +
                     top * top * Big(sums.bottom.squares);
  const auto divisor = static_cast<double>(sums.bottom.sum);
  return scaled.convert_to<double>() / (divisor * divisor);
}

// Kish's count of the games that added to a total: fewer than did, if some added far more than others.
double events_behind(double sum, double squares) { return squares > 0 ? sum * (sum / squares) : 0; }

// Every game gave the same ratio. A few more games in each so many might not have.
Estimate estimate_unvarying(double ratio, double games) {
  const bool few = games < enough_games;
  const double might_differ = few ? z_95 * z_95 / games : estimate_proportion(0, games).high;
  const double margin = might_differ * std::max(1.0, std::abs(ratio));
  return {ratio, ratio - margin, ratio + margin, 0, few ? Support::few_games : Support::unvaried};
}

// A sample that is short of events also understates their spread. As in Wilson's interval, each end is put where the
// spread would be if the truth were there, with more events of the size that was seen.
void allow_for_unseen_events(Estimate& estimate, const RatioSums& sums, double residuals, bool fraction) {
  const auto top = static_cast<double>(sums.top.magnitude());
  const auto bottom = static_cast<double>(sums.bottom.sum);
  const auto failures = static_cast<double>(sums.bottom.sum - sums.top.sum);
  const auto failure_squares = static_cast<double>(sums.bottom.squares - 2 * sums.product + sums.top.squares);
  const double plain_margin = estimate.half_width();
  const auto margin = [&](double total) {
    const double pull = z_95 * z_95 * std::max(1.0, residuals / std::abs(total)) / std::abs(2 * bottom);
    return pull + std::hypot(pull, plain_margin);
  };
  const bool few_events = top != 0 && events_behind(top, static_cast<double>(sums.top.squares)) < enough_games;
  const bool few_failures = fraction && events_behind(failures, failure_squares) < enough_games;
  const bool hardly_varied = !fraction && residuals < enough_games * std::min(1.0, std::pow(estimate.value, 2));
  const bool both_signs = sums.top.below_zero != 0 && sums.top.sum + sums.top.below_zero != 0;
  if (hardly_varied || (few_events && (both_signs || estimate.value > 0))) estimate.high = estimate.value + margin(top);
  if (hardly_varied || (few_events && (both_signs || estimate.value < 0))) estimate.low = estimate.value - margin(top);
  if (few_failures) estimate.low = estimate.value - margin(failures);
  if (fraction) {
    // Seeing a few events cannot rule out more than seeing none would.
    const double unseen = estimate_proportion(0, effective_games(sums.bottom)).high;
    if (few_events) estimate.high = std::max(estimate.high, unseen);
    if (few_failures) estimate.low = std::min(estimate.low, 1 - unseen);
  } else if (few_events || hardly_varied) {
    estimate.support = Support::few_games;
  }
}

Estimate estimate_by_delta_method(const RatioSums& sums, double ratio, bool fraction) {
  const double games = effective_games(sums.bottom);
  const double residuals = squared_residuals(sums);
  const bool one_game = games < 1.5;
  if (fraction && (one_game || residuals <= 0)) return estimate_proportion(ratio, games);
  if (one_game) return {.value = ratio, .support = Support::few_games};
  if (residuals <= 0) return estimate_unvarying(ratio, games);
  const double error = std::sqrt(residuals * games / (games - 1)) / std::abs(static_cast<double>(sums.bottom.sum));
  const double margin = t_95(static_cast<std::uint64_t>(std::llround(games))) * error;
  Estimate estimate{ratio, ratio - margin, ratio + margin, error};
  allow_for_unseen_events(estimate, sums, residuals, fraction);
  if (games < enough_games) estimate.support = Support::few_games;
  return estimate;
}

}  // namespace

double effective_games(const sim::Sums& divisor) {
  return events_behind(static_cast<double>(divisor.sum), static_cast<double>(divisor.squares));
}

Estimate estimate_ratio(const RatioSums& sums, Possible possible) {
  if (sums.bottom.sum == 0) return {};
  const auto divisor = static_cast<double>(sums.bottom.sum);
  const double ratio = static_cast<double>(sums.top.sum) / divisor;
  const bool fraction = possible.fraction && ratio >= 0 && ratio <= 1;
  const bool trials = is_0_or_1(sums.top) && is_0_or_1(sums.bottom) && sums.product == sums.top.sum;
  if (trials && fraction) return estimate_proportion(ratio, divisor);
  if (trials && possible.never_negative && ratio < 1 && divisor >= enough_games) {
    // No game has yet counted more than one, but one may.
    Estimate estimate = estimate_proportion(ratio, divisor);
    if (sums.top.sum < enough_games) estimate.support = sums.top.sum == 0 ? Support::unvaried : Support::few_games;
    return estimate;
  }

  Estimate estimate = estimate_by_delta_method(sums, ratio, fraction);
  if (possible.never_negative && estimate.low < 0 && ratio >= 0) estimate.low = 0;
  if (fraction && estimate.high > 1) estimate.high = 1;
  return estimate;
}

Estimate estimate_proportion(double share, double trials) {
  const double variance = share * (1 - share) / trials;
  const double pull = z_95 * z_95 / trials;
  const double centre = (share + pull / 2) / (1 + pull);
  const double margin = z_95 * std::sqrt(variance + pull / (4 * trials)) / (1 + pull);
  // At 0 and 1 the formula is right but for rounding.
  return {share, share <= 0 ? 0 : std::clamp(centre - margin, 0.0, share),
          share >= 1 ? 1 : std::clamp(centre + margin, share, 1.0), std::sqrt(variance)};
}

double t_95(std::uint64_t games) {
  const auto freedom = static_cast<double>(games - 1);
  constexpr double many = 200;
  // Rounded, since its last digits depend on the system's long double.
  if (freedom < many) return std::round(1e12 * boost::math::quantile(boost::math::students_t(freedom), 0.975)) / 1e12;
  // Fisher's expansion is good to nine digits here, and a sweep asks for thousands of these.
  constexpr double z2 = z_95 * z_95;
  constexpr double first = (z2 + 1) / 4;
  constexpr double second = ((5 * z2 + 16) * z2 + 3) / 96;
  constexpr double third = (((3 * z2 + 19) * z2 + 17) * z2 - 15) / 384;
  return z_95 * (1 + (first + (second + third / freedom) / freedom) / freedom);
}

}  // namespace sandtable::analysis
