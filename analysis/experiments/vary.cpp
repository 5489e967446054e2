#include "analysis/experiments/vary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "analysis/writers/amount.hpp"
#include "rules/text/diagnostic.hpp"
#include "rules/text/lists.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

constexpr int most_range_decimals = 6;
constexpr double largest_end = 4e9;

double power_of_ten(int decimals) {
  double power = 1;
  for (int place = 0; place < decimals; ++place) power *= 10;
  return power;
}

// "10-30", "10..30" and "10 to 30", which would otherwise be read as a sum or refused obscurely.
bool is_misspelt_range(std::string_view item) {
  return std::ranges::any_of(std::initializer_list<std::string_view>{"..", "-", "–", " to "}, [&](auto between) {
    const std::size_t at = item.find(between, 1);
    return at != std::string_view::npos && rules::parse_number(item.substr(0, at)) &&
           rules::parse_number(item.substr(at + between.size()));
  });
}

class VaryReader {
 public:
  VaryReader(std::string_view argument, std::string_view option) : argument_(argument), option_(option) {}

  [[nodiscard]] Vary read() const {
    const std::size_t equals = argument_.rfind('=');
    Vary vary{std::string(argument_), rules::composed(rules::trimmed(argument_.substr(0, equals)))};
    if (vary.name.empty()) refuse("there is no name; write NAME=LO:HI[:STEP] or NAME=A,B,C");
    if (equals == std::string_view::npos) return vary;
    const std::vector<std::string> items = rules::split_outside_brackets(argument_.substr(equals + 1), ',');
    for (const std::string& item : items) {
      if (item.empty()) refuse("a value is missing; write NAME=LO:HI[:STEP] or NAME=A,B,C");
      if (is_misspelt_range(item)) refuse("write a range with a colon, as in 10:30");
      if (item.find(':') == std::string::npos) {
        vary.values.push_back(item);
        continue;
      }
      const Vary::Range range = read_range(item);
      write_out(range, vary.values);
      if (items.size() == 1) vary.range = range;
    }
    return vary;
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    throw rules::BadInput(fmt::format("{} {}: {}", option_, rules::printable(rules::shortened(argument_, 80)), cause));
  }

 private:
  [[nodiscard]] Vary::Range read_range(std::string_view item) const {
    const std::vector<std::string> parts = rules::split_outside_brackets(item, ':');
    if (parts.size() < 2 || parts.size() > 3) refuse("a range is LO:HI or LO:HI:STEP");
    Vary::Range range;
    range.low = read_number(parts[0], range.decimals);
    range.high = read_number(parts[1], range.decimals);
    if (parts.size() == 3) range.step = read_number(parts[2], range.decimals);
    if (range.low > range.high) {
      refuse(fmt::format("the range is empty, as it runs backward; write {}:{}", parts[1], parts[0]));
    }
    if (range.step && *range.step <= 0) refuse("the step must be more than 0");
    return range;
  }

  // Raises `decimals` to as many as the number has.
  double read_number(const std::string& text, int& decimals) const {
    const std::optional<double> number = rules::parse_number(text);
    if (text.empty()) refuse("a number is missing; a range is LO:HI or LO:HI:STEP");
    if (!number) refuse(rules::in_quotes(text) + " is not a number");
    if (std::abs(*number) > largest_end) refuse(rules::in_quotes(text) + " is too large");
    while (std::round(*number * power_of_ten(decimals)) / power_of_ten(decimals) != *number) {
      if (++decimals > most_range_decimals)
        refuse(fmt::format("{} has more than {} decimals", text, most_range_decimals));
    }
    return *number;
  }

  // Counts in whole units of the last decimal place, so that the end is met exactly.
  void write_out(const Vary::Range& range, std::vector<std::string>& values) const {
    const double unit = power_of_ten(range.decimals);
    const std::int64_t low = std::llround(range.low * unit);
    const std::int64_t high = std::llround(range.high * unit);
    const std::int64_t step = range.step ? std::llround(*range.step * unit) : 1;
    const std::uint64_t count = values.size() + static_cast<std::uint64_t>((high - low) / step) + 1;
    if (count > max_points) {
      refuse(fmt::format("that is {} values, and the limit is {}; take a larger step", show_count(count),
                         show_count(max_points)));
    }
    for (std::int64_t at = low; at <= high; at += step) {
      values.push_back(rules::number_text(static_cast<double>(at) / unit));
    }
  }

  std::string_view argument_, option_;
};

}  // namespace

Vary parse_vary(std::string_view argument, std::string_view option) { return VaryReader(argument, option).read(); }

std::vector<Vary> parse_varies(const std::vector<std::string>& arguments, std::string_view option) {
  std::vector<Vary> varies;
  for (const std::string& argument : arguments) {
    Vary vary = parse_vary(argument, option);
    if (std::ranges::find(varies, vary.name, &Vary::name) != varies.end()) {
      VaryReader(argument, option).refuse(rules::in_quotes(vary.name) + " is varied twice; list its values once");
    }
    varies.push_back(std::move(vary));
  }
  return varies;
}

}  // namespace sandtable::analysis
