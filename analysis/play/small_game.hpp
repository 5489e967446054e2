// Best play in a game that is small enough for all its states to be listed.
#pragma once

#include <optional>
#include <string>

#include "analysis/play/problem.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis {

struct SmallGame {
  std::optional<FoundPlay> play;
  std::string why_not;  // if there is none: a clause, such as "it has more than 4,000,000 positions"
};

// A game that is too large is found to be so within a few seconds. Throws BadInput if the rules can go wrong in play,
// and sim::Interrupted if it is stopped before there is any play to give.
SmallGame solve_small_game(const Problem& problem, sim::Runner& runner);

}  // namespace sandtable::analysis
