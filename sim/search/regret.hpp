// Play in a game with secrets, by counterfactual regret minimisation over what the players are shown.
#pragma once

#include <optional>

#include "sim/search/values.hpp"

namespace sandtable::sim {

struct Minimised {
  Weights weights;
  Worth worth;  // of those weights; see best_reply
};

// The play with the least gap among those that it measures on the way. None if no play's values would settle.
// When stopped it gives the best so far, or throws Interrupted if there is none.
std::optional<Minimised> minimise_regret(const GameGraph& graph, const Cases& cases, const SearchLimits& limits);

}  // namespace sandtable::sim
