// Tells from a sample of games that a game is too large, before the memory is filled to find that out.
#pragma once

#include <cstdint>

#include "sim/search/game_graph.hpp"
#include "sim/search/stepper.hpp"

namespace sandtable::sim {

// It errs towards false. The sample is always the same.
bool looks_larger_than(std::uint64_t states, Stepper& stepper, const SearchLimits& limits);

}  // namespace sandtable::sim
