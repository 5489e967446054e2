// The counts that yardsticks keep, printed under the names that sandtable gives them.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <string>

using Count = std::uint64_t;

inline void print(const std::string& name, Count part, Count whole) {
  std::printf("%s,%.6f\n", name.c_str(), static_cast<double>(part) / static_cast<double>(whole));
}

// A count over a count, for each part of a split.
template <std::size_t Parts>
class Ratios {
 public:
  void add(int part, int above, int below = 1) {
    above_[part] += above;
    below_[part] += below;
  }
  void report(const std::string& name, const std::array<const char*, Parts>& parts) const {
    Count above = 0;
    Count below = 0;
    for (std::size_t part = 0; part < Parts; ++part) {
      print(name + "." + parts[part], above_[part], below_[part]);
      above += above_[part];
      below += below_[part];
    }
    print(name, above, below);
  }

 private:
  std::array<Count, Parts> above_{}, below_{};
};

// What is counted of any game between two sides.
template <std::size_t TurnLimit>
struct Outcomes {
  std::array<Count, 2> wins{};
  std::array<Count, TurnLimit + 1> lengths{};
  Count draws = 0, dice = 0;

  // `lead` is above 0 if the first side won, and 0 for a draw.
  void add(int lead, int turns, int thrown) {
    ++(lead == 0 ? draws : wins[lead > 0 ? 0 : 1]);
    ++lengths[turns];
    dice += thrown;
  }
  void report(const std::array<const char*, 2>& sides, Count games) const {
    for (std::size_t side = 0; side < 2; ++side) print(std::string("win_rate.") + sides[side], wins[side], games);
    print("draw_rate", draws, games);
    Count turns = 0;
    for (std::size_t length = 1; length <= TurnLimit; ++length) {
      turns += length * lengths[length];
      if (lengths[length] > 0) print("turns_share." + std::to_string(length), lengths[length], games);
    }
    print("turns", turns, games);
    print("dice", dice, games);
    print("dice_per_turn", dice, turns);
  }
};
