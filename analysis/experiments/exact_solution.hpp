// Exact solutions of whole games, with errors that can be replayed.
#pragma once

#include <mutex>

#include "rules/compile/program.hpp"
#include "sim/exact.hpp"

namespace sandtable::analysis {

// As sim::solve_exactly, but an error in play names a game that shows it, and a stop throws sim::Interrupted.
sim::ExactResult exact_solution(const rules::Program& program, const sim::ExactOptions& options);

// Small games are solved side by side. A large one waits for `large`, so that the memory limit holds for them all.
sim::ExactResult solve_beside_others(const rules::Program& program, const sim::ExactOptions& options,
                                     std::mutex& large);

}  // namespace sandtable::analysis
