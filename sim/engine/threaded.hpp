// The fast way to play with random dice. Each instruction, or common run of them, is a function that ends by
// jumping straight to the next one's. A step has the longest run that can begin there; a branch that goes
// the other way leaves the run.
#pragma once

#include "sim/engine/random_table.hpp"
#include "sim/engine/stage.hpp"

namespace sandtable::sim {

// All that a game is played with. One pointer to it leaves the most registers free.
struct Surroundings {
  Stage stage;
  GameState state;
  RandomTable table;
};

void assign_handlers(Stage& stage);

// Plays a whole game, on a stage whose handlers have been assigned. Throws Fault.
void play_threaded(Surroundings& around);

}  // namespace sandtable::sim
