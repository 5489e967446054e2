#include "rules/compile/bind/bands.hpp"

#include <fmt/format.h>

#include <span>

namespace sandtable::rules {
namespace {

constexpr std::int64_t most_tabulated_throws = 20'000;

struct BandTop {
  int top = 0, index = 0;
};

std::vector<BandTop> rising_tops(const BandList& bands) {
  std::vector<BandTop> tops;
  for (std::size_t index = 0; index < bands.size(); ++index) {
    if (!bands[index]->empty()) tops.push_back({bands[index]->high, static_cast<int>(index)});
  }
  if (tops.empty()) throw BadInput(bands[0]->place, "every band of this column is empty");
  std::ranges::sort(tops, {}, &BandTop::top);
  return tops;
}

Ref search_tops(Builder& build, Ref key, std::span<const BandTop> tops) {
  if (tops.size() == 1) return build.constant(tops[0].index);
  const std::size_t half = tops.size() / 2;
  return build.choose({build.between(key, -largest_number, tops[half - 1].top),
                       search_tops(build, key, tops.first(half)), search_tops(build, key, tops.subspan(half))});
}

std::string throws_text(std::int64_t low, std::int64_t high) {
  return low == high ? std::to_string(low) : fmt::format("{} to {}", low, high);
}

}  // namespace

bool is_tabulated(Ref key, std::size_t columns) {
  return (std::int64_t{key->high} - key->low + 1) * std::max<std::int64_t>(1, static_cast<std::int64_t>(columns)) <=
         most_tabulated_throws;
}

Ref band_index(Builder& build, Ref key, Ref column, const std::vector<BandList>& columns) {
  using Kind = Node::Kind;
  std::vector<std::vector<BandTop>> all;
  std::int64_t low = key->high;
  std::int64_t high = key->low;
  for (const BandList& bands : columns) {
    const auto& tops = all.emplace_back(rising_tops(bands));
    low = std::min<std::int64_t>(low, tops.front().top);
    if (tops.size() > 1) high = std::max(high, tops[tops.size() - 2].top + std::int64_t{1});
  }
  const auto fits = [&](std::int64_t from, std::int64_t to) {
    return (to - from + 1) * std::ssize(all) <= most_tabulated_throws;
  };
  const bool bounded = is_tabulated(key, all.size());
  low = bounded ? key->low : std::max<std::int64_t>(low, key->low);
  high = bounded ? key->high : std::clamp<std::int64_t>(high, low, key->high);
  if (!fits(low, high) || std::max(-low, high) > largest_number / 2) {
    Refs searches;
    for (const auto& tops : all) searches.push_back(search_tops(build, key, tops));
    return build.cases(all.size() == 1 ? build.constant(0) : column, std::move(searches));
  }
  std::vector<int> indices;
  for (const auto& tops : all) {
    auto band = tops.begin();
    for (std::int64_t number = low; number <= high; ++number) {
      while (band + 1 != tops.end() && band->top < number) ++band;
      indices.push_back(band->index);
    }
  }
  key = build.arithmetic(Kind::maximum, key, build.constant(static_cast<int>(low)));
  key = build.arithmetic(Kind::minimum, key, build.constant(static_cast<int>(high)));
  if (all.size() > 1) {
    const Ref span = build.constant(static_cast<int>(high - low + 1));
    key = build.arithmetic(Kind::add, key, build.arithmetic(Kind::multiply, column, span));
  }
  return build.lookup(indices, static_cast<int>(low), key);
}

void check_cover(const BandList& bands, Ref dice, const Formula& written, bool exactly) {
  const auto tops = rising_tops(bands);
  const Band& first = *bands[tops.front().index];
  const Band& last = *bands[tops.back().index];
  const std::string reach = fmt::format("{} throws {}", written.text().value, throws_text(dice->low, dice->high));
  Diagnostics found;
  if (first.low > dice->low) {
    found.push_back(
        {first.place, fmt::format("a gap: no band takes {} ({}); begin this band at {}",
                                  throws_text(dice->low, std::min(first.low - 1, dice->high)), reach, dice->low)});
  } else if (exactly && first.low < dice->low && first.low != Band::open_low) {
    found.push_back({first.place, fmt::format("no throw can reach {} ({}); begin the bands at {}",
                                              throws_text(first.low, dice->low - 1), reach, dice->low)});
  }
  if (last.high < dice->high) {
    found.push_back(
        {last.place, fmt::format("a gap: no band takes {} ({}); end this band at {}",
                                 throws_text(std::max(last.high + 1, dice->low), dice->high), reach, dice->high)});
  } else if (exactly && last.high > dice->high && last.high != Band::open_high) {
    found.push_back({last.place, fmt::format("no throw can reach {} ({}); end the bands at {}",
                                             throws_text(dice->high + 1, last.high), reach, dice->high)});
  }
  if (!found.empty()) throw BadInput(std::move(found));
}

}  // namespace sandtable::rules
