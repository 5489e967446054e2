#include "sim/exact/pool_chances.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "sim/exact/pool_mixture.hpp"

namespace sandtable::sim {
namespace {

using rules::PoolStep;
using PoolReading = rules::DicePool::Reading;

// The chance of each total.
struct Totals {
  std::int64_t lowest = 0;
  std::vector<double> chances;

  // Adds those of `other`, each raised by `shift`, that happen with the given chance.
  void add(const Totals& other, std::int64_t shift, double chance) {
    const std::int64_t first = other.lowest + shift;
    if (chances.empty()) lowest = first;
    if (first < lowest) chances.insert(chances.begin(), std::exchange(lowest, first) - first, 0.0);
    const auto start = static_cast<std::size_t>(first - lowest);
    if (chances.size() < start + other.chances.size()) chances.resize(start + other.chances.size());
    for (std::size_t at = 0; at < other.chances.size(); ++at) {
      if (other.chances[at] > 0) chances[start + at] += std::max(other.chances[at] * chance, least_chance);
    }
  }

  // Takes the highest totals, which together are less likely than `tail`, as the one below them.
  void fold(double tail) {
    double folded = 0;
    for (; chances.size() > 1 && folded + chances.back() < tail; chances.pop_back()) folded += chances.back();
    chances.back() += folded;
  }
};

Totals certain_zero() { return {0, {1}}; }

class PoolSolver {
 public:
  explicit PoolSolver(const PoolThrow& asked)
      : asked_(&asked),
        mixer_(asked),
        steps_(asked.pool->steps),
        open_ended_(std::ranges::any_of(steps_, &PoolStep::is_open_ended)) {
    for (int kind = 0; kind < asked.kinds(); ++kind) thrown_ += asked.count(kind);
  }

  Totals totals() {
    const bool adds_up = asked_->pool->reading != PoolReading::largest_set;
    Totals all = adds_up && std::ranges::none_of(steps_, &PoolStep::ranks) ? die_by_die() : by_rank(adds_up);
    check_total(std::accumulate(all.chances.begin(), all.chances.end(), 0.0));
    if (open_ended_) all.fold(exploding_tail);
    return all;
  }

  std::map<SortedDice, double> sorted_throws() {
    auto throws = mixer_.sorted_throws(after_steps(mixer_.first_handful(), steps_, thrown_));
    check_total(std::accumulate(throws.begin(), throws.end(), 0.0,
                                [](double sum, const auto& one) { return sum + one.second; }));
    return throws;
  }

  [[nodiscard]] double thrown() const { return thrown_; }

 private:
  // Hundreds of exploding dice have chances too small for a double.
  void check_total(double total) {
    if (std::abs(total - 1) > 1e-10) mixer_.spend(std::numeric_limits<double>::infinity());
  }

  PoolMixture after_steps(Handful handful, std::span<const PoolStep> steps, double& thrown) {
    PoolMixture mixture{{std::move(handful), 1.0}};
    for (const PoolStep& step : steps) mixture = mixer_.after(mixture, step, thrown);
    return mixture;
  }

  Totals with_copies(Totals sum, const Totals& one, int copies) {
    for (int copy = 0; copy < copies; ++copy) {
      mixer_.spend(static_cast<double>(sum.chances.size() * one.chances.size()));
      Totals next;
      for (std::size_t at = 0; at < one.chances.size(); ++at) {
        if (one.chances[at] > 0) next.add(sum, one.lowest + static_cast<std::int64_t>(at), one.chances[at]);
      }
      if (open_ended_) next.fold(exploding_tail * 1e-6);
      sum = std::move(next);
    }
    return sum;
  }

  Totals sum_of(const Handful& handful) {
    Totals sum = certain_zero();
    for (const auto& [die, count] : handful) {
      Totals one;
      for (const auto& [face, chance] : mixer_.faces(die)) one.add(certain_zero(), asked_->worth(face), chance);
      sum = with_copies(std::move(sum), one, count);
    }
    return sum;
  }

  // No die depends on another, so one of each kind is followed through the steps, and the results are added up.
  Totals die_by_die() {
    Totals sum = certain_zero();
    for (const auto& [die, count] : mixer_.first_handful()) {
      double thrown = 0;
      Totals one;
      for (const auto& [handful, chance] : after_steps({{die, 1}}, steps_, thrown)) one.add(sum_of(handful), 0, chance);
      thrown_ += count * thrown;
      sum = with_copies(std::move(sum), one, count);
    }
    return sum;
  }

