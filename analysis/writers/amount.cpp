#include "analysis/writers/amount.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable::analysis {
namespace {

constexpr int most_shown_decimals = 8;

double shown_scale(const Amount& amount) { return in_hundredths(amount.unit) ? 100 : 1; }

bool has_width(const Amount& amount) { return amount.has_interval() && amount.high > amount.low; }

int leading_place(double number) { return static_cast<int>(std::floor(std::log10(std::abs(number)))); }

double in_last_places(double number, int decimals) { return std::round(number * std::pow(10, decimals)); }

// Four significant digits without trailing zeros, and always the tenths, so that 1001.5 does not read as whole.
int exact_decimals(double number) {
  if (number == std::round(number)) return 0;
  int decimals = std::clamp(3 - leading_place(number), 1, most_shown_decimals);
  while (decimals > 0 && std::fmod(in_last_places(number, decimals), 10) == 0) --decimals;
  return decimals;
}

// No number of decimals would part a rate of exactly 0 or 1 from its end.
Amount without_interval_at_ends(const Amount& amount) {
  return amount.value == 0 || amount.value == 1 ? Amount{.value = amount.value, .unit = amount.unit} : amount;
}

std::string fixed_text(double number, int decimals, bool with_sign) {
  if (in_last_places(number, decimals) == 0) return fmt::format("{:.{}f}", 0.0, decimals);
  return with_sign ? fmt::format("{:+.{}f}", number, decimals) : fmt::format("{:.{}f}", number, decimals);
}

bool is_difference(Unit unit) { return unit == Unit::change || unit == Unit::points; }

std::string with_unit(const std::string& number, Unit unit) {
  if (unit == Unit::percent) return number + "%";
  return unit == Unit::points ? number + " pts" : number;
}

std::string interval_text(const Amount& amount) {
  if (!has_width(amount)) return "";
  const double scale = shown_scale(amount);
  const int decimals = shown_decimals(amount);
  const double below = amount.value - amount.low;
  const double above = amount.high - amount.value;
  if (std::max(below, above) <= 1.5 * std::min(below, above)) {
    return "± " + fixed_text((below + above) / 2 * scale, decimals, false);
  }
  const bool with_sign = is_difference(amount.unit);
  return fmt::format("({} to {})", fixed_text(amount.low * scale, decimals, with_sign),
                     fixed_text(amount.high * scale, decimals, with_sign));
}

}  // namespace

int shown_decimals(const Amount& amount) {
  if (!amount.has_value()) return 0;
  int decimals = 0;
  if (has_width(amount)) {
    // One digit of the margin, or two if it starts with a 1, where rounding would change it by up to a third.
    const double margin = (amount.high - amount.low) / 2 * shown_scale(amount);
    decimals = std::clamp(-leading_place(margin / 1.95), 0, most_shown_decimals);
  } else {
    decimals = exact_decimals(amount.value * shown_scale(amount));
  }
  while (decimals < most_shown_decimals && bound_in_place_of(without_interval_at_ends(amount), decimals)) ++decimals;
  return decimals;
}

std::optional<std::string> bound_in_place_of(const Amount& amount, int decimals) {
  constexpr double rounding = 1e-13;  // what is left when exact sums cancel
  const bool is_rate = amount.unit == Unit::percent;
  if (!is_rate && (amount.unit != Unit::number || has_width(amount) || amount.value < rounding)) return std::nullopt;
  const double places = std::pow(10, decimals);
  const double all = shown_scale(amount) * places;
  const auto reads_as = [&](double end) { return std::abs(amount.value - end) * all < 0.5 + 1e-9; };
  const double most = amount.value == 0 && has_width(amount) ? amount.high : amount.value;
  const double least = amount.value == 1 && has_width(amount) ? amount.low : amount.value;
  if (reads_as(0) && most > 0) return fmt::format("<{:.{}f}", std::ceil(most * all) / places, decimals);
  if (!is_rate || !reads_as(1) || least >= 1) return std::nullopt;
  return fmt::format(">{:.{}f}", std::min(std::floor(least * all), all - 1) / places, decimals);
}

std::string show_value(const Amount& amount) {
  const auto bound = amount.has_value() ? bound_in_place_of(amount, shown_decimals(amount)) : std::nullopt;
  return bound ? with_unit(*bound, amount.unit) : show_figure(amount);
}

std::string show_figure(const Amount& amount) {
  if (!amount.has_value()) return "n/a";
  const int decimals = shown_decimals(amount);
  const std::string rounded = fixed_text(amount.value * shown_scale(amount), decimals, is_difference(amount.unit));
  return with_unit(bound_in_place_of(without_interval_at_ends(amount), decimals).value_or(rounded), amount.unit);
}

std::string show_margin(const Amount& amount) {
  std::string interval = interval_text(amount);
  if (!amount.rough || !amount.has_value()) return interval;
  return interval.empty() ? "rough" : interval + " rough";
}

std::string show(const Amount& amount) {
  const std::string margin = show_margin(amount);
  return margin.empty() ? show_figure(amount) : show_figure(amount) + " " + margin;
}

std::string show_count(std::uint64_t count) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string show_count(std::uint64_t count, const std::string& noun) {
  return show_count(count) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace sandtable::analysis
