#include "sim/engine/pools.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <utility>

#include "sim/engine/dice.hpp"

namespace sandtable::sim {
namespace {

using rules::PoolStep;
using Reading = rules::DicePool::Reading;
using ShownDice = boost::container::small_vector<Shown, 128>;

class PoolDice {
 public:
  explicit PoolDice(std::uint64_t start) : position_(start) {}

  int side(int sides) {
    std::uint64_t bits = next_bits(position_, 0);
    return take_face(bits, sides);
  }

 private:
  std::uint64_t position_;
};

template <bool witnessed>
class Thrower {
 public:
  Thrower(const PoolThrow& asked, std::uint64_t start, PoolWitness* witness = nullptr)
      : asked_(&asked), source_(start), witness_(witness) {}

  PoolOutcome play(std::int64_t* keep) {
    for (const std::int64_t face : asked_->kept) {
      if (face == 0) break;
      for (int left = kept_count(face); left > 0; --left) dice_.push_back(kept_die(face));
    }
    for (int kind = 0; kind < asked_->kinds(); ++kind) {
      for (int left = asked_->count(kind); left > 0; --left) dice_.push_back(throw_die(kind));
    }
    tell(nullptr);
    for (const PoolStep& step : asked_->pool->steps) take(step);
    return {keep != nullptr ? write_kept(keep) : read(), thrown_};
  }

 private:
  Shown throw_die(int kind) {
    ++thrown_;
    int side = source_.side(asked_->sides(kind));
    if constexpr (witnessed) side = witness_->side(kind, side);
    const Shown die = asked_->face(kind, side);
    if constexpr (witnessed) fresh_.push_back(die);
    return die;
  }
  Shown throw_another(Shown chosen) {
    if constexpr (witnessed) chosen_.push_back(chosen);
    return throw_die(kind_of(chosen));
  }
  void tell(const PoolStep* step) {
    if constexpr (witnessed) {
      if (!chosen_.empty() || !fresh_.empty()) witness_->saw(step, chosen_, fresh_);
      chosen_.clear();
      fresh_.clear();
    }
  }

  void take(const PoolStep& step) {
    if (step.ranks()) return rank(step);
    if (step.kind == PoolStep::Kind::explode) return explode(step);
    if (step.kind == PoolStep::Kind::compound) return compound(step);
    for (Shown& die : dice_) {
      if (asked_->fits(step, die)) die = throw_another(die);
    }
    tell(&step);
  }

  void explode(const PoolStep& step) {
    std::size_t next = 0;
    for (int round = 0; round < rules::most_explosions && next < dice_.size(); ++round) {
      for (const std::size_t end = dice_.size(); next < end; ++next) {
        if (asked_->fits(step, dice_[next])) dice_.push_back(throw_another(dice_[next]));
      }
      tell(&step);
    }
  }

  void compound(const PoolStep& step) {
    ShownDice latest = dice_;
    bool threw = true;
    for (int round = 0; round < rules::most_explosions && std::exchange(threw, false); ++round) {
      for (std::size_t die = 0; die < dice_.size(); ++die) {
        if (!asked_->fits(step, latest[die])) continue;
        latest[die] = throw_another(latest[die]);
        dice_[die] = compounded(dice_[die], number_of(latest[die]));
        threw = true;
      }
      tell(&step);
    }
  }

  void rank(const PoolStep& step) {
    std::sort(dice_.begin(), dice_.end());
    const int size = static_cast<int>(dice_.size());
    const Ranks left = asked_->left_by(step, {0, size});
    if (step.throws()) {
      for (int die = 0; die < size; ++die) {
        if (die < left.first || die >= left.end) dice_[die] = throw_another(dice_[die]);
      }
    } else {
      dice_.erase(dice_.begin() + left.end, dice_.end());
      dice_.erase(dice_.begin(), dice_.begin() + left.first);
      if constexpr (witnessed) chosen_.assign(dice_.rbegin(), dice_.rend());
    }
    tell(&step);
  }

  int read() {
    std::int64_t total = 0;
    if (asked_->pool->reading != Reading::largest_set) {
      for (const Shown die : dice_) total += asked_->worth(die);
      return static_cast<int>(std::clamp<std::int64_t>(total, -rules::largest_number, rules::largest_number));
    }
    std::sort(dice_.begin(), dice_.end());
    for (std::int64_t die = 0, first = 0; die < std::ssize(dice_); ++die) {
      if (!match(dice_[die], dice_[first])) first = die;
      total = std::max(total, die - first + 1);
    }
    return static_cast<int>(total);
  }

  int write_kept(std::int64_t* keep) {
    std::sort(dice_.begin(), dice_.end());
    std::fill_n(keep, rules::most_kept_faces, 0);
    int faces = 0;
    for (std::size_t die = 0; die < dice_.size(); ++die) {
      const bool is_new = die == 0 || dice_[die] != dice_[die - 1];
      if (is_new && ++faces > rules::most_kept_faces) break;
      keep[faces - 1] += is_new ? kept_face(dice_[die], 1) : 1;
    }
    return faces;
  }

