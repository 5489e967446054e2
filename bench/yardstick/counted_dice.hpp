// Pools of dice, which keep count of how many were thrown.
#pragma once

#include <cstdint>

#include "dice.hpp"

class CountedDice {
 public:
  explicit CountedDice(std::uint64_t key) : dice_(key) {}

  int sum(int count, unsigned faces) {
    thrown_ += count;
    int total = 0;
    for (int die = 0; die < count; ++die) total += dice_.roll(faces);
    return total;
  }
  int roll(unsigned faces) { return sum(1, faces); }
  // How many of `count` d6 show `lowest` or more.
  int successes(int count, int lowest) {
    thrown_ += count;
    int total = 0;
    for (int die = 0; die < count; ++die) total += dice_.roll(6) >= lowest;
    return total;
  }
  // From 0 to below `count`. A random choice does not count as a die.
  int pick(int count) { return dice_.roll(static_cast<unsigned>(count)) - 1; }
  [[nodiscard]] int thrown() const { return thrown_; }

 private:
  Dice dice_;
  int thrown_ = 0;
};
