// Exact solutions of whole games, with errors that can be replayed.
#pragma once

#include "rules/compile/program.hpp"
#include "sim/exact.hpp"

namespace sandtable::analysis {

// As sim::solve_exactly, but an error in play names a game that shows it, and a stop throws sim::Interrupted.
sim::ExactResult exact_solution(const rules::Program& program, const sim::ExactOptions& options);

}  // namespace sandtable::analysis
