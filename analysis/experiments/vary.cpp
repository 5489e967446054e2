#include "analysis/experiments/vary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "analysis/writers/amount.hpp"
#include "rules/book/read/values.hpp"
#include "rules/book/settings.hpp"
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

bool is_digits(std::string_view text, std::size_t least, std::size_t most) {
  return text.size() >= least && text.size() <= most && text.find_first_not_of("0123456789") == std::string_view::npos;
}

// "1,000", or "1,500" after a larger number. "100,200" and "1,100" are lists like any other.
std::optional<std::string> thousands_among(std::string_view values) {
  std::string_view before;
  std::string_view last;
  for (std::size_t at = 0; at <= values.size();) {
    const std::size_t end = std::min(values.find_first_of(",:", at), values.size());
    const std::string_view piece = values.substr(at, end - at);
    const bool is_group = at > 0 && values[at - 1] == ',' && is_digits(piece, 3, 3);
    if (is_group && is_digits(last, 1, 3) && !last.starts_with('0') &&
        (piece.starts_with('0') || (last.size() == 1 && is_digits(before, 3, 3)))) {
      return fmt::format("{},{}", last, piece);
    }
    before = last;
    last = rules::trimmed(piece);
    if (last.starts_with('-')) last.remove_prefix(1);
    at = end + 1;
  }
  return std::nullopt;
}

// In `odds`, a NAME may be an attribute with no owner, or with an argument as its owner.
std::vector<std::string> labels_of(const rules::Rulebook& book, std::string_view name) {
  if (const std::optional<rules::Knob> knob = rules::look_up_knob(book, name)) return knob->labels;
  if (std::ranges::count(name, '.') == 1) name.remove_prefix(name.find('.') + 1);
  const auto attribute = std::ranges::find(book.attributes, rules::trimmed(name), &rules::Attribute::name);
  return attribute == book.attributes.end() ? std::vector<std::string>() : rules::labels_of(*attribute);
}

class VaryReader {
 public:
  explicit VaryReader(std::string_view argument) : argument_(argument) {}

  // `equals` is where the name ends.
  [[nodiscard]] Vary read(std::size_t equals, const std::vector<std::string>& labels) const {
    Vary vary{std::string(argument_), rules::composed(rules::trimmed(argument_.substr(0, equals)))};
    vary.labelled = !labels.empty();
    if (vary.name.empty()) refuse("there is no name; write NAME=LO:HI[:STEP] or NAME=A,B,C");
    if (equals == std::string_view::npos) {
      vary.values = labels;
      return vary;
    }
    const std::string_view values = argument_.substr(equals + 1);
    if (labels.empty()) refuse_thousands_commas(values);
    const auto is_label = [&](const std::string& item) {
      return rules::find_label(labels, rules::composed(item)) != nullptr;
    };
    std::vector<std::string> items = rules::split_outside_brackets(values, ',');
    if (!labels.empty()) items = rules::rejoin_at_commas(items, is_label);
    for (const std::string& item : items) {
      if (is_label(item)) {
        vary.values.push_back(item);
        continue;
      }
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
    throw rules::BadInput(fmt::format("--vary {}: {}", rules::printable(rules::shortened(argument_, 80)), cause));
  }

 private:
  void refuse_thousands_commas(std::string_view values) const {
    const std::optional<std::string> grouped = thousands_among(values);
    if (!grouped) return;
    refuse(fmt::format("{} could be one number or two; write {}, or put a space after the comma",
                       rules::in_quotes(*grouped), rules::without_thousands_marks(*grouped).value_or("")));
  }

  // "1.000:3.000", but not "1.000:3.000:0.125", where the point is plainly a decimal one.
  void refuse_thousands_points(const std::vector<std::string>& parts) const {
    const auto is_decimal = [](const std::string& part) {
      return part.find('.') != std::string::npos && !rules::without_thousands_marks(part);
    };
    if (std::ranges::any_of(parts, is_decimal)) return;
    for (const std::string& part : parts) {
      const std::optional<std::string> whole = rules::without_thousands_marks(part);
      if (!whole || !part.ends_with(".000")) continue;
      refuse(fmt::format("{0} could mean {1} or {2}; write {1} or {2}", rules::in_quotes(part), *whole,
                         part.substr(0, part.size() - 4)));
    }
  }

  [[nodiscard]] Vary::Range read_range(std::string_view item) const {
    const std::vector<std::string> parts = rules::split_outside_brackets(item, ':');
    if (parts.size() < 2 || parts.size() > 3) refuse("a range is LO:HI or LO:HI:STEP");
    refuse_thousands_points(parts);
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

  std::string_view argument_;
};

}  // namespace

Vary parse_vary(std::string_view argument) { return VaryReader(argument).read(argument.rfind('='), {}); }

std::vector<Vary> parse_varies(const std::vector<std::string>& arguments, const rules::Rulebook& book) {
  std::vector<Vary> varies;
  for (const std::string& argument : arguments) {
    // A name may hold an =, and so may a label.
    const std::size_t first = argument.find('=');
    const std::size_t equals = labels_of(book, argument.substr(0, first)).empty() ? argument.rfind('=') : first;
    Vary vary = VaryReader(argument).read(equals, labels_of(book, argument.substr(0, equals)));
    if (std::ranges::find(varies, vary.name, &Vary::name) != varies.end()) {
      VaryReader(argument).refuse(rules::in_quotes(vary.name) + " is varied twice; list its values once");
    }
    varies.push_back(std::move(vary));
  }
  return varies;
}

}  // namespace sandtable::analysis
