// The bridge ambush with every rule fixed in code: the speed that a
// programmer gets by giving up all flexibility. One thread, no dependencies.
//
//   g++ -std=c++20 -O3 -ffp-contract=off -fno-math-errno bridge_ambush.cpp -o yardstick
//   ./yardstick TRIALS [SEED]
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "dice.hpp"

namespace {

constexpr int per_round = 20, max_rounds = 3, full_boxes = 10, max_turns = 20;
constexpr int charge_distance = 4, rout_move = 6, recoil_distance = 3, melee_wounds = 2;
constexpr float table_length = 36, creek_west = 10, creek_east = 14, road = 12;
constexpr int man_count = 10;
constexpr std::array<int, 3> first_of_side{0, 6, man_count};  // Indians, Colonials

struct Point {
  float x, y;
};

enum class State : std::uint8_t { steady, routing, fled, out };

struct Man {
  Point at;
  int aim;  // starting marksmanship
  int ammo;
  int competence = full_boxes, agility = full_boxes, combat = full_boxes;
  State state = State::steady;
  bool routed = false;
};

constexpr std::array<Man, man_count> deployment{{
    {{21, 12}, 25, 6},
    {{23, 16}, 50, 7},
    {{20, 6}, 25, 6},
    {{19, 19}, 25, 7},
    {{24, 8}, 25, 6},
    {{25, 13}, 25, 7},
    {{13, 12}, 50, 15},
    {{12, 11.5F}, 0, 0},
    {{12, 12.5F}, 25, 10},
    {{11, 12}, 25, 10},
}};

struct Totals {
  std::array<std::uint64_t, 2> wins{}, shots{}, hits{}, routed{}, out{};
  std::uint64_t draws = 0, turns = 0, melees = 0, rally_tests = 0, rallies = 0;
  std::uint64_t chains = 0, chain_tests = 0, chain_shots = 0;
  std::array<std::uint64_t, 64> chain_lengths{};
};

float length(Point a, Point b) { return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }
int inches(float measured) { return static_cast<int>(measured + 0.501F); }
int side_of(int man) { return man >= first_of_side[1] ? 1 : 0; }
int bank(Point p) { return static_cast<int>(p.x >= creek_west) + static_cast<int>(p.x > creek_east); }

struct Route {
  std::array<Point, 4> points;
  int size = 0;

  Route(Point from, Point to) {
    constexpr std::array<Point, 2> ends{{{creek_west, road}, {creek_east, road}}};
    points[size++] = from;
    const int goal = bank(to);
    for (int here = bank(from); here != goal;) points[size++] = here < goal ? ends[here++] : ends[--here];
    points[size++] = to;
  }
  [[nodiscard]] float total() const {
    float sum = 0;
    for (int i = 1; i < size; ++i) sum += length(points[i - 1], points[i]);
    return sum;
  }
  [[nodiscard]] Point after(float distance) const {
    for (int i = 1; i < size; ++i) {
      const Point a = points[i - 1];
      const Point b = points[i];
      const float leg = length(a, b);
      if (distance < leg) return {a.x + (b.x - a.x) * distance / leg, a.y + (b.y - a.y) * distance / leg};
      distance -= leg;
    }
    return points[size - 1];
  }
};

int walk(Point a, Point b) { return inches(bank(a) == bank(b) ? length(a, b) : Route(a, b).total()); }
bool in_reach(Point a, Point b) { return inches(length(a, b)) <= charge_distance && walk(a, b) <= charge_distance; }

class Skirmish {
 public:
  Skirmish(std::uint64_t key, Totals& totals) : dice_(key), totals_(totals) {}

  void play() {
    for (int turn = 1; turn <= max_turns; ++turn) {
      for (int man = 0; man < man_count; ++man) activate(man);
      ++totals_.turns;
      const bool indians_broken = broken(0);
      const bool colonials_broken = broken(1);
      if (indians_broken != colonials_broken) ++totals_.wins[indians_broken ? 1 : 0];
      totals_.draws += indians_broken && colonials_broken;
      if (indians_broken || colonials_broken) break;
    }
    for (int man = 0; man < man_count; ++man) {
      totals_.routed[side_of(man)] += men_[man].routed;
      totals_.out[side_of(man)] += men_[man].state == State::out;
    }
  }

