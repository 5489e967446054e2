// Policy gradient (Williams, 1992). Each game is played several times on the same dice, and the choices of those
// that went better than the rest are made more likely. The dice are hidden from the players; they only make the
// comparison fair.
#pragma once

#include <optional>
#include <vector>

#include "sim/learning/arena.hpp"
#include "sim/learning/student.hpp"

namespace sandtable::sim {

struct Learner {
  int side = 0;
  std::vector<std::optional<Student>> students;  // by choice; the script where there is none
  double per_margin = 0;                         // what the margin of losses adds to the payoff, at first

  [[nodiscard]] Tactics snapshot(bool greedy) const;
};

struct Course {
  Work work = 0;
  int most_steps = 0;
  float rate = 0;
  // The reward for keeping options open (an entropy bonus), of which the first part fades.
  float first_curiosity = 0, lasting_curiosity = 0;
};

// A learner alone plays against the line-up. Several play one another, and now and then the line-up.
void train(Arena& arena, std::span<Learner> learners, const Lineup& lineup, const Course& course);

}  // namespace sandtable::sim
