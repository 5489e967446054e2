#include "analysis/estimates/estimate.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace sandtable::analysis {
namespace {

using doctest::Approx;

// Each pair is one game's top and bottom; the whole list is played `times` over.
RatioSums sums_of(const std::vector<std::pair<int, int>>& games, std::uint64_t times = 1) {
  RatioSums sums;
  for (const auto& [top, bottom] : games) {
    const sim::Wide often = times;
    sums.games += times;
    sums.top = {sums.top.sum + often * top, sums.top.squares + often * top * top,
                sums.top.below_zero - often * std::min(top, 0)};
    sums.bottom = {sums.bottom.sum + often * bottom, sums.bottom.squares + often * bottom * bottom};
    sums.product += often * top * bottom;
  }
  return sums;
}

constexpr Possible a_rate{.fraction = true};

TEST_CASE("gains and losses that cancel are not taken for a few rare events") {
  std::vector<std::pair<int, int>> games(1001, {1, 1});
  games.resize(2000, {-1, 1});
  const Estimate margin = estimate_ratio(sums_of(games), {.never_negative = false});
  CHECK(margin.support == Support::sound);
  CHECK(margin.high - margin.value == Approx(1.961 / std::sqrt(1999)).epsilon(1e-3));
  CHECK(margin.value - margin.low == Approx(margin.high - margin.value));
}

TEST_CASE("a share of games gets Wilson's interval") {
  const Estimate found = estimate_ratio({263, {81, 81}, {263, 263}, 81}, a_rate);
  CHECK(found.value == Approx(81.0 / 263));
  CHECK(found.low == Approx(0.2553).epsilon(1e-4));
  CHECK(found.high == Approx(0.3662).epsilon(1e-4));
}

TEST_CASE("games that add nothing to the divisor are no trials") {
  const Estimate found = estimate_ratio(sums_of({{1, 1}, {0, 1}, {0, 0}, {0, 0}}, 10), a_rate);
  CHECK(found.low == estimate_proportion(0.5, 20).low);
}

TEST_CASE("a mean gets Student's interval") {
  // The mean is 5 and the sample variance 100/19; t is 2.093024 for 19 degrees of freedom.
  const Estimate found = estimate_ratio(sums_of({{2, 1}, {4, 1}, {6, 1}, {8, 1}}, 5));
  CHECK(found.value == 5);
  CHECK(found.high - 5 == Approx(2.093024 * std::sqrt(100.0 / 19 / 20)));
  CHECK_FALSE(found.is_rough());
}

TEST_CASE("a mean of few events is rough, and leaves room for more of their size") {
  // Two games in 1,000 add 50. Poisson's interval for 2 events reaches 7.2 of them.
  for (const int size : {50, -50}) {
    const Estimate found = estimate_ratio({1000, {2 * size, 5000}, {1000, 1000}, 2 * size}, {.never_negative = false});
    CHECK(found.support == Support::few_games);
    CHECK((size > 0 ? found.high : found.low) == Approx(7.2 * size / 1000).scale(0).epsilon(0.03));
  }
}

TEST_CASE("a mean that has hardly varied is rough, but a rate of 0 is not") {
  for (const bool never_negative : {true, false}) {
    CHECK(estimate_ratio(sums_of({{0, 1}}, 1000), {never_negative}).support == Support::unvaried);
  }
  CHECK(estimate_ratio(sums_of({{100, 1}}, 1000)).support == Support::unvaried);
  CHECK(estimate_ratio({1000, {5002, 25'022}, {1000, 1000}, 5002}).support == Support::few_games);
  CHECK_FALSE(estimate_ratio(sums_of({{0, 7}}, 1000), a_rate).is_rough());
}

TEST_CASE("a rate with one event rules out no more than a rate with none") {
  const Estimate none = estimate_ratio(sums_of({{0, 30}}, 1000), a_rate);
  CHECK(estimate_ratio({1000, {1, 1}, {30'000, 900'000}, 30}, a_rate).high >= none.high);
}

TEST_CASE("a rate whose events come in clumps is only as sure as its games") {
  const Estimate clumped = estimate_ratio(sums_of({{10, 10}, {0, 10}}, 5000), a_rate);
  CHECK(clumped.standard_error == Approx(0.5 / std::sqrt(9999.0)).scale(0));
}

TEST_CASE("rates of 0 and 1 still have width") {
  for (const int bottom : {1, 7}) {
    const Estimate never = estimate_ratio(sums_of({{0, bottom}}, 1000), a_rate);
    const Estimate always = estimate_ratio(sums_of({{bottom, bottom}}, 1000), a_rate);
    CHECK(never.low == 0);
    CHECK(never.high == Approx(0.003827).scale(0).epsilon(1e-3));
    CHECK(always.low == Approx(1 - never.high));
    CHECK(always.high == 1);
  }
}

TEST_CASE("0/0 has no value") {
  CHECK_FALSE(estimate_ratio(sums_of({{0, 0}}, 50), a_rate).has_value());
  CHECK_FALSE(estimate_ratio({}).has_value());
}

TEST_CASE("one or two games claim little") {
  const Estimate one_mean = estimate_ratio(sums_of({{5, 1}}));
  CHECK(one_mean.value == 5);
  CHECK(std::isnan(one_mean.low));
  CHECK(estimate_ratio(sums_of({{20, 33}}), a_rate).half_width() > 0.4);
  CHECK(estimate_ratio(sums_of({{5, 1}, {5, 1}})).half_width() > 1);
  const Estimate two_rates = estimate_ratio(sums_of({{3, 10}, {8, 10}}), a_rate);
  CHECK(two_rates.low == 0);
  CHECK(two_rates.high == 1);
}

TEST_CASE("only a count that can be negative has an interval below 0") {
  const RatioSums sums = sums_of({{0, 1}, {0, 1}, {9, 1}});
  CHECK(estimate_ratio(sums).low == 0);
  CHECK(estimate_ratio(sums, {.never_negative = false}).low < 0);
}

TEST_CASE("a small spread about a huge mean survives 10^12 games") {
  const Estimate found = estimate_ratio(sums_of({{1'999'999'999, 1}, {2'000'000'000, 1}}, 500'000'000'000));
  CHECK(found.standard_error == Approx(0.5e-6).scale(0));
}

TEST_CASE("t goes smoothly from the library's value to the series") {
  CHECK(t_95(2) == Approx(12.7062047362).epsilon(1e-10));
  CHECK(t_95(200) == Approx(1.9719565443).epsilon(1e-9));
  CHECK(t_95(201) == Approx(1.9718962236).epsilon(1e-9));
  CHECK(t_95(1'000'000'000'000) == Approx(z_95).epsilon(1e-10));
}

}  // namespace
}  // namespace sandtable::analysis
