// Writes out every state that a game can reach, or finds that there are too many.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/search/cases.hpp"
#include "sim/search/game_graph.hpp"
#include "sim/search/stepper.hpp"

namespace sandtable::sim {

struct ExploreOptions {
  std::uint64_t most_states = 0;
  std::vector<double> endless;  // by column of the game
  // By side: a gain that nothing can better. In a large game, a side that can take it at once is taken to do so, which
  // is right only if it sees all. Empty if there is none.
  std::vector<double> sure_win;
};

struct Explored {
  enum class Ending : std::uint8_t { whole, too_large, turn_matters };

  Ending ending = Ending::whole;
  GameGraph graph;  // sorted
  Cases cases;
  bool wins_taken = false;  // so that some options were not followed
  double left_out = 0;      // under any play, at most this chance of games goes on beyond the graph
};

// Throws BadInput if the rules can go wrong in play, TooManyStates for dice too large to work out, and Interrupted.
Explored explore(const GameToSolve& game, const ExploreOptions& options, const SearchLimits& limits);

}  // namespace sandtable::sim
