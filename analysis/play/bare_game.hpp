// A problem's rules, compiled with nothing in their state that cannot bear on its answer.
#pragma once

#include <optional>
#include <vector>

#include "analysis/play/problem.hpp"
#include "sim/search/stepper.hpp"

namespace sandtable::analysis {

struct BareGame {
  rules::Program program;                // with the free sides open
  std::vector<sim::RowWeights> columns;  // the sides' payoffs without their constants, then Problem::counted
  std::vector<double> endless;           // by column: its gain in a game that never finishes, so far as is known
  bool only_outcomes = false;            // the payoffs depend only on who wins
  std::optional<int> idle_turn_limit;    // if nothing else depends on the turn's number
};

BareGame bare_game(const Problem& problem);

}  // namespace sandtable::analysis
