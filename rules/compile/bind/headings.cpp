#include "rules/compile/bind/headings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>

#include "rules/book/band.hpp"
#include "rules/book/odds.hpp"
#include "rules/compile/bind/bind.hpp"
#include "rules/compile/evaluate.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

using ValueSet = std::set<int>;

constexpr std::size_t most_values_followed = 20'000;

std::optional<ValueSet> possible_values(const Builder& build, Ref node);

std::optional<ValueSet> values_of_arithmetic(const Builder& build, Ref node) {
  const std::optional<ValueSet> lefts = possible_values(build, node->parts[0]);
  const std::optional<ValueSet> rights = possible_values(build, node->parts[1]);
  if (!lefts || !rights || lefts->size() * rights->size() > most_values_followed) return std::nullopt;
  ValueSet values;
  for (const int left : *lefts) {
    for (const int right : *rights) {
      if (const std::optional<int> value = calculate(node->kind, left, right)) values.insert(*value);
    }
  }
  return values;
}

std::optional<ValueSet> values_of_branches(const Builder& build, Ref node) {
  ValueSet values;
  for (std::size_t i = 1; i < node->parts.size(); ++i) {
    const bool is_condition = node->kind == Node::Kind::choose && i % 2 == 0 && i + 1 < node->parts.size();
    if (is_condition || node->parts[i]->type == Type::nothing) continue;
    std::optional<ValueSet> branch = possible_values(build, node->parts[i]);
    if (!branch) return std::nullopt;
    values.merge(*branch);
  }
  return values;
}

// Every value that it can have, and perhaps some more. Nothing if they are too many to list.
std::optional<ValueSet> possible_values(const Builder& build, Ref node) {
  using Kind = Node::Kind;
  if (node->kind >= Kind::add && node->kind <= Kind::maximum) return values_of_arithmetic(build, node);
  if (node->kind == Kind::choose || node->kind == Kind::cases) return values_of_branches(build, node);
  if (node->kind == Kind::sequence) return possible_values(build, node->parts.back());
  if (node->kind == Kind::lookup) {
    const auto first = build.data().begin() + node->k[0] + node->k[1];
    return ValueSet(first, first + node->k[2]);
  }
  if (std::int64_t{node->high} - node->low > std::int64_t{most_values_followed}) return std::nullopt;
  ValueSet values;
  for (int value = node->low; value <= node->high; ++value) values.insert(values.end(), value);
  return values;
}

struct Gap {
  Band numbers;
  const Band* above = nullptr;
};

std::vector<Gap> gaps_between(BandList bands) {
  std::erase_if(bands, [](const Band* band) { return band->empty(); });
  std::ranges::sort(bands, {}, &Band::low);
  std::vector<Gap> gaps;
  for (std::size_t i = 1; i < bands.size(); ++i) {
    if (bands[i - 1]->high < bands[i]->low - 1) gaps.push_back({{bands[i - 1]->high + 1, bands[i]->low - 1}, bands[i]});
  }
  return gaps;
}

// The place on the scale of rules/book/odds.hpp. Nothing against something is the worst odds of all.
Ref odds_between(Builder& build, Ref attack, Ref defence, const Syntax& written) {
  using Kind = Node::Kind;
  Refs steps;
  const auto held = [&](Kind kind, Ref left, Ref right) {
    return build.hold(build.arithmetic(kind, left, right, &written), steps);
  };
  const Ref zero = build.constant(0);
  const Ref one = build.constant(1);
  attack = held(Kind::maximum, attack, zero);
  defence = held(Kind::maximum, defence, zero);
  const Ref smaller = held(Kind::minimum, attack, defence);
  const Ref lead = held(Kind::subtract, held(Kind::maximum, attack, defence), smaller);
  const Ref scaled = held(Kind::multiply, lead, build.constant(odds_steps));
  const Ref divisor = held(Kind::maximum, smaller, one);
  const Ref whole = held(Kind::multiply, held(Kind::divide, scaled, divisor), build.constant(2));
  const Ref finite = held(Kind::add, whole, held(Kind::minimum, held(Kind::remainder, scaled, divisor), one));
  const Ref unopposed = build.both(build.equal(smaller, zero), build.at_most(one, lead));
  const Ref size = build.hold(build.choose({unopposed, build.constant(largest_number), finite}), steps);
  const Ref place = build.choose({build.at_most(defence, attack), size, build.arithmetic(Kind::subtract, zero, size)});
  return build.after(std::move(steps), place);
}

