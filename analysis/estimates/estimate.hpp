// A number with its 95% interval, from totals over games. The game is the sample: what happens within one game
// is not independent, so every interval comes from how the games' own counts vary.
#pragma once

#include <cmath>
#include <cstdint>

#include "analysis/writers/amount.hpp"
#include "sim/tally.hpp"

namespace sandtable::analysis {

constexpr double z_95 = 1.959963984540054;

// An interval that rests on fewer games or events than this covers the truth too seldom, unless it is widened.
constexpr double enough_games = 15;

// How far an interval can be taken at its word.
enum class Support : std::uint8_t {
  sound,
  few_games,  // too few bear on it to show how it varies
  unvaried,   // a mean that every game shared, so nothing says what a rare game might add
  nearly      // an exact 0 or 1 that may be out by less than the solution can hold
};

// 0/0 has no value. An end of the interval is no_value where the games cannot place it, as for the mean of one.
struct Estimate {
  double value = no_value, low = no_value, high = no_value;
  double standard_error = no_value;
  Support support = Support::sound;

  [[nodiscard]] bool has_value() const { return !std::isnan(value); }
  [[nodiscard]] bool is_rough() const { return support == Support::few_games || support == Support::unvaried; }
  [[nodiscard]] double half_width() const { return (high - low) / 2; }
};

// A value that is not in doubt.
constexpr Estimate certain(double value) { return {value, value, value, 0}; }

// All that is needed to estimate the total of one count over the total of another.
struct RatioSums {
  std::uint64_t games = 0;
  sim::Sums top, bottom;
  sim::Wide product = 0;
};

// What the ratio can be at all.
struct Possible {
  bool never_negative = true;
  bool fraction = false;  // at most 1, unless the games show otherwise
};

// Only 0 and 1 are their own squares, so the sums tell whether any game counted something else.
constexpr bool is_0_or_1(const sim::Sums& count) { return count.sum == count.squares; }

// How many games a divisor really rests on (Kish's effective sample size): few, if only a few added to it.
double effective_games(const sim::Sums& divisor);

// Wilson's interval where each game is one trial or none, and the delta method's otherwise, widened where few games
// or events bear on it.
Estimate estimate_ratio(const RatioSums& sums, Possible possible = {});

// Wilson's interval for a share of independent trials.
Estimate estimate_proportion(double share, double trials);

// Student's t for a two-sided 95% interval from so many games, which must be 2 or more.
double t_95(std::uint64_t games);

}  // namespace sandtable::analysis
