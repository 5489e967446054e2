#include "rules/text/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <locale>
#include <sstream>

#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

// Takes a sign off the front of the text.
double take_sign(std::string_view& text) {
  for (const std::string_view sign : {"+", "-", "\u2212", "\u2013"}) {
    if (!text.starts_with(sign)) continue;
    text.remove_prefix(sign.size());
    return sign == "+" ? 1 : -1;
  }
  return 1;
}

// Some standard libraries have no from_chars for doubles, and a stream is slow, so whole numbers go first.
std::optional<double> parse_unsigned_number(std::string_view text) {
  if (text.empty() || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos) return std::nullopt;
  if (text.front() == '+' || text.front() == '-') return std::nullopt;
  long long whole = 0;
  const char* end = text.data() + text.size();
  if (const auto [stop, fault] = std::from_chars(text.data(), end, whole); fault == std::errc() && stop == end) {
    return static_cast<double>(whole);
  }
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  double number = 0;
  if (!(stream >> number) || !stream.eof() || !std::isfinite(number)) return std::nullopt;
  return number;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  const double sign = take_sign(text);
  const std::optional<double> size = parse_unsigned_number(text);
  if (!size) return std::nullopt;
  return *size == 0 ? 0 : sign * *size;
}

std::optional<int> whole_number(double number) {
  if (std::floor(number) != number || std::abs(number) > std::numeric_limits<int>::max()) return std::nullopt;
  return static_cast<int>(number);
}

std::optional<int> parse_whole_number(std::string_view text) {
  const std::optional<double> number = parse_number(text);
  return number ? whole_number(*number) : std::nullopt;
}

std::optional<std::string> without_thousands_marks(std::string_view text) {
  std::string plain = take_sign(text) < 0 ? "-" : "";
  const auto take_digits = [&] {
    const std::size_t count = std::min(text.find_first_not_of("0123456789"), text.size());
    plain += text.substr(0, count);
    text.remove_prefix(count);
    return count;
  };
  if (text.starts_with('0')) return std::nullopt;
  if (const std::size_t first = take_digits(); first == 0 || first > 3 || text.empty()) return std::nullopt;
  const std::string_view mark = text.substr(0, first_character(text).bytes);
  if (mark.find_first_of(",. '") != 0 && mark != "\u2019") return std::nullopt;
  while (text.starts_with(mark)) {
    text.remove_prefix(mark.size());
    if (take_digits() != 3) return std::nullopt;
  }
  return text.empty() ? std::optional(plain) : std::nullopt;
}

std::string number_text(double number) { return fmt::format("{}", number); }

}  // namespace sandtable::rules
