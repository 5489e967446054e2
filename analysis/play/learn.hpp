// The method for large games: strong play, learned from sampled games. It is never known to be the best.
#pragma once

#include "analysis/play/problem.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis {

// The work is fixed by the effort, so the result depends on neither the threads nor the clock. A free side that has
// a strategy in the book starts from it. With one side free, the result did no worse than that strategy or the script
// on dice that the learning did not use, and may be the script itself: a plan with no choices in it.
// After Ctrl-C it gives the best so far. Throws BadInput if the rules go wrong in play.
FoundPlay learn(const Problem& problem, sim::Runner& runner);

}  // namespace sandtable::analysis
