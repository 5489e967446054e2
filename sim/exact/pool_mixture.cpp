#include "sim/exact/pool_mixture.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "sim/exact.hpp"
#include "sim/exact/outcome.hpp"

namespace sandtable::sim {
namespace {

using rules::PoolStep;

constexpr double most_pool_work = 3e9;
constexpr double work_of_a_map_entry = 300;
constexpr double negligible_explosion = 1e-19;

void add_dice(Handful& handful, int die, int count) {
  if (count > 0) handful[die] += count;
}

}  // namespace

// Outward from the likeliest number, so that nothing overflows.
std::vector<double> binomial_chances(int dice, double chance) {
  std::vector<double> chances(dice + 1);
  const int mode = std::clamp(static_cast<int>((dice + 1) * chance), 0, dice);
  chances[mode] = 1;
  if (chance <= 0 || chance >= 1) return chances;
  const double odds = chance / (1 - chance);
  for (int n = mode; n < dice; ++n) chances[n + 1] = std::max(chances[n] * odds * (dice - n) / (n + 1), least_chance);
  for (int n = mode; n > 0; --n) chances[n - 1] = std::max(chances[n] / odds * n / (dice - n + 1), least_chance);
  const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
  for (double& one : chances) one /= total;
  return chances;
}

int dice_in(const Handful& handful) {
  return std::accumulate(handful.begin(), handful.end(), 0,
                         [](int sum, const auto& group) { return sum + group.second; });
}

std::vector<FaceTurn> faces_in_turn(const PoolMixer& mixer, const Handful& handful, bool from_highest) {
  std::vector<FaceTurn> turns;
  std::size_t group = 0;
  for (const auto& [die, count] : handful) {
    for (const auto& [face, chance] : mixer.faces(die)) turns.push_back({face, group, chance});
    ++group;
  }
  std::ranges::stable_sort(turns, {}, &FaceTurn::face);
  if (from_highest) std::ranges::reverse(turns);
  std::vector<double> later(handful.size());
  std::for_each(turns.rbegin(), turns.rend(), [&](FaceTurn& turn) {
    later[turn.group] += turn.share;
    turn.share /= later[turn.group];
  });
  return turns;
}

void PoolMixer::spend(double work) {
  work_ += work;
  if (work_ > most_pool_work) throw TooManyStates("a pool has too many outcomes to work out exactly; use 'run'");
}

int PoolMixer::number_for(FaceChances faces) {
  const auto [entry, is_new] = numbers_.try_emplace(std::move(faces), static_cast<int>(dice_.size()));
  if (is_new) dice_.push_back(&entry->first);
  return entry->second;
}

int PoolMixer::fresh(int kind) {
  std::map<Shown, double> faces;
  for (int side = 1; side <= asked_->sides(kind); ++side) faces[asked_->face(kind, side)] += 1.0 / asked_->sides(kind);
  return number_for(faces);
}

Handful PoolMixer::first_handful() {
  Handful handful;
  for (const std::int64_t face : asked_->kept) {
    if (face != 0) add_dice(handful, lying(kept_die(face)), kept_count(face));
  }
  for (int kind = 0; kind < asked_->kinds(); ++kind) {
    if (asked_->count(kind) > 0) add_dice(handful, fresh(kind), asked_->count(kind));
  }
  return handful;
}

PoolMixer::Split PoolMixer::split(int die, const PoolStep& step) {
  FaceChances fitting;
  FaceChances other;
  for (const auto& face : faces(die)) (asked_->fits(step, face.first) ? fitting : other).push_back(face);
  const auto normalise = [](FaceChances& part) {
    double total = 0;
    for (const auto& face : part) total += face.second;
    for (auto& face : part) face.second /= total;
    return total;
  };
  const double chance = normalise(fitting);
  const bool always = normalise(other) == 0;
  return {always ? 1 : chance, number_for(std::move(fitting)), number_for(std::move(other))};
}

// A re-roll, or a die that compounds.
int PoolMixer::thrown_again(int die, const PoolStep& step, double& thrown) {
  const bool compounds = step.kind == PoolStep::Kind::compound;
  std::map<Shown, double> settled;
  std::map<Shown, double> open;
  for (const auto& [face, chance] : faces(die)) {
    const bool fits = asked_->fits(step, face);
    (fits ? open : settled)[fits && !compounds ? 0 : face] += chance;
  }
  const FaceChances& next = faces(fresh(kind_of(faces(die).front().first)));
  for (int round = 1; !open.empty(); ++round) {
    spend(work_of_a_map_entry * static_cast<double>(open.size() * next.size()));
    double going = 0;
    for (const auto& one : open) going += one.second;
    thrown += going;
    const bool may_go_on = compounds && round < rules::most_explosions && going > negligible_explosion;
    for (const auto& [so_far, reached] : std::exchange(open, {})) {
      for (const auto& [face, chance] : next) {
        auto& into = may_go_on && asked_->fits(step, face) ? open : settled;
        into[compounds ? compounded(so_far, number_of(face)) : face] += reached * chance;
      }
    }
  }
  return number_for(settled);
}

// Each die that fits is followed by some more that do, and then by one that does not.
PoolMixture PoolMixer::exploded(int die, int count, const PoolStep& step) {
  const Split first = split(die, step);
  if (first.chance == 0) return {{Handful{{die, count}}, 1.0}};
  const Split later = split(fresh(kind_of(faces(die).front().first)), step);
  const double meets_limit = std::pow(later.chance, rules::most_explosions);
  // What follows allows for the limit only where one die is exploding.
  if (count > 1 && meets_limit > 1e-13) spend(2 * most_pool_work);
  const std::vector<double> fitting = binomial_chances(count, first.chance);
  PoolMixture mixture;
  for (int chains = 0; chains <= count; ++chains) {
    const auto add = [&](int more, int last, double chance) {
      if (chance < negligible_explosion) return;
      spend(3 * work_of_a_map_entry);
      Handful handful;
      add_dice(handful, first.other, count - chains);
      add_dice(handful, first.fitting, chains);
      add_dice(handful, later.fitting, more);
      add_dice(handful, later.other, last);
      mixture[handful] += chance;
    };
    double chance = fitting[chains] * std::pow(1 - later.chance, chains);
    for (int more = 0; more < std::max(1, chains * rules::most_explosions); ++more) {
      add(more, chains, chance);
      const double ratio = later.chance * (chains + more) / (more + 1);
      if ((chance *= ratio) < negligible_explosion && ratio < 1) break;
    }
    if (count == 1 && chains == 1) add(rules::most_explosions, 0, fitting[1] * meets_limit);
  }
  return mixture;
}

PoolMixture PoolMixer::after(const PoolMixture& before, const PoolStep& step, double& thrown) {
  if (step.ranks()) return after_ranking(before, step, thrown);
  std::map<std::pair<int, int>, std::pair<PoolMixture, double>>
      groups;  // what each becomes, and the dice that it throws
  const auto group_after = [&](int die, int count) -> const auto& {
    const auto [entry, is_new] = groups.try_emplace({die, count});
    auto& [becomes, dice] = entry->second;
    if (is_new && step.kind == PoolStep::Kind::explode) {
      becomes = exploded(die, count, step);
      for (const auto& [handful, chance] : becomes) dice += chance * (dice_in(handful) - count);
    } else if (is_new) {
      becomes = {{Handful{{thrown_again(die, step, dice), count}}, 1.0}};
      dice *= count;
    }
    return entry->second;
  };
  PoolMixture result;
  for (const auto& [handful, chance] : before) {
    PoolMixture so_far{{Handful{}, chance}};
    for (const auto& [die, count] : handful) {
      const auto& [becomes, dice] = group_after(die, count);
      thrown += chance * dice;
      spend(3 * work_of_a_map_entry * static_cast<double>(so_far.size() * becomes.size()));
      for (const auto& [earlier, reached] : std::exchange(so_far, {})) {
        for (const auto& [more, share] : becomes) {
          Handful both = earlier;
          for (const auto& group : more) both[group.first] += group.second;
          so_far[std::move(both)] += reached * share;
        }
      }
    }
    for (const auto& [whole, reached] : so_far) result[whole] += reached;
  }
  return result;
}

PoolMixture PoolMixer::after_ranking(const PoolMixture& before, const PoolStep& step, double& thrown) {
  std::vector<int> fresh_dice(asked_->kinds());
  for (int kind = 0; kind < asked_->kinds(); ++kind) {
    if (asked_->sides(kind) <= rules::most_faces) fresh_dice[kind] = fresh(kind);
  }
  PoolMixture result;
  for (const auto& [dice, chance] : sorted_throws(before)) {
    spend(work_of_a_map_entry * static_cast<double>(dice.size()));
    int size = 0;
    for (const std::int64_t face : dice) size += kept_count(face);
    const Ranks left = asked_->left_by(step, {0, size});
    if (step.throws()) thrown += chance * (size - left.size());
    Handful handful;
    int rank = 0;
    for (const std::int64_t face : dice) {
      const int stay = std::max(0, std::min(rank + kept_count(face), left.end) - std::max(rank, left.first));
      add_dice(handful, lying(kept_die(face)), stay);
      if (step.throws()) add_dice(handful, fresh_dice[kind_of(kept_die(face))], kept_count(face) - stay);
      rank += kept_count(face);
    }
    result[std::move(handful)] += chance;
  }
  return result;
}

void PoolMixer::add_sorted_throws(const Handful& handful, double chance, std::map<SortedDice, double>& throws) {
  const std::vector<FaceTurn> turns = faces_in_turn(*this, handful, false);
  std::vector<int> left;
  for (const auto& group : handful) left.push_back(group.second);
  SortedDice dice;
  // Places some dice on the next face to have any, so that it goes no deeper than there are dice.
  const std::function<void(std::size_t, int, double)> place = [&](std::size_t next, int unplaced, double reached) {
    spend(4 * work_of_a_map_entry);
    if (unplaced == 0) throws[dice] += reached;
    for (; unplaced > 0 && next < turns.size() && reached > 0; ++next) {
      const FaceTurn& turn = turns[next];
      const int count = left[turn.group];
      const std::vector<double> showing = binomial_chances(count, turn.share);
      const bool joins = !dice.empty() && kept_die(dice.back()) == turn.face;
      if (!joins) dice.push_back(kept_face(turn.face, 0));
      for (int some = 1; some <= count; ++some) {
        ++dice.back();
        --left[turn.group];
        if (showing[some] > 0) place(next + 1, unplaced - some, std::max(reached * showing[some], least_chance));
      }
      dice.back() -= count;
      left[turn.group] = count;
      if (!joins) dice.pop_back();
      reached = showing[0] > 0 ? std::max(reached * showing[0], least_chance) : 0;
    }
  };
  place(0, dice_in(handful), chance);
}

std::map<SortedDice, double> PoolMixer::sorted_throws(const PoolMixture& mixture) {
  std::map<SortedDice, double> throws;
  for (const auto& [handful, chance] : mixture) add_sorted_throws(handful, chance, throws);
  return throws;
}

}  // namespace sandtable::sim
