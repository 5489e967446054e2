// bench/games/broadsides.json with every rule fixed in code. One thread, no dependencies.
//
//   g++ -std=c++20 -O3 broadsides.cpp -o yardstick
//   ./yardstick TRIALS [SEED]
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <string>

#include "counted_dice.hpp"
#include "counts.hpp"

namespace {

constexpr int to_hit = 4, to_douse = 4, starting_gap = 12, turn_limit = 12;
constexpr int ship_count = 12;
constexpr std::array<int, 3> first_of_side{0, 5, ship_count};
constexpr int white = 0;  // the drilled side

enum Rate : std::uint8_t { frigate, two_decker, three_decker };
enum Critical : std::uint8_t { splinters, dismounted, holed, fire, magazine };
enum class State : std::uint8_t { fighting, struck, sunk };

struct Ship {
  Rate rate = two_decker;
  int guns = 8, hull = 14, crew = 8, armour = 5;
  int fires = 0;
  State state = State::fighting;
};

constexpr std::array<Ship, ship_count> deployment{{
    {three_decker, 12, 20, 9, 4},
    {},
    {},
    {frigate, 5, 9, 7, 6},
    {frigate, 5, 9, 7, 6},
    {three_decker, 14, 22, 9, 4},
    {},
    {},
    {},
    {},
    {frigate, 6, 9, 7, 6},
    {frigate, 6, 9, 7, 6},
}};
constexpr std::array<std::array<int, 3>, 3> to_pierce{{{4, 5, 6}, {3, 4, 5}, {2, 3, 4}}};
constexpr std::array<Critical, 13> critical_by_roll{splinters, splinters,  splinters,  splinters, splinters,
                                                    splinters, dismounted, dismounted, holed,     holed,
                                                    fire,      fire,       magazine};

struct Totals {
  Outcomes<turn_limit> outcomes;
  Ratios<2> hits, sunk, struck;
  Ratios<3> damage;
  std::array<Count, 3> broadsides{};  // by rate
  std::array<Count, 5> criticals{};
  Count nerve_tests = 0, nerve_passes = 0;
};

int side_of(int ship) { return ship >= first_of_side[1] ? 1 : 0; }

class Battle {
 public:
  Battle(std::uint64_t key, Totals& totals) : dice_(key), totals_(totals) {}

  void play() {
    int turn = 0;
    std::array<bool, 2> beaten{};
    while (turn < turn_limit && !beaten[0] && !beaten[1]) {
      ++turn;
      gap_ = std::max(1, gap_ - std::max(dice_.roll(3), dice_.roll(3)));
      gunnery();
      for (int ship = 0; ship < ship_count; ++ship) burn(ship);
      beaten = {still_fighting(0) < 2, still_fighting(1) < 2};
    }
    const int lead = beaten[0] || beaten[1] ? beaten[1] - beaten[0] : score(0) - score(1);
    totals_.outcomes.add(lead, turn, dice_.thrown());
    for (int ship = 0; ship < ship_count; ++ship) {
      totals_.sunk.add(side_of(ship), ships_[ship].state == State::sunk);
      totals_.struck.add(side_of(ship), ships_[ship].state == State::struck);
    }
  }

 private:
  [[nodiscard]] bool fighting(int ship) const { return ships_[ship].state == State::fighting; }

  [[nodiscard]] int still_fighting(int side) const {
    int count = 0;
    for (int ship = first_of_side[side]; ship < first_of_side[side + 1]; ++ship) count += fighting(ship);
    return count;
  }

  [[nodiscard]] int score(int side) const {
    int hulls = 0;
    for (int ship = first_of_side[side]; ship < first_of_side[side + 1]; ++ship)
      hulls += fighting(ship) ? ships_[ship].hull : 0;
    return hulls;
  }

  void gunnery() {
    std::array<int, ship_count> order;  // the initiative, with the ship's place in the low bits to settle ties
    for (int ship = 0; ship < ship_count; ++ship) order[ship] = (dice_.roll(6) + ships_[ship].crew) * 16 + 15 - ship;
    std::ranges::sort(order, std::greater{});
    for (const int key : order) {
      const int ship = 15 - key % 16;
      if (!fighting(ship)) continue;
      const int target = side_of(ship) == white ? weakest(1 - white) : any_of(white);
      if (target >= 0) fire_at(ship, target);
    }
  }

  [[nodiscard]] int weakest(int side) const {
    constexpr int none = 1 << 30;
    int best = none;
    for (int ship = first_of_side[side]; ship < first_of_side[side + 1]; ++ship)
      best = std::min(best, fighting(ship) ? ships_[ship].hull * 16 + ship : none);
    return best == none ? -1 : best % 16;
  }

