// The fast way to play with random dice. Each instruction, or common run of them, is a function that ends by
// jumping straight to the next one's. Those jumps are the largest cost of interpreting, hence the runs.
#pragma once

#include "sim/engine/random_table.hpp"
#include "sim/engine/stage.hpp"

namespace sandtable::sim {

void assign_handlers(Stage& stage);

// Plays a whole game, on a stage whose handlers have been assigned. Throws Fault.
void play_threaded(const Stage& stage, GameState& state, RandomTable table);

}  // namespace sandtable::sim
