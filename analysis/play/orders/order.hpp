// A plain order: what to take, and when. It can be followed here, or written out for people and as a script.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "rules/strategy/choice.hpp"

namespace sandtable::analysis::orders {

// One thing seen, or whether it is a certain label.
struct Term {
  static constexpr int the_option = -1;  // in a choice among numbers

  int seen = 0;
  int label = -1;

  friend bool operator==(const Term&, const Term&) = default;
};

// first * scale + second * sign
struct Figured {
  Term first;
  int scale = 1;
  Term second;
  int sign = 0;

  [[nodiscard]] std::int64_t value(std::span<const std::int32_t> seen, std::int32_t option = 0) const;

  friend bool operator==(const Figured&, const Figured&) = default;
};

struct Condition {
  Figured what;
  std::int64_t threshold = 0;
  bool at_least = true;  // or else below

  [[nodiscard]] bool holds(std::span<const std::int32_t> seen) const {
    return (what.value(seen) >= threshold) == at_least;
  }
};

struct Pick {
  enum class Kind : std::uint8_t {
    named,   // `option`; among numbers, the nearest to it
    copied,  // the number nearest to `by` plus `option`
    least,   // by `by`, among those that meet `filter` if any do
    most,
    die,
    random
  };

  Kind kind = Kind::named;
  std::int32_t option = 0;
  Figured by;
  std::optional<Condition> filter;
  std::vector<std::pair<std::int32_t, int>> faces;  // of the die: an option, and how many faces give it

  [[nodiscard]] bool is_thrown() const { return kind == Kind::die || kind == Kind::random; }
  [[nodiscard]] int die_size() const;
};

struct Order {
  std::vector<Condition> conditions;  // all must hold
  Pick pick;

  [[nodiscard]] bool fits(std::span<const std::int32_t> seen) const;
};

// The first that fits, and whose pick is open, is followed. The last has no conditions.
using OrderList = std::vector<Order>;

constexpr int closed = -1;

// An index of decision.options, or `closed`. Only a pick that is thrown for reads `luck`.
int picked(const Pick& pick, const rules::ChoiceInfo& choice, const rules::Decision& decision, std::uint64_t luck = 0);

// The pick that the list comes to, or null if none is open, so that the first option is taken.
const Pick* pick_followed(const OrderList& list, const rules::ChoiceInfo& choice, const rules::Decision& decision);

// The chance of each option under a pick that is open; null stands for the first option.
void option_chances(const Pick* pick, const rules::ChoiceInfo& choice, const rules::Decision& decision,
                    std::vector<double>& chances);

// 0 for most numbers, and more for those that are easier to remember.
int roundness(std::int64_t number);

}  // namespace sandtable::analysis::orders
