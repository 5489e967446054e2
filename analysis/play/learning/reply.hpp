// The search for one side's strongest plan, while the others play as they do.
#pragma once

#include <vector>

#include "analysis/play/learning/coach.hpp"

namespace sandtable::analysis {

// Kept up to date as the search goes, so that it holds the best so far if Interrupted is thrown.
struct Reply {
  sim::Tactics best;
  std::vector<sim::Tactics> by_seed;
};

// The first seed starts from the side's play in the tryout's line-up, the second from rules of thumb, and the
// third from nothing. The script, or `reply.best` as it is given, is kept unless something clearly beats it.
void seek_reply(const Coach& coach, const Tryout& tryout, int seeds, sim::Work allowed, Reply& reply);

}  // namespace sandtable::analysis
