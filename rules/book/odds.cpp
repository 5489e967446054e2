#include "rules/book/odds.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "rules/book/band.hpp"
#include "rules/text/numbers.hpp"

namespace sandtable::rules {
namespace {

constexpr double longest_odds = 100'000;

std::optional<int> place_of_odds(std::string_view odds) {
  const std::size_t colon = odds.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const double attack = parse_number(odds.substr(0, colon)).value_or(0);
  const double defence = parse_number(odds.substr(colon + 1)).value_or(0);
  const auto [smaller, larger] = std::minmax(attack, defence);
  if (smaller <= 0 || larger > longest_odds * smaller) return std::nullopt;
  const double steps = (larger - smaller) * odds_steps / smaller;
  if (std::abs(steps - std::round(steps)) > 1e-6) return std::nullopt;
  return (attack < defence ? -2 : 2) * static_cast<int>(std::lround(steps));
}

}  // namespace

// With each of its odds replaced by its place, a heading is a band like any other.
std::optional<Band> parse_odds(std::string_view heading) {
  if (heading.find(':') == std::string_view::npos) return std::nullopt;
  std::string text(heading);
  std::erase(text, ' ');
  std::ranges::replace(text, ',', '.');
  for (std::size_t at = 0; (at = text.find_first_of("0123456789", at)) != std::string::npos;) {
    const std::size_t length = std::min(text.find_first_not_of("0123456789.:", at), text.size()) - at;
    const std::optional<int> place = place_of_odds(std::string_view(text).substr(at, length));
    if (!place) return std::nullopt;
    const std::string digits = std::to_string(*place);
    text.replace(at, length, digits);
    at += digits.size();
  }
  return parse_band(text);
}

std::vector<Band> odds_bands(const std::vector<Text>& headings) {
  std::vector<Band> bands;
  for (const Text& heading : headings) {
    const std::optional<Band> band = parse_odds(heading.value);
    if (!band) return {};
    bands.push_back({band->low, band->high, heading.place});
  }
  return bands;
}

}  // namespace sandtable::rules
