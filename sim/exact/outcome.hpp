// One way that a throw can go.
#pragma once

namespace sandtable::sim {

// Stands for any chance that is less, so that what is possible never underflows to 0.
constexpr double least_chance = 1e-300;

struct Outcome {
  int value = 0;  // one throw that has this outcome
  double chance = 0;
};

}  // namespace sandtable::sim
