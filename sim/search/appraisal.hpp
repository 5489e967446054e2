// What a play that was found on a graph is worth in the game itself, which has a turn limit and may go on beyond it.
#pragma once

#include <optional>
#include <vector>

#include "sim/runner.hpp"
#include "sim/search/explore.hpp"
#include "sim/search/values.hpp"

namespace sandtable::sim {

struct PlayOnGraph {
  Weights weights;
  Worth worth;                              // on the graph
  std::vector<NodeValues> values, replies;  // the same by node, where all is seen; otherwise empty
};

struct Appraisal {
  std::vector<double> means;  // by column of the game
  bool means_exact = true;    // if not, they are as if there were no turn limit
  double gap = 0;             // a bound on what any side that chooses could gain by playing otherwise
  double endless = 0;         // the chance that play goes round for ever within a turn
};

// None if its values do not settle. Throws Interrupted.
std::optional<Appraisal> appraise(const GameToSolve& game, const Explored& explored, const PlayOnGraph& play,
                                  Runner& runner, const SearchLimits& limits);

}  // namespace sandtable::sim
