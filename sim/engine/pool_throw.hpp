// What a pool asks of the dice at one moment of play, and what its steps mean. Sampling and `exact` share this.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "rules/compile/code.hpp"
#include "sim/engine/dice.hpp"

namespace sandtable::sim {

// A die as it lies: its number, then its symbols, then its kind, so that dice sort by their numbers.
using Shown = std::int64_t;

constexpr Shown shown(std::int64_t number, int symbols, int kind) { return number * 65536 + (symbols * 16 + kind); }
constexpr std::int64_t number_of(Shown die) { return die >> 16U; }
constexpr int symbols_of(Shown die) { return static_cast<int>(die & 0xffff) / 16; }
constexpr int kind_of(Shown die) { return static_cast<int>(die & 15); }
constexpr bool match(Shown one, Shown other) { return one >> 4U == other >> 4U; }
static_assert(rules::most_kinds_of_die == 16 && rules::most_kinds_of_die * rules::most_symbol_faces == 65536);

// Kept dice that are compounded again and again stop growing here.
constexpr std::int64_t largest_shown = 1'000'000'000;
constexpr Shown compounded(Shown die, std::int64_t more) {
  return shown(std::clamp(number_of(die) + more, -largest_shown, largest_shown), symbols_of(die), kind_of(die));
}

// Kept dice are sorted, with a register for each different face and how many show it. The registers left over hold 0.
constexpr std::int64_t kept_face(Shown die, int count) { return die * 131072 + count; }
constexpr Shown kept_die(std::int64_t face) { return face >> 17U; }
constexpr int kept_count(std::int64_t face) { return static_cast<int>(face & 131071); }
static_assert(rules::most_dice * (1 + rules::most_explosions) <= 131071);

// Places among sorted dice, counted from the lowest.
struct Ranks {
  int first = 0, end = 0;

  [[nodiscard]] int size() const { return end - first; }
};

struct PoolThrow {
  const rules::PoolTable* table = nullptr;
  const rules::DicePool* pool = nullptr;
  const std::int64_t* inputs = nullptr;
  std::span<const std::int64_t> kept;  // dice that lie on the table already

  [[nodiscard]] std::int64_t value(rules::PoolNumber number) const {
    return number.input < 0 ? number.constant : inputs[number.input];
  }
  [[nodiscard]] int kinds() const { return static_cast<int>(pool->dice.size()); }
  [[nodiscard]] int count(int kind) const {
    return static_cast<int>(std::max<std::int64_t>(value(pool->dice[kind].count), 0));
  }
  [[nodiscard]] int sides(int kind) const { return static_cast<int>(value(pool->dice[kind].faces)); }
  [[nodiscard]] const rules::NamedDie* named(int kind) const {
    return pool->dice[kind].named < 0 ? nullptr : &table->named[pool->dice[kind].named];
  }
  // The sides are counted from 1.
  [[nodiscard]] Shown face(int kind, int side) const {
    const rules::NamedDie* die = named(kind);
    return die == nullptr ? shown(side, 0, kind)
                          : shown(die->faces[side - 1].number, die->faces[side - 1].symbols, kind);
  }

  [[nodiscard]] bool has_too_many_dice() const {
    std::int64_t dice = 0;
    for (const rules::LikeDice& like : pool->dice) dice += std::max<std::int64_t>(value(like.count), 0);
    for (const std::int64_t face : kept) dice += kept_count(face);
    return dice > rules::most_dice;
  }
  [[nodiscard]] bool has_impossible_die() const {
    return std::ranges::any_of(pool->dice, [&](const rules::LikeDice& like) {
      return value(like.count) > 0 && (value(like.faces) < 1 || value(like.faces) > rules::most_faces);
    });
  }

  // 1 if the die fits the test; more if it has several symbols that do.
  [[nodiscard]] int times(const rules::DieTest& test, Shown die) const {
    const int found = times_found(test, die);
    return test.negated ? static_cast<int>(found == 0) : found;
  }
  [[nodiscard]] bool fits(const rules::PoolStep& step, Shown die) const {
    return ((step.dice >> kind_of(die)) & 1U) != 0 && times(step.test, die) > 0;
  }
  // What the die adds to a sum, a count or a symbol.
  [[nodiscard]] std::int64_t worth(Shown die) const {
    using Reading = rules::DicePool::Reading;
    if (pool->reading == Reading::count) return times(pool->counted, die);
    return pool->reading == Reading::symbol ? table->symbols[symbols_of(die)].front() : number_of(die);
  }

  // The dice that a step which ranks them leaves as they are.
  [[nodiscard]] Ranks left_by(const rules::PoolStep& step, Ranks ranks) const {
    using Kind = rules::PoolStep::Kind;
    const int amount = static_cast<int>(std::clamp<std::int64_t>(value(step.amount), 0, ranks.size()));
    if (step.kind == Kind::keep_lowest) return {ranks.first, ranks.first + amount};
    if (step.kind == Kind::keep_highest) return {ranks.end - amount, ranks.end};
    if (step.kind == Kind::drop_lowest || step.kind == Kind::reroll_lowest) return {ranks.first + amount, ranks.end};
    return {ranks.first, ranks.end - amount};
  }

 private:
  [[nodiscard]] int times_found(const rules::DieTest& test, Shown die) const {
    using Kind = rules::DieTest::Kind;
    const auto is_listed = [&](std::int64_t one) {
      return std::ranges::any_of(test.values, [&](rules::PoolNumber listed) { return value(listed) == one; });
    };
    switch (test.kind) {
      case Kind::at_least:
        return static_cast<int>(number_of(die) >= value(test.values[0]));
      case Kind::at_most:
        return static_cast<int>(number_of(die) <= value(test.values[0]));
      case Kind::among:
        return static_cast<int>(is_listed(number_of(die)));
      case Kind::symbols:
        return static_cast<int>(std::ranges::count_if(table->symbols[symbols_of(die)], is_listed));
      default:
        const rules::NamedDie* own = named(kind_of(die));
        return static_cast<int>(number_of(die) == (own != nullptr ? own->highest : sides(kind_of(die))));
    }
  }
};

template <typename Operands>
concept PoolOperation = requires(Operands o) {
  o.pool;
};

template <PoolOperation Operands>
Throw throw_of(const Operands& o, const std::int64_t* registers) {
  return {.kind = Throw::Kind::described, .stream = registers[o.thrower] + o.stream};
}

template <PoolOperation Operands>
PoolThrow pool_throw(const rules::Code& code, const Operands& o, const std::int64_t* registers) {
  PoolThrow asked{&code.pools, &code.pools.pools[o.pool], registers + o.inputs};
  if constexpr (requires { o.kept; }) asked.kept = {registers + o.kept, rules::most_kept_faces};
  return asked;
}

}  // namespace sandtable::sim
