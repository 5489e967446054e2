// The generals' sequence with every rule fixed in code. One thread, no dependencies.
//
//   g++ -std=c++20 -O3 generals.cpp -o yardstick
//   ./yardstick TRIALS [SEED]
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "dice.hpp"

namespace {

using Tops = std::array<int, 5>;  // the highest throw of each band

constexpr Tops character_tops{5, 30, 70, 95, 100};
constexpr std::array<Tops, 5> chart{{
    {35, 60, 80, 95, 100},
    {30, 55, 75, 90, 100},
    {20, 40, 60, 80, 100},
    {15, 30, 50, 75, 100},
    {10, 25, 45, 70, 100},
}};
constexpr int bounds = 12, table_depth = 24, ride = 12, attack_range = 6, reserve_count = 3;
constexpr std::array<int, 5> starting_depth{0, 2, 15, 10, table_depth};
constexpr std::array<int, 3> trigger_chance{25, 35, 20};
enum Trigger { own_rout, attack, enemy_rout };
enum Result { A, B, C, D, E };

struct Totals {
  std::uint64_t games = 0, left = 0, rallies = 0, charges_led = 0, reinforcements = 0;
  std::array<std::uint64_t, 5> results{};
};

int band(const Tops& tops, int roll) {
  return (roll > tops[0]) + (roll > tops[1]) + (roll > tops[2]) + (roll > tops[3]);
}

void play(Dice dice, std::array<Totals, 5>& by_character) {
  const int character = band(character_tops, dice.roll(100));
  Totals& totals = by_character[character];
  ++totals.games;
  int depth = starting_depth[band(chart[character], dice.roll(100))];
  int reserves = reserve_count;
  for (int bound = 0; bound < bounds; ++bound) {
    for (const Trigger trigger : {own_rout, attack, enemy_rout}) {
      if (dice.roll(100) > trigger_chance[trigger] || (trigger == attack && depth > attack_range)) continue;
      const int result = band(chart[character], dice.roll(100));
      ++totals.results[result];
      if (result <= B) depth = std::max(0, depth - ride);
      if (result == A && depth == 0) ++(trigger == own_rout ? totals.rallies : totals.charges_led);
      if (result == D && reserves > 0) --reserves, ++totals.reinforcements;
      if (result == E && (depth += ride) > table_depth) {
        ++totals.left;
        return;
      }
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::uint64_t trials = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : 10'000'000;
  const std::uint64_t seed = argc > 2 ? std::strtoull(argv[2], nullptr, 10) : 1;
  std::array<Totals, 5> by_character;
  const auto start = std::chrono::steady_clock::now();
  for (std::uint64_t trial = 0; trial < trials; ++trial) play(Dice((seed << 40) + trial), by_character);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;

  const auto print = [&](const char* name, auto count) {
    std::uint64_t sum = 0;
    for (const Totals& totals : by_character) sum += count(totals);
    std::printf("%s,%.5f\n", name, static_cast<double>(sum) / static_cast<double>(trials));
  };
  print("left_rate", [](const Totals& t) { return t.left; });
  print("sequence_length",
        [](const Totals& t) { return t.results[A] + t.results[B] + t.results[C] + t.results[D] + t.results[E]; });
  print("rallies", [](const Totals& t) { return t.rallies; });
  print("charges_led", [](const Totals& t) { return t.charges_led; });
  print("reinforcements", [](const Totals& t) { return t.reinforcements; });
  std::fprintf(stderr, "%.0f sequences a second\n", static_cast<double>(trials) / took.count());
}
