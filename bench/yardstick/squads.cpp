// bench/games/squads.json with every rule fixed in code. One thread, no dependencies.
//
//   g++ -std=c++20 -O3 -ffp-contract=off -fno-math-errno squads.cpp -o yardstick
//   ./yardstick TRIALS [SEED]
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "counted_dice.hpp"
#include "counts.hpp"

namespace {

constexpr int pace = 6, hold_range = 4, turn_limit = 8, fewest_men = 12;
constexpr int per_side = 10, squad_count = 2 * per_side;
constexpr float slack = 0.001F;  // for what lies on an outline

struct Point {
  float x, y;
};

float squared(Point a, Point b) { return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y); }
float length(Point a, Point b) { return std::sqrt(squared(a, b)); }
int inches(float measured) { return static_cast<int>(measured + 0.5F + slack); }
Point along(Point a, Point b, float part) { return {a.x + (b.x - a.x) * part, a.y + (b.y - a.y) * part}; }

bool within(Point a, Point b, int range) {
  const float limit = static_cast<float>(range) + 0.5F - slack;
  return squared(a, b) < limit * limit;
}

struct Box {
  Point low, high;

  [[nodiscard]] constexpr Box grown(float by) const { return {{low.x - by, low.y - by}, {high.x + by, high.y + by}}; }
  [[nodiscard]] bool holds(Point at) const {
    return at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y;
  }
  [[nodiscard]] bool meets(Point a, Point b) const {
    if (std::max(a.x, b.x) < low.x || std::min(a.x, b.x) > high.x) return false;
    if (std::max(a.y, b.y) < low.y || std::min(a.y, b.y) > high.y) return false;
    const Point step{b.x - a.x, b.y - a.y};
    const float offset = step.x * (low.y + high.y - 2 * a.y) - step.y * (low.x + high.x - 2 * a.x);
    return std::abs(offset) <= std::abs(step.x) * (high.y - low.y) + std::abs(step.y) * (high.x - low.x);
  }
  // The fraction of a line that lies before the box, for a line that meets it.
  [[nodiscard]] float entry(Point a, Point b) const {
    const auto before = [](float from, float to, float least, float most) {
      return from < least || from > most ? (std::clamp(from, least, most) - from) / (to - from) : 0;
    };
    return std::max(before(a.x, b.x, low.x, high.x), before(a.y, b.y, low.y, high.y));
  }
};

constexpr Box table{{0, 0}, {60, 44}}, lake{{22, 14}, {38, 22}}, deep_water = lake.grown(-1.5F * slack);
constexpr Box west_wood = Box{{14, 24}, {24, 34}}.grown(slack), east_wood = Box{{35, 3}, {45, 12}}.grown(slack);
constexpr Box barn = Box{{28, 31}, {32, 33}}.grown(-slack);
constexpr Point farm{30, 6}, mill{30, 27}, hill{30, 38};
constexpr float hill_radius = 4 + slack;
constexpr std::array<Point, 4> corners{{{22, 14}, {38, 14}, {38, 22}, {22, 22}}};  // in order round the lake

bool covered(Point at) { return west_wood.holds(at) || east_wood.holds(at); }

// The shortest way round the lake, which turns at no more than two corners.
class Route {
 public:
  Route(Point from, Point to) : points_{from, from, from, to}, total_(length(from, to)) {
    if (!deep_water.meets(from, to)) return;
    constexpr float blocked = 1e6;
    std::array<float, 4> out;
    std::array<float, 4> in;
    for (int i = 0; i < 4; ++i) {
      out[i] = deep_water.meets(from, corners[i]) ? blocked : length(from, corners[i]);
      in[i] = deep_water.meets(corners[i], to) ? blocked : length(corners[i], to);
    }
    total_ = blocked;
    for (int first = 0; first < 4; ++first) {
      for (const int last : {first, (first + 1) % 4, (first + 3) % 4}) {
        const float total = out[first] + length(corners[first], corners[last]) + in[last];
        if (total >= total_) continue;
        total_ = total;
        points_ = {from, corners[first], corners[last], to};
      }
    }
    start_ = 0;
  }

