// A number with its 95% interval, and how people read it: to the digits that the interval supports.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>

namespace sandtable::analysis {

inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

enum class Unit : std::uint8_t {
  number,   // 3.41
  percent,  // 0.523 reads 52.3%
  change,   // a difference of numbers: +0.12
  points    // a difference of fractions: 0.021 reads +2.1 pts
};

// Whatever is not finite counts as absent: an empty cell, a JSON null, a gap in a curve.
struct Amount {
  double value = no_value;
  double low = no_value, high = no_value;  // absent where the value is exact
  Unit unit = Unit::number;
  bool rough = false;  // too few games bear on it for its interval to be trusted

  [[nodiscard]] bool has_value() const { return std::isfinite(value); }
  [[nodiscard]] bool has_interval() const { return has_value() && std::isfinite(low) && std::isfinite(high); }
};

// Whether amounts of this unit are shown multiplied by 100.
constexpr bool in_hundredths(Unit unit) { return unit == Unit::percent || unit == Unit::points; }

// How many decimals the amount is shown with, after any multiplying by 100.
int shown_decimals(const Amount& amount);

// "<0.1" or ">99.9", where so many decimals would make a rate that is possible read as 0 or 100, or an exact number
// that is not 0 read as 0.
std::optional<std::string> bound_in_place_of(const Amount& amount, int decimals);

// To stand without its margin: "52.3%", "+2.1 pts", or "n/a". A rate that no game showed reads "<0.4%", not "0%".
std::string show_value(const Amount& amount);

// To stand before its margin, which says how far a rate of 0% or 100% can be trusted.
std::string show_figure(const Amount& amount);

// "± 0.1"; "(0 to 0.4)" where the interval is lopsided; "" where there is none. "rough" follows, if it is.
std::string show_margin(const Amount& amount);

// Both: "52.3% ± 0.1".
std::string show(const Amount& amount);

// "1,000,000".
std::string show_count(std::uint64_t count);

// "1 game", "1,000 games".
std::string show_count(std::uint64_t count, const std::string& noun);

}  // namespace sandtable::analysis
