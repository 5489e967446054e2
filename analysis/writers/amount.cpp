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

// Four significant digits without trailing zeros, and more if a near certainty would read as 100%.
int exact_decimals(double number, Unit unit) {
  if (number == 0) return 0;
  int decimals = std::clamp(3 - leading_place(number), 0, most_shown_decimals);
  const bool short_of_all = unit == Unit::percent && number < 100;
  while (short_of_all && decimals < most_shown_decimals &&
         in_last_places(number, decimals) == in_last_places(100, decimals)) {
    ++decimals;
  }
  while (decimals > 0 && std::fmod(in_last_places(number, decimals), 10) == 0) --decimals;
  return decimals;
}

std::string fixed_text(double number, int decimals, bool with_sign) {
  if (in_last_places(number, decimals) == 0) return fmt::format("{:.{}f}", 0.0, decimals);
  return with_sign ? fmt::format("{:+.{}f}", number, decimals) : fmt::format("{:.{}f}", number, decimals);
}

bool is_difference(Unit unit) { return unit == Unit::change || unit == Unit::points; }

}  // namespace

int shown_decimals(const Amount& amount) {
  if (!amount.has_value()) return 0;
  if (!has_width(amount)) return exact_decimals(amount.value * shown_scale(amount), amount.unit);
  // One digit of the margin, or two if it starts with a 1, where rounding would change it by up to a third.
  const double margin = (amount.high - amount.low) / 2 * shown_scale(amount);
  return std::clamp(-leading_place(margin / 1.95), 0, most_shown_decimals);
}

std::string show_value(const Amount& amount) {
  if (!amount.has_value()) return "n/a";
  std::string text = fixed_text(amount.value * shown_scale(amount), shown_decimals(amount), is_difference(amount.unit));
  if (amount.unit == Unit::percent) text += "%";
  if (amount.unit == Unit::points) text += " pts";
  return text;
}

std::string show_margin(const Amount& amount) {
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

std::string show(const Amount& amount) {
  const std::string margin = show_margin(amount);
  return margin.empty() ? show_value(amount) : show_value(amount) + " " + margin;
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
