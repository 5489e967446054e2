// Smaller networks that choose much as a large one does. They are quicker to play, and make shorter files.
#pragma once

#include <memory>
#include <vector>

#include "rules/strategy/network.hpp"
#include "sim/learning/arena.hpp"

namespace sandtable::sim {

// Without the inputs that matter least, so long as no more than this share of the recorded choices changes.
std::shared_ptr<const rules::Network> pruned(const rules::Network& network, const Records& records, double changed,
                                             Arena& arena);

// A network of a few units, with the same inputs, taught to make the recorded choices.
std::shared_ptr<const rules::Network> distilled(const rules::Network& network, const rules::ChoiceInfo& choice,
                                                const Records& records, Arena& arena);

}  // namespace sandtable::sim