  [[nodiscard]] float total() const { return total_; }
  [[nodiscard]] Point after(int range) const {
    auto left = static_cast<float>(range);
    for (int i = start_; i < 3; ++i) {
      const float leg = length(points_[i], points_[i + 1]);
      if (left < leg) return along(points_[i], points_[i + 1], left / leg);
      left -= leg;
    }
    return points_[3];
  }

 private:
  std::array<Point, 4> points_;
  float total_;
  int start_ = 2;  // a straight route is the last leg alone
};

Point away_from(Point from, Point threat, float range) {
  const float apart = length(from, threat);
  if (apart <= slack) return from;
  const Point to = along(from, threat, -range / apart);
  float part = table.holds(to) ? 1 : 1 - table.entry(to, from);
  if (deep_water.meets(from, to)) part = std::min(part, lake.entry(from, to));
  return along(from, to, part);
}

enum Role : std::uint8_t { rifles, gunners, assault };
enum class State : std::uint8_t { ready, pinned, destroyed };
constexpr std::array<int, 3> reach_of_role{18, 24, 12};

struct Squad {
  Point at, objective;
  Role role = rifles;
  int men = 8;
  State state = State::ready;
};

constexpr std::array<Squad, squad_count> deployment{{
    {{4, 6}, farm},
    {{4, 13}, farm},
    {{4, 20}, farm},
    {{6, 11}, mill},
    {{6, 17}, mill},
    {{8, 30}, hill, assault},
    {{8, 34}, hill, assault},
    {{8, 38}, hill, assault},
    {{3, 24}, mill, gunners, 4},
    {{3, 32}, mill, gunners, 4},
    {{53, 8}, farm, assault},
    {{53, 15}, farm, assault},
    {{53, 22}, farm, assault},
    {{55, 10}, mill},
    {{55, 18}, mill},
    {{55, 26}, mill},
    {{54, 33}, hill},
    {{54, 39}, hill},
    {{57, 20}, hill, gunners, 4},
    {{57, 30}, hill, gunners, 4},
}};

struct Totals {
  Outcomes<turn_limit> outcomes;
  Ratios<2> points, destroyed;
  Ratios<3> losses;
  std::array<Count, 2> volleys{};
  Count melees = 0, morale_tests = 0, morale_passes = 0;
};

int side_of(int squad) { return squad >= per_side ? 1 : 0; }

class Battle {
 public:
  Battle(std::uint64_t key, Totals& totals) : dice_(key), totals_(totals) {}

  void play() {
    int turn = 0;
    std::array<bool, 2> beaten{};
    std::array<int, 2> points{};
    std::array<int, squad_count> order;
    for (int squad = 0; squad < squad_count; ++squad) order[squad] = squad;
    while (turn < turn_limit && !beaten[0] && !beaten[1]) {
      ++turn;
      for (int last = squad_count - 1; last > 0; --last) std::swap(order[last], order[dice_.pick(last + 1)]);
      for (const int squad : order) act(squad);
      for (const Point objective : {farm, mill, hill}) {
        const int lead = ready_near(0, objective, hold_range) - ready_near(1, objective, hold_range);
        points[0] += lead > 0;
        points[1] += lead < 0;
      }
      beaten = {men_of(0) < fewest_men, men_of(1) < fewest_men};
    }
    const int lead = beaten[0] || beaten[1] ? beaten[1] - beaten[0] : points[0] - points[1];
    totals_.outcomes.add(lead, turn, dice_.thrown());
    for (const int side : {0, 1}) totals_.points.add(side, points[side]);
    for (int squad = 0; squad < squad_count; ++squad)
      totals_.destroyed.add(side_of(squad), squads_[squad].state == State::destroyed);
  }

 private:
  [[nodiscard]] int men_of(int side) const {
    int men = 0;
    for (int squad = side * per_side; squad < (side + 1) * per_side; ++squad) men += squads_[squad].men;
    return men;
  }

  [[nodiscard]] int ready_near(int side, Point place, int range) const {
    int count = 0;
    for (int squad = side * per_side; squad < (side + 1) * per_side; ++squad)
      count += (squads_[squad].state == State::ready) & within(squads_[squad].at, place, range);
    return count;
  }