 private:
  [[nodiscard]] bool steady(int man) const { return men_[man].state == State::steady; }

  [[nodiscard]] bool broken(int side) const {
    int standing = 0;
    for (int man = first_of_side[side]; man < first_of_side[side + 1]; ++man) standing += steady(man);
    return 2 * standing < first_of_side[side + 1] - first_of_side[side];
  }

  [[nodiscard]] int nearest_enemy(int man) const {
    const int foe = 1 - side_of(man);
    int best = 1 << 30;
    for (int other = first_of_side[foe]; other < first_of_side[foe + 1]; ++other)
      best = std::min(best, steady(other) ? inches(length(men_[man].at, men_[other].at)) * 16 + other : 1 << 30);
    return best == 1 << 30 ? -1 : best % 16;
  }

  void activate(int man) {
    if (men_[man].state == State::routing) {
      ++totals_.rally_tests;
      if (morale(man)) {
        men_[man].state = State::steady;
        ++totals_.rallies;
      }
      return;
    }
    if (!steady(man)) return;
    const int target = nearest_enemy(man);
    if (target < 0) return;
    tests_ = shots_ = 0;
    if (men_[man].ammo > 0)
      fire(man, target, std::min(max_rounds, men_[man].ammo));
    else
      charge(man, target);
    if (tests_ == 0) return;
    ++totals_.chains;
    totals_.chain_tests += tests_;
    totals_.chain_shots += shots_;
    ++totals_.chain_lengths[std::min(tests_, 63)];
  }

  void fire(int man, int target, int rounds) {
    Man& firer = men_[man];
    firer.ammo -= rounds;
    ++shots_;
    ++totals_.shots[side_of(man)];
    const int chance =
        per_round * rounds + firer.aim * firer.combat / full_boxes - inches(length(firer.at, men_[target].at));
    if (dice_.roll(100) <= chance) {
      ++totals_.hits[side_of(man)];
      if (!wound(target) || !morale(target)) return;
    }
    react(target, man);
  }

  enum class Reaction { hold, fire, charge };

  Reaction reaction(int man, int cause) {
    ++tests_;
    const Man& self = men_[man];
    const int roll = dice_.roll(100);
    if (roll > 10 * self.competence) return Reaction::hold;
    if (self.ammo == 0) return Reaction::charge;
    if (roll > 5 * self.competence) return Reaction::fire;
    return in_reach(self.at, men_[cause].at) ? Reaction::charge : Reaction::hold;
  }

  void react(int man, int cause) {
    const Reaction result = reaction(man, cause);
    if (result == Reaction::fire)
      fire(man, cause, 1);
    else if (result == Reaction::charge)
      charge(man, cause);
  }

  void charge(int man, int target) {
    const Point start = men_[man].at;
    const Point target_start = men_[target].at;
    const Route route(start, target_start);
    const float distance = route.total();
    if (inches(distance) > charge_distance) {
      men_[man].at = route.after(charge_distance);
      alert_enemies(man, start, -1);
      return;
    }
    const Reaction answer = reaction(target, man);
    if (answer == Reaction::fire) return fire(target, man, 1);
    const bool counter = answer == Reaction::charge;
    men_[man].at = men_[target].at = counter ? route.after(distance / 2) : target_start;

    ++totals_.melees;
    const int margin = dice_.roll(10) + men_[man].combat - dice_.roll(10) - men_[target].combat;
    if (margin == 0) return retire(man, recoil_distance);
    const int winner = margin > 0 ? man : target;
    const int loser = margin > 0 ? target : man;
    bool in_action = true;
    for (int i = 0; i < melee_wounds && in_action; ++i) in_action = wound(loser);
    if (in_action && morale(loser)) retire(loser, recoil_distance);
    alert_enemies(winner, winner == man ? start : target_start, loser);
  }