void refuse_overlapping_odds(const std::vector<Band>& bands, const std::vector<Text>& headings) {
  for (std::size_t later = 1; later < bands.size(); ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      if (bands[earlier].high < bands[later].low || bands[later].high < bands[earlier].low) continue;
      throw BadInput(headings[later].place,
                     fmt::format("{} and {} hold the same odds", in_quotes(headings[earlier].value),
                                 in_quotes(headings[later].value)));
    }
  }
}

}  // namespace

void warn_of_gaps(Context& context, const BandList& bands, Ref key, std::string_view what, bool thrown) {
  const std::vector<Gap> gaps = gaps_between(bands);
  if (gaps.empty()) return;
  const std::optional<ValueSet> values = possible_values(context.build, key);
  const auto reached = std::ranges::find_if(gaps, [&](const Gap& gap) {
    if (!values) return gap.numbers.low <= key->high && key->low <= gap.numbers.high;
    const auto next = values->lower_bound(gap.numbers.low);
    return next != values->end() && *next <= gap.numbers.high;
  });
  if (reached == gaps.end() && thrown) return;
  const Gap& gap = reached == gaps.end() ? gaps.front() : *reached;
  add_once(reached == gaps.end() ? context.idle_gaps : context.warnings,
           {gap.above->place,
            fmt::format(R"(no {0} is headed {1}, so that rounds up to the {0} for {2}. Printed tables usually round )"
                        R"(down; say which with "round": "down" or "round": "up")",
                        what, band_words(gap.numbers), band_words(*gap.above)),
            Severity::warning});
}

Ref bind_odds(Context& context, Scope& scope, const Syntax& call, Ref /*who*/) {
  const Ref attack = bind_as(context, scope, call.parts[0], Type::number);
  const Ref defence = bind_as(context, scope, call.parts[1], Type::number);
  Refs steps;
  const Ref place = context.build.hold(odds_between(context.build, attack, defence, call), steps);
  return context.build.after(std::move(steps), context.build.retyped(place, Type::odds));
}

Ref index_by_odds(Context& context, Ref key, const std::vector<Text>& headings, Rounding round, const Syntax& written) {
  if (key->type != Type::odds && key->type != Type::number) return nullptr;
  std::vector<Band> bands = odds_bands(headings);
  if (bands.empty() && key->type == Type::odds) {
    refuse(written, "these are odds, so the table's headings must all be odds too, such as 1:2, 3:2 and 3:1");
  }
  if (bands.empty()) return nullptr;
  refuse_overlapping_odds(bands, headings);
  Builder& build = context.build;
  if (key->type == Type::number) {
    const auto is_fraction = [](const Band& band) {
      return band.high < 0 || (!is_span(band) && band.low % (2 * odds_steps) != 0);
    };
    if (const auto fraction = std::ranges::find_if(bands, is_fraction); fraction != bands.end()) {
      add_once(context.warnings, {written.place(),
                                  fmt::format("this is a whole number, so it is never {}; write odds(attack, defence)",
                                              headings[fraction - bands.begin()].value),
                                  Severity::warning});
    }
    key = odds_between(build, key, build.constant(1), written);
  }
  std::vector<Band*> stretched;
  stretched.reserve(bands.size());
  for (Band& band : bands) stretched.push_back(&band);
  close_gaps(stretched, round == Rounding::up ? Rounding::up : Rounding::down);
  Refs steps;
  const Ref place = build.retyped(build.hold(key, steps), Type::number);
  const Ref index = band_index(build, place, nullptr, {BandList(stretched.begin(), stretched.end())});
  return build.after(std::move(steps), index);
}

}  // namespace sandtable::rules
