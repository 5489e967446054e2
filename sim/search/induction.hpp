// Best play where every player sees all that matters: each takes the option that is best for his own side.
#pragma once

#include <optional>
#include <vector>

#include "sim/search/values.hpp"

namespace sandtable::sim {

struct Induced {
  // None if two states that look alike to a player call for different options, so that the game has secrets.
  std::optional<Weights> weights;
  std::vector<NodeValues> values, replies;  // by side: under that play, and under the side's best reply to it
  bool settled = true;                      // if not, the rest means nothing
};

Induced induce(const GameGraph& graph, const Cases& cases, const SearchLimits& limits);

}  // namespace sandtable::sim
