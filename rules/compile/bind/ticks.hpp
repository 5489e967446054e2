// What a measure adds up at each event, and running totals of that within one game.
#pragma once

#include <string>

#include "rules/compile/bind/context.hpp"

namespace sandtable::rules {

// The event that a measure is counted per.
std::string divisor_of(const Measure& measure);

// The value, unless it throws dice or changes the game, which no measure may.
Ref without_dice(Ref value, const Syntax& syntax);

// Either formula may be absent.
Tick tick_of(Context& context, Text event, const Formula& condition, const Formula& amount);
Tick tick_of(Context& context, const Measure& measure);  // what it counts

// Adds the tick up in a hidden word, which is then part of the game's state.
void accumulate(Context& context, const Tick& tick, const Slot& slot);
Maker reader_of(Context& context, const Slot& slot);

}  // namespace sandtable::rules