  void alert_enemies(int man, Point start, int except) {
    const int foe = 1 - side_of(man);
    std::array<int, man_count> alerted;
    int count = 0;
    for (int other = first_of_side[foe]; other < first_of_side[foe + 1]; ++other)
      if (other != except && steady(other) && in_reach(men_[other].at, men_[man].at) &&
          !in_reach(men_[other].at, start))
        alerted[count++] = other;
    for (int i = 0; i < count && steady(man); ++i)
      if (steady(alerted[i])) react(alerted[i], man);
  }

  bool still_in_action(int man) {
    Man& self = men_[man];
    if (std::min({self.competence, self.agility, self.combat}) > 0) return true;
    self.state = State::out;
    return false;
  }

  bool wound(int man) {
    const int roll = dice_.roll(100);
    const int boxes = roll % 11 == 0 || roll == 100 ? 3 : 2 - roll % 2;
    Man& self = men_[man];
    self.competence -= roll <= 33 ? boxes : 0;
    self.agility -= roll > 33 && roll <= 67 ? boxes : 0;
    self.combat -= roll > 67 ? boxes : 0;
    return still_in_action(man);
  }

  bool morale(int man) {
    Man& self = men_[man];
    if (dice_.roll(10) + dice_.roll(10) <= self.competence + self.agility) return true;
    --self.competence, --self.agility, --self.combat;
    self.routed = true;
    if (!still_in_action(man)) return false;
    const Route route = way_home(man);
    self.state = inches(route.total()) <= rout_move ? State::fled : State::routing;
    self.at = route.after(rout_move);
    return false;
  }

  [[nodiscard]] Route way_home(int man) const {
    const Point at = men_[man].at;
    const float edge = side_of(man) == 0 ? table_length : 0;
    return {at, {edge, bank(at) == bank({edge, 0}) ? at.y : road}};
  }

  void retire(int man, int distance) { men_[man].at = way_home(man).after(static_cast<float>(distance)); }

  std::array<Man, man_count> men_ = deployment;
  Dice dice_;
  Totals& totals_;
  int tests_ = 0, shots_ = 0;
};

void print(const char* name, std::uint64_t part, std::uint64_t whole) {
  std::printf("%s,%.5f\n", name, static_cast<double>(part) / static_cast<double>(whole));
}

}  // namespace

int main(int argc, char** argv) {
  const std::uint64_t trials = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : 1'000'000;
  const std::uint64_t seed = argc > 2 ? std::strtoull(argv[2], nullptr, 10) : 1;
  Totals t;
  const auto start = std::chrono::steady_clock::now();
  for (std::uint64_t trial = 0; trial < trials; ++trial) Skirmish((seed << 40) + trial, t).play();
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;

  print("win_rate.indians", t.wins[0], trials);
  print("win_rate.colonials", t.wins[1], trials);
  print("draw_rate", t.draws, trials);
  print("unfinished_rate", trials - t.wins[0] - t.wins[1] - t.draws, trials);
  print("turns", t.turns, trials);
  print("hit_rate", t.hits[0] + t.hits[1], t.shots[0] + t.shots[1]);
  print("hit_rate.indians", t.hits[0], t.shots[0]);
  print("hit_rate.colonials", t.hits[1], t.shots[1]);
  print("rout_rate", t.routed[0] + t.routed[1], man_count * trials);
  print("rout_rate.indians", t.routed[0], 6 * trials);
  print("rout_rate.colonials", t.routed[1], 4 * trials);
  print("out_rate", t.out[0] + t.out[1], man_count * trials);
  print("rally_rate", t.rallies, t.rally_tests);
  print("shots", t.shots[0] + t.shots[1], trials);
  print("melees", t.melees, trials);
  print("chains", t.chains, trials);
  print("chain_length", t.chain_tests, t.chains);
  print("chain_shots", t.chain_shots, t.chains);
  for (int n = 1; n <= 6; ++n) {
    std::array<char, 32> name{};
    std::snprintf(name.data(), name.size(), "chain_length_share.%d", n);
    print(name.data(), t.chain_lengths[n], t.chains);
  }
  std::fprintf(stderr, "%.0f skirmishes a second\n", static_cast<double>(trials) / took.count());
}
