#include "cli/count.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>

#include "analysis/writers/amount.hpp"
#include "rules/text/diagnostic.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::cli {
namespace {

bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char letter) { return letter >= '0' && letter <= '9'; });
}

// Only between groups of three: "1,5" is a continental fraction and not 15.
std::string without_grouping(std::string text) {
  const std::size_t first = text.find_first_of(",_' ");
  if (first == std::string::npos || first == 0 || first > 3 || (text.size() - first) % 4 != 0) return text;
  const char mark = text[first];
  for (std::size_t at = first; at < text.size(); ++at) {
    if ((text[at] == mark) != ((at - first) % 4 == 0)) return text;
  }
  std::erase(text, mark);
  return text;
}

// Takes "k", "M", "e6" and the like off the end, and gives their power of ten.
std::optional<int> take_power(std::string& text) {
  constexpr int beyond_any_count = 40;
  const std::size_t at = text.find_first_of("kmgbe");
  if (at == std::string::npos) return 0;
  const std::string suffix = text.substr(at);
  text.resize(at);
  if (suffix == "k") return 3;
  if (suffix == "m") return 6;
  if (suffix == "g" || suffix == "b") return 9;
  const std::optional<int> power = suffix[0] == 'e' ? rules::parse_whole_number(suffix.substr(1)) : std::nullopt;
  if (!power || *power < 0) return std::nullopt;
  return std::min(*power, beyond_any_count);
}

// The number's plain digits, if it is whole.
std::optional<std::string> digits_of_count(std::string_view typed) {
  std::string text = rules::case_folded(rules::trimmed(typed));
  const std::optional<int> power = take_power(text);
  if (!power) return std::nullopt;
  text = without_grouping(text);
  const std::size_t point = std::min(text.find('.'), text.size());
  std::string fraction = text.substr(std::min(point + 1, text.size()));
  // "100.000" is a hundred to some and a hundred thousand to others.
  if (*power == 0 && fraction.size() == 3) return std::nullopt;
  fraction.erase(fraction.find_last_not_of('0') + 1);
  if (point == 0 || std::ssize(fraction) > *power) return std::nullopt;
  fraction.resize(static_cast<std::size_t>(*power), '0');
  text = text.substr(0, point) + fraction;
  return all_digits(text) ? std::optional(text) : std::nullopt;
}

}  // namespace

std::uint64_t parse_count(std::string_view text, std::string_view option, std::uint64_t least, std::uint64_t most) {
  const auto refusal = [&](const std::string& cause) {
    return rules::BadInput(fmt::format("{} {}: {}", option, rules::printable(rules::shortened(text, 40)), cause));
  };
  const std::string too_small = "it must be at least " + analysis::show_count(least);
  const std::optional<std::string> digits = digits_of_count(text);
  if (!digits) {
    if (rules::parse_number(text).value_or(0) < 0) throw refusal(too_small);
    throw refusal(most >= 1'000'000 ? "write a whole number, such as 5000, 1e6, 1,000,000 or 1M"
                                    : "write a whole number");
  }
  std::uint64_t count = 0;
  const bool fits = std::from_chars(digits->data(), digits->data() + digits->size(), count).ec == std::errc{};
  if (!fits || count > most) throw refusal("it must be at most " + analysis::show_count(most));
  if (count < least) throw refusal(too_small);
  return count;
}

}  // namespace sandtable::cli
