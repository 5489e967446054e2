// The search for strong play by several sides at once. They learn against each other from several seeds, then each
// looks for replies to the others' mix, and all that is found goes into a pool (as in Lanctot and others, 2017).
#pragma once

#include <vector>

#include "analysis/play/learning/coach.hpp"

namespace sandtable::analysis {

// Kept up to date as the search goes, so that it holds the best so far if Interrupted is thrown.
struct BestSoFar {
  sim::Lineup best;
  std::vector<sim::Lineup> by_seed;
};

// It starts from `standing.best` as it is given.
void play_each_other(sim::Arena& arena, const Coach& coach, const std::vector<int>& sides, int seeds, sim::Work allowed,
                     BestSoFar& standing);

}  // namespace sandtable::analysis
