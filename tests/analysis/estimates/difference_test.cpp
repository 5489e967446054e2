#include "analysis/estimates/difference.hpp"

#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <vector>

namespace sandtable::analysis {
namespace {

// One game's top and bottom in the base, then in the variant.
using PairedGame = std::array<int, 4>;

Difference difference_over(const std::vector<PairedGame>& games) {
  const rules::MeasurePlan plan{.measures = {{.name = "m"}}, .series = {{.top = 0, .bottom = 1}}, .counters = 2};
  const Quantity quantity{.name = "m", .cell = {.top = {0, 0}, .bottom = {1, 0}}};
  sim::PairedTally tally;
  const auto add = [](sim::Tally& to, int top, int bottom) {
    to.merge(
        {1, {{{0, 0}, {top, top * top}}, {{1, 0}, {bottom, bottom * bottom}}}, {{{{0, 0}, {1, 0}}, top * bottom}}});
  };
  for (const PairedGame& game : games) {
    add(tally.base, game[0], game[1]);
    add(tally.variant, game[2], game[3]);
    for (const auto& [base, variant] : products_needed(quantity, quantity)) {
      tally.products[{base, variant}] += game.at(base.counter) * game.at(2 + variant.counter);
    }
  }
  return estimate_difference(plan, quantity, plan, quantity, tally);
}

std::vector<PairedGame> wins_and_losses(int both, int base_only, int variant_only, int neither) {
  std::vector<PairedGame> games(both, {1, 1, 1, 1});
  games.insert(games.end(), base_only, {1, 1, 0, 1});
  games.insert(games.end(), variant_only, {0, 1, 1, 1});
  games.insert(games.end(), neither, {0, 1, 0, 1});
  return games;
}

TEST_CASE("a paired difference of ratios has the error worked out game by game") {
  const std::vector<PairedGame> games{{2, 5, 3, 5}, {0, 1, 0, 2}, {7, 9, 7, 8}, {1, 4, 2, 4}, {3, 6, 5, 7}};
  const double base = 13.0 / 25;
  const double variant = 17.0 / 26;
  double squares = 2 / (5.0 * 5.2);
  for (const PairedGame& game : games) {
    squares += std::pow((game[2] - variant * game[3]) / 5.2 - (game[0] - base * game[1]) / 5.0, 2);
  }
  const Difference found = difference_over(games);
  CHECK(found.change.value == doctest::Approx(variant - base));
  CHECK(found.change.standard_error == doctest::Approx(std::sqrt(squares / 20)));
  CHECK_FALSE(found.identical);
}

TEST_CASE("games that never differ leave a narrow interval round exactly 0") {
  const Difference found = difference_over(wins_and_losses(500, 0, 0, 500));
  CHECK(found.change.value == 0);
  CHECK(verdict_of(found, false) == "same");
  CHECK(found.change.high == doctest::Approx(2.776 / 1000).epsilon(0.0001));
}

TEST_CASE("equal totals from different games are noise, not the same") {
  CHECK(verdict_of(difference_over(wins_and_losses(400, 100, 100, 400)), false) == "noise");
}

TEST_CASE("a divisor of 0 gives no difference") {
  const Difference found = difference_over({{1, 2, 0, 0}, {1, 1, 0, 0}});
  CHECK(found.base.has_value());
  CHECK_FALSE(found.change.has_value());
  CHECK(verdict_of(found, false) == "unknown");
}

TEST_CASE("telling 50% from 60% takes the textbook 385 games of each") {
  const Difference found = difference_over(wins_and_losses(500, 0, 100, 400));
  CHECK(found.games_to_notice() == 385);
  CHECK(found.pairing_gain() == doctest::Approx(0.49 / 0.092).epsilon(0.01));
}

TEST_CASE("the bar for real rises with the number of findings") {
  CHECK(real_among({0.04}) == std::vector{true});
  CHECK(real_among({0.04, 0.5}) == std::vector{false, false});
  CHECK(real_among({0.04, 0.01, 0.02}) == std::vector{true, true, true});
  CHECK(real_among({0.04, 0.01, 0.03}) == std::vector{false, true, false});
  CHECK(real_among({no_value, 0.04}) == std::vector{false, true});
}

TEST_CASE("a mean of few samples has Student's interval") {
  const Estimate mean = estimate_mean({1, 2, 3, 4, 5});
  CHECK(mean.value == 3);
  CHECK(mean.half_width() == doctest::Approx(2.776445 * std::sqrt(0.5)));
  CHECK(p_value_of({.value = mean.half_width(), .standard_error = mean.standard_error}, 5) == doctest::Approx(0.05));
  CHECK_FALSE(estimate_mean({}).has_value());
}

}  // namespace
}  // namespace sandtable::analysis
