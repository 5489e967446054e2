// The frame of a game: set-up, turns, victory, and the counts made at the end.
#pragma once

#include "rules/compile/bind/context.hpp"

namespace sandtable::rules {

constexpr int most_turns = 10'000;
constexpr int most_steps = 1'000'000;

// Binds everything that a game can reach. Procedure 0 plays it.
void bind_game(Context& context, const Syntax* probe);

}  // namespace sandtable::rules