  int any_of(int side) {
    std::array<int, ship_count> candidates;
    int count = 0;
    for (int ship = first_of_side[side]; ship < first_of_side[side + 1]; ++ship) {
      candidates[count] = ship;
      count += fighting(ship);
    }
    return count == 0 ? -1 : candidates[dice_.pick(count)];
  }

  void fire_at(int ship, int target) {
    const Ship& self = ships_[ship];
    const int need = std::min(6, to_hit + (gap_ > 6) - (gap_ <= 2) + (self.fires > 0));
    int hits = dice_.successes(self.guns, need);
    if (side_of(ship) == white) hits += dice_.successes(self.guns - hits, need);
    const int pierced = dice_.successes(hits, to_pierce[self.rate][ships_[target].rate]);
    const int damage = pierced - dice_.successes(pierced, ships_[target].armour);
    ++totals_.broadsides[self.rate];
    totals_.hits.add(side_of(ship), hits, self.guns);
    totals_.damage.add(self.rate, damage);
    if (damage > 0) suffer(target, damage);
  }

  void suffer(int ship, int damage) {
    Ship& self = ships_[ship];
    self.hull -= damage;
    for (int criticals = dice_.successes(damage, 5); criticals > 0; --criticals) critical(self);
    if (self.hull <= 0) return sink(ship);
    if (damage >= 2) test_nerve(self);
  }

  void critical(Ship& self) {
    const Critical result = critical_by_roll[dice_.sum(2, 6) - (self.rate == three_decker)];
    ++totals_.criticals[result];
    switch (result) {
      case splinters:
        self.crew = std::max(0, self.crew - 1);
        break;
      case dismounted:
        self.guns = std::max(0, self.guns - dice_.roll(3));
        break;
      case holed:
        self.hull -= dice_.roll(3);
        break;
      case fire:
        ++self.fires;
        break;
      case magazine:
        self.hull -= dice_.sum(3, 6);
        break;
    }
  }

  void test_nerve(Ship& self) {
    const int a = dice_.roll(6);
    const int b = dice_.roll(6);
    const int c = dice_.roll(6);
    const bool passed = a + b + c - std::max({a, b, c}) <= self.crew - (self.fires > 0) + 2 * (self.hull >= 8);
    ++totals_.nerve_tests;
    totals_.nerve_passes += passed;
    if (!passed) self.state = State::struck;
  }

  void burn(int ship) {
    Ship& self = ships_[ship];
    if (!fighting(ship) || self.fires == 0) return;
    self.fires -= dice_.successes(self.fires, to_douse);
    self.hull -= dice_.sum(self.fires, 3);
    if (self.hull <= 0) sink(ship);
  }

  void sink(int ship) {
    ships_[ship].state = State::sunk;
    const int side = side_of(ship);
    for (int other = first_of_side[side]; other < first_of_side[side + 1]; ++other)
      if (fighting(other)) test_nerve(ships_[other]);
  }

  std::array<Ship, ship_count> ships_ = deployment;
  int gap_ = starting_gap;
  CountedDice dice_;
  Totals& totals_;
};

template <std::size_t Rows>
void report_table(const std::string& name, const std::array<const char*, Rows>& rows,
                  const std::array<Count, Rows>& counts, Count games) {
  Count taken = 0;
  for (const Count count : counts) taken += count;
  print("table." + name + ".taken", taken, games);
  for (std::size_t row = 0; row < Rows; ++row) print("table." + name + "." + rows[row], counts[row], taken);
}

}  // namespace

int main(int argc, char** argv) {
  const std::uint64_t trials = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : 1'000'000;
  const std::uint64_t seed = argc > 2 ? std::strtoull(argv[2], nullptr, 10) : 1;
  Totals totals;
  for (std::uint64_t trial = 0; trial < trials; ++trial) Battle((seed << 40) + trial, totals).play();

  constexpr std::array sides{"white", "blue"};
  constexpr std::array rates{"frigate", "two_decker", "three_decker"};
  totals.outcomes.report(sides, trials);
  totals.hits.report("hit_rate", sides);
  totals.damage.report("damage_per_broadside", rates);
  totals.sunk.report("sunk_rate", sides);
  totals.struck.report("struck_rate", sides);
  print("test.nerve.taken", totals.nerve_tests, trials);
  print("test.nerve.pass_rate", totals.nerve_passes, totals.nerve_tests);
  // These are also the counts of `broadsides` and `critical_share`.
  report_table("to_pierce", rates, totals.broadsides, trials);
  report_table("critical", std::array{"splinters", "dismounted", "holed", "fire", "magazine"}, totals.criticals,
               trials);
}
