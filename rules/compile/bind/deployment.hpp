// The game as it begins: the entities, their attributes, and the ground.
#pragma once

#include "rules/compile/bind/context.hpp"
#include "rules/compile/program.hpp"

namespace sandtable::rules {

// Lays out the game's memory, and describes it in the program.
void deploy(Context& context, Program& program);

// A formula of parameters that must lie from low to high.
int bind_setting(Context& context, const Formula& formula, int low, int high);

}  // namespace sandtable::rules