  // The last steps, which only say which dice are read, need no dice to be sorted. Nor does a last re-roll of the
  // lowest or highest of like dice, whose new dice are simply added.
  Totals by_rank(bool adds_up) {
    std::size_t first = steps_.size();
    while (first > 0 && !steps_[first - 1].throws()) --first;
    const bool adds_fresh = adds_up && asked_->kinds() == 1 && asked_->count(0) > 0 && first > 0 &&
                            first == steps_.size() && steps_.back().ranks();
    if (adds_fresh) --first;
    Totals all;
    for (const auto& [handful, chance] : after_steps(mixer_.first_handful(), steps_.first(first), thrown_)) {
      const int dice = dice_in(handful);
      Ranks ranks{0, dice};
      for (const PoolStep& step : steps_.subspan(first)) ranks = asked_->left_by(step, ranks);
      Totals totals = adds_up && ranks.size() == dice ? sum_of(handful) : of_ranks(handful, ranks, adds_up);
      if (adds_fresh) {
        thrown_ += chance * (dice - ranks.size());
        totals = with_copies(std::move(totals), sum_of({{mixer_.fresh(0), 1}}), dice - ranks.size());
      }
      all.add(totals, 0, chance);
    }
    return all;
  }

  struct Placing {
    std::vector<int> left;     // of each group
    int set = 0, largest = 0;  // dice that show the latest face, and the most on any

    auto operator<=>(const Placing&) const = default;
  };

  // Goes through the faces from the nearer end, asking how many of the dice not yet placed show each.
  Totals of_ranks(const Handful& handful, Ranks ranks, bool adds_up) {
    if (ranks.size() == 0) return certain_zero();
    const int dice = dice_in(handful);
    const bool from_highest = dice - ranks.first < ranks.end;
    if (from_highest) ranks = {dice - ranks.end, dice - ranks.first};
    const std::vector<FaceTurn> turns = faces_in_turn(mixer_, handful, from_highest);
    Placing start;
    for (const auto& group : handful) start.left.push_back(group.second);
    std::map<Placing, Totals> placings{{start, certain_zero()}};
    Totals result;
    for (auto turn = turns.begin(); turn != turns.end(); ++turn) {
      const bool set_goes_on = turn + 1 != turns.end() && match(turn->face, (turn + 1)->face);
      const std::int64_t worth = adds_up ? asked_->worth(turn->face) : 0;
      for (const auto& [placing, totals] : std::exchange(placings, {})) {
        const int placed = dice - std::accumulate(placing.left.begin(), placing.left.end(), 0);
        const std::vector<double> showing = binomial_chances(placing.left[turn->group], turn->share);
        mixer_.spend(static_cast<double>(showing.size() * (totals.chances.size() + (adds_up ? 100 : 600))));
        place_face({placing, totals, placed, turn->group, worth, adds_up, set_goes_on}, showing, ranks, placings,
                   result);
      }
    }
    return result;
  }

  struct Move {
    const Placing& from;
    const Totals& totals;
    int placed;
    std::size_t group;
    std::int64_t worth;
    bool adds_up, set_goes_on;
  };

  static void place_face(const Move& move, const std::vector<double>& showing, Ranks ranks,
                         std::map<Placing, Totals>& placings, Totals& result) {
    Placing next = move.from;
    for (int some = 0; some < std::ssize(showing); ++some, --next.left[move.group]) {
      if (showing[some] == 0) continue;
      const int read = std::max(0, std::min(move.placed + some, ranks.end) - std::max(move.placed, ranks.first));
      const int set = move.adds_up ? 0 : move.from.set + read;
      next.largest = std::max(move.from.largest, set);
      next.set = move.set_goes_on ? set : 0;
      if (move.placed + some >= ranks.end) {
        const double chance = std::accumulate(showing.begin() + some, showing.end(), 0.0);
        return result.add(move.totals, read * move.worth + next.largest, chance);
      }
      placings[next].add(move.totals, read * move.worth, showing[some]);
    }
  }

  const PoolThrow* asked_;
  PoolMixer mixer_;
  std::span<const PoolStep> steps_;
  bool open_ended_;
  double thrown_ = 0;
};

}  // namespace

const PoolChances::Known& PoolChances::of(const PoolThrow& asked) {
  std::vector<std::int64_t> key(asked.inputs, asked.inputs + asked.pool->inputs);
  key.insert(key.end(), asked.kept.begin(), asked.kept.end());
  key.push_back(asked.pool - asked.table->pools.data());
  Known& known = known_[std::move(key)];
  if (!known.outcomes.empty()) return known;
  if (asked.has_too_many_dice() || asked.has_impossible_die()) return known = {{{0, 1}}};  // play reports it
  PoolSolver solver(asked);
  if (asked.pool->reading == rules::DicePool::Reading::kept) {
    for (const auto& [dice, chance] : solver.sorted_throws()) {
      const auto [entry, is_new] = numbers_.try_emplace(dice, static_cast<int>(kept_.size()));
      if (is_new) kept_.emplace_back(entry->first);
      known.outcomes.push_back({entry->second, chance});
    }
  } else {
    const Totals totals = solver.totals();
    for (std::int64_t at = 0; at < std::ssize(totals.chances); ++at) {
      if (totals.chances[at] > 0) known.outcomes.push_back({static_cast<int>(totals.lowest + at), totals.chances[at]});
    }
  }
  known.thrown = solver.thrown();
  return known;
}

}  // namespace sandtable::sim
