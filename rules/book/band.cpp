#include "rules/book/band.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <initializer_list>

#include "rules/text/numbers.hpp"
#include "rules/text/spelling.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

constexpr std::size_t longest_band_text = 60;
constexpr std::size_t most_band_digits = 9;

// Small letters, no spaces, and a hyphen for every kind of dash.
std::string squeezed_band(std::string_view text) {
  const auto is_digit = [](char32_t code) { return code >= '0' && code <= '9'; };
  std::string plain;
  bool spaced = false;
  while (!text.empty()) {
    const Character next = first_character(text);
    text.remove_prefix(next.bytes);
    const bool parts_digits = spaced && is_digit(next.code) && !plain.empty() && is_digit(plain.back());
    spaced = is_space(next.code);
    if (parts_digits) plain += ' ';
    if (!spaced)
      append_character(plain, (next.code >= 0x2010 && next.code <= 0x2015) || next.code == 0x2212 ? '-' : next.code);
  }
  return case_folded(plain);
}

struct BandEnd {
  int value = 0;
  std::size_t zeros = 0;  // how many, if it is written with nothing else
};

class BandScanner {
 public:
  explicit BandScanner(std::string_view text) : rest_(text) {}

  std::optional<Band> scan() {
    const std::optional<Band> band = rest_.find_first_of("+-0123456789") == 0 ? number_first() : words_first();
    return rest_.empty() ? band : std::nullopt;
  }

 private:
  bool take(std::initializer_list<std::string_view> words) {
    const auto found = std::find_if(words.begin(), words.end(), [&](auto word) { return rest_.starts_with(word); });
    if (found != words.end()) rest_.remove_prefix(found->size());
    return found != words.end();
  }

  std::optional<BandEnd> number() {
    const bool negative = take({"-"});
    if (!negative) take({"+"});
    const std::size_t digits = std::min(rest_.find_first_not_of("0123456789"), rest_.size());
    if (digits == 0 || digits > most_band_digits) return std::nullopt;
    int value = 0;
    std::from_chars(rest_.data(), rest_.data() + digits, value);
    rest_.remove_prefix(digits);
    take({".00", ".0", ",00", ",0"});
    return BandEnd{negative ? -value : value, value == 0 ? digits : 0};
  }

  std::optional<Band> open_band(bool upward, int shift) {
    const std::optional<BandEnd> end = number();
    if (!end) return std::nullopt;
    return upward ? Band{end->value + shift, Band::open_high} : Band{Band::open_low, end->value - shift};
  }

  std::optional<Band> words_first() {
    if (take({"<=", "\u2264", "upto", "atmost"})) return open_band(false, 0);
    if (take({">=", "\u2265", "atleast"})) return open_band(true, 0);
    if (take({"<", "under", "below", "lessthan"})) return open_band(false, 1);
    if (take({">", "over", "above", "morethan"})) return open_band(true, 1);
    return std::nullopt;
  }

  // Percentile dice read 00 as 100, and a d10 reads 0 as 10.
  static int top_of(int low, const BandEnd& high) {
    if (high.zeros == 0 || low <= 0) return high.value;
    if (high.zeros == 3) return 1000;
    return high.zeros == 2 || low > 10 ? 100 : 10;
  }

  std::optional<Band> number_first() {
    const std::optional<BandEnd> low = number();
    if (!low) return std::nullopt;
    if (rest_.empty()) return low->zeros == 2 ? Band{100, 100} : Band{low->value, low->value};
    if (take({"+", "ormore", "orhigher", "orabove", "orover", "andup", "andover", "andabove"})) {
      return Band{low->value, Band::open_high};
    }
    const bool ends_in_dash = rest_ == "-" && take({"-"});
    if (ends_in_dash || take({"orless", "orlower", "orbelow", "orunder", "orfewer", "andunder", "andbelow"})) {
      return Band{Band::open_low, low->value};
    }
    if (!take({"-", "to", "...", "..", "\u2026"})) return std::nullopt;
    const std::optional<BandEnd> high = number();
    if (!high || top_of(low->value, *high) < low->value) return std::nullopt;
    return Band{low->value, top_of(low->value, *high)};
  }

  std::string_view rest_;
};

const Band& band_in(const Row& row, std::size_t column) { return row.bands[row.bands.size() == 1 ? 0 : column]; }

}  // namespace

std::optional<Band> parse_band(std::string_view text) {
  if (text.size() > longest_band_text) return std::nullopt;
  const std::string plain = squeezed_band(text);
  if (plain.empty() || plain == "-" || plain == "--" || plain == "none" || plain == "n/a") return Band{};
  return BandScanner(plain).scan();
}

std::optional<double> parse_percentage(std::string_view text) {
  std::string number(trimmed(text));
  if (!number.ends_with('%')) return std::nullopt;
  number.pop_back();
  std::replace(number.begin(), number.end(), ',', '.');
  return parse_number(number);
}

std::string band_text(const Band& band) {
  if (!is_span(band) || band.low < 0) return band_words(band);
  return band.high == Band::open_high ? fmt::format("{}+", band.low) : fmt::format("{}-{}", band.low, band.high);
}

std::string band_words(const Band& band) {
  if (band.empty()) return "none";
  if (band.low == Band::open_low) return fmt::format("{} or less", band.high);
  if (band.high == Band::open_high) return fmt::format("{} or more", band.low);
  return is_span(band) ? fmt::format("{} to {}", band.low, band.high) : std::to_string(band.low);
}

void close_gaps(std::vector<Band*> bands, Rounding round) {
  std::erase_if(bands, [](const Band* band) { return band->empty(); });
  std::ranges::sort(bands, {}, &Band::low);
  for (std::size_t i = 1; i < bands.size(); ++i) {
    Band& lower = *bands[i - 1];
    Band& upper = *bands[i];
    if (lower.high >= upper.low) continue;
    if (round == Rounding::down) lower.high = upper.low - 1;
    if (round == Rounding::up) upper.low = lower.high + 1;
  }
}

std::string loose_row_name(std::string_view name) {
  const std::optional<Band> band = parse_band(name);
  return band && !band->empty() ? band_text(*band) : loosely_spelt(name);
}

Ladder ladder_of(const Table& table, std::size_t column) {
  const auto band = [&](std::size_t row) -> const Band& { return band_in(table.rows[row], column); };
  std::vector<std::size_t> thrown;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    if (!band(row).empty()) thrown.push_back(row);
  }
  if (thrown.empty()) return {};
  const auto lower = [&](std::size_t a, std::size_t b) { return band(a).low < band(b).low; };
  const bool downward = lower(thrown.back(), thrown.front());
  Ladder ladder{band(*std::min_element(thrown.begin(), thrown.end(), lower)).low};
  int top = ladder.low == Band::open_low ? Band::open_low : ladder.low - 1;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const std::size_t row = downward ? table.rows.size() - 1 - i : i;
    if (!band(row).empty()) top = band(row).high;
    if (!band(row).empty() || (top != Band::open_low && top != Band::open_high)) ladder.rungs.push_back({row, top});
  }
  std::stable_sort(ladder.rungs.begin(), ladder.rungs.end(),
                   [](const Rung& a, const Rung& b) { return a.top < b.top; });
  return ladder;
}

}  // namespace sandtable::rules