  const PoolThrow* asked_;
  PoolDice source_;
  PoolWitness* witness_;
  ShownDice dice_;
  std::vector<Shown> chosen_, fresh_;
  int thrown_ = 0;
};

struct FaceSets {
  std::uint64_t rerolled = 0, exploding = 0, counted = 0;
};

// It throws the same dice as Thrower does.
template <bool counts>
PoolOutcome throw_by_sets(PoolDice source, int dice, int sides, FaceSets sets) {
  const auto in = [](std::uint64_t set, int face) { return static_cast<int>((set >> face) & 1U); };
  const auto worth = [&](int face) { return counts ? in(sets.counted, face) : face; };
  PoolOutcome outcome{0, dice};
  int again = 0;
  int added = 0;
  for (int die = 0; die < dice; ++die) {
    const int face = source.side(sides);
    const int stays = in(sets.rerolled, face) - 1;  // every bit, or none
    again += stays + 1;
    added += in(sets.exploding, face) & stays;
    outcome.value += worth(face) & stays;
  }
  for (int round = 0; round <= rules::most_explosions && again + added > 0; ++round) {
    outcome.thrown += again;
    for (; again > 0; --again) {
      const int face = source.side(sides);
      added += in(sets.exploding, face);
      outcome.value += worth(face);
    }
    again = std::exchange(added, 0);
  }
  return outcome;
}

[[gnu::noinline]] PoolOutcome throw_die_by_die(const PoolThrow& asked, std::uint64_t start, std::int64_t* keep) {
  return Thrower<false>(asked, start).play(keep);
}

}  // namespace

std::uint64_t fitting_faces(const PoolThrow& asked, const rules::DieTest& test, int sides) {
  using Kind = rules::DieTest::Kind;
  const auto below = [](std::int64_t face) { return (std::uint64_t{1} << std::clamp<std::int64_t>(face, 0, 63)) - 1; };
  std::uint64_t faces = 0;
  if (test.kind == Kind::at_least) faces = ~below(asked.value(test.values[0]));
  if (test.kind == Kind::at_most) faces = below(asked.value(test.values[0]) + 1);
  if (test.kind == Kind::highest_face) faces = std::uint64_t{1} << sides;
  if (test.kind == Kind::among) {
    for (const rules::PoolNumber face : test.values) faces |= below(asked.value(face) + 1) ^ below(asked.value(face));
  }
  return test.negated ? ~faces : faces;
}

std::optional<SimplePool> as_simple(const rules::DicePool& pool, int sides) {
  constexpr int most_sides_in_a_set = 62;
  if (pool.reading > Reading::count || pool.dice.size() > 1 || pool.dice[0].named >= 0 || sides < 1 ||
      sides > most_sides_in_a_set) {
    return std::nullopt;
  }
  auto step = pool.steps.begin();
  const auto test_of_next = [&](PoolStep::Kind kind) {
    return step != pool.steps.end() && step->kind == kind ? &step++->test : nullptr;
  };
  const SimplePool simple{test_of_next(PoolStep::Kind::reroll), test_of_next(PoolStep::Kind::explode),
                          pool.reading == Reading::count ? &pool.counted : nullptr};
  return step == pool.steps.end() ? std::optional(simple) : std::nullopt;
}

PoolOutcome sample_pool(const PoolThrow& asked, std::uint64_t& position, std::uint64_t game, std::int64_t* keep) {
  const std::uint64_t start = next_bits(position, game);
  const int sides = asked.sides(0);
  const std::optional<SimplePool> simple = as_simple(*asked.pool, sides);
  if (!simple) return throw_die_by_die(asked, start, keep);
  const auto faces = [&](const rules::DieTest* test) {
    return test != nullptr ? fitting_faces(asked, *test, sides) : 0;
  };
  const FaceSets sets{faces(simple->rerolled), faces(simple->exploding), faces(simple->counted)};
  return simple->counted != nullptr ? throw_by_sets<true>(PoolDice(start), asked.count(0), sides, sets)
                                    : throw_by_sets<false>(PoolDice(start), asked.count(0), sides, sets);
}

int read_kept(const PoolThrow& asked) {
  if (!asked.pool->steps.empty() || asked.pool->reading == Reading::largest_set)
    return throw_die_by_die(asked, 0, nullptr).value;
  std::int64_t total = 0;
  for (const std::int64_t face : asked.kept) {
    if (face == 0) break;
    total += kept_count(face) * asked.worth(kept_die(face));
  }
  return static_cast<int>(std::clamp<std::int64_t>(total, -rules::largest_number, rules::largest_number));
}

PoolOutcome witness_pool(const PoolThrow& asked, std::uint64_t& position, std::uint64_t game, std::int64_t* keep,
                         PoolWitness& witness) {
  return Thrower<true>(asked, next_bits(position, game), &witness).play(keep);
}

}  // namespace sandtable::sim