  // Or -1. Among those at one range in whole inches, it is the first.
  template <class Condition>
  [[nodiscard]] int nearest_enemy(int squad, int range, Condition fits) const {
    const Point at = squads_[squad].at;
    const int first = (1 - side_of(squad)) * per_side;
    int best = -1;
    for (int other = first; other < first + per_side; ++other) {
      if (!within(at, squads_[other].at, range) || !fits(squads_[other])) continue;
      best = other;
      range = inches(length(at, squads_[other].at)) - 1;
      if (range < 0) break;
    }
    return best;
  }

  void act(int squad) {
    Squad& self = squads_[squad];
    if (self.state == State::destroyed) return;
    if (self.state == State::pinned) return rally(squad);
    const int target = nearest_enemy(squad, reach_of_role[self.role], [&](const Squad& other) {
      return other.state != State::destroyed && !barn.meets(self.at, other.at);
    });
    if (target < 0) return advance(self, pace);
    if (self.role == assault && within(self.at, squads_[target].at, pace)) {
      const Route route(self.at, squads_[target].at);
      if (inches(route.total()) <= pace) return charge(squad, target, route);
    }
    if (self.role != gunners) advance(self, pace / 2);
    shoot(squad, target);
  }

  static void advance(Squad& self, int range) {
    if (!within(self.at, self.objective, 2)) self.at = Route(self.at, self.objective).after(range - covered(self.at));
  }

  void rally(int squad) {
    Squad& self = squads_[squad];
    if (passes_morale(squad)) {
      self.state = State::ready;
      return;
    }
    const int threat = nearest_enemy(squad, 12, [](const Squad& other) { return other.state == State::ready; });
    if (threat >= 0) self.at = away_from(self.at, squads_[threat].at, 4);
  }

  void shoot(int squad, int target) {
    const Squad& self = squads_[squad];
    const Point at = squads_[target].at;
    const int need = 5 - within(self.at, at, 8) + covered(at) - (squared(self.at, hill) <= hill_radius * hill_radius);
    const int losses = dice_.successes(dice_.successes(self.role == gunners ? 2 * self.men : self.men, need), 4);
    ++totals_.volleys[side_of(squad)];
    totals_.losses.add(self.role, losses);
    lose(target, losses);
  }

  void charge(int squad, int target, const Route& route) {
    squads_[squad].at = route.after(std::max(0, inches(route.total()) - 1));
    ++totals_.melees;
    const int dealt = dice_.successes(squads_[squad].men, 4);
    const int taken = dice_.successes(squads_[target].men, 5);
    lose(target, dealt);
    lose(squad, taken);
  }

  void lose(int squad, int losses) {
    if (losses == 0) return;
    Squad& self = squads_[squad];
    self.men = std::max(0, self.men - losses);
    if (self.men == 0)
      self.state = State::destroyed;
    else if (!passes_morale(squad))
      self.state = State::pinned;
  }

  bool passes_morale(int squad) {
    const Squad& self = squads_[squad];
    const int shortfall = dice_.sum(2, 6) - (self.men + 2);
    // Support adds 1, so it is only looked for when that decides the test.
    const bool passed =
        shortfall <= 0 || (shortfall == 1 && ready_near(side_of(squad), self.at, 6) > (self.state == State::ready));
    ++totals_.morale_tests;
    totals_.morale_passes += passed;
    return passed;
  }

  std::array<Squad, squad_count> squads_ = deployment;
  CountedDice dice_;
  Totals& totals_;
};

}  // namespace

int main(int argc, char** argv) {
  const std::uint64_t trials = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : 1'000'000;
  const std::uint64_t seed = argc > 2 ? std::strtoull(argv[2], nullptr, 10) : 1;
  Totals totals;
  for (std::uint64_t trial = 0; trial < trials; ++trial) Battle((seed << 40) + trial, totals).play();

  constexpr std::array sides{"west", "east"};
  totals.outcomes.report(sides, trials);
  print("volleys", totals.volleys[0] + totals.volleys[1], trials);
  print("volleys.west", totals.volleys[0], trials);
  print("volleys.east", totals.volleys[1], trials);
  totals.losses.report("losses_per_volley", {"rifles", "gunners", "assault"});
  print("melees", totals.melees, trials);
  totals.points.report("points_scored", sides);
  totals.destroyed.report("destroyed_rate", sides);
  print("test.morale.taken", totals.morale_tests, trials);
  print("test.morale.pass_rate", totals.morale_passes, totals.morale_tests);
}
