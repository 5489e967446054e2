// The question that `replay --where` and `--most` ask of each finished game.
#pragma once

#include "rules/compile/bind/context.hpp"

namespace sandtable::rules {

// The names that a probe uses for this game's counts.
Bindings plan_probe(Context& context, const Syntax& probe);

}  // namespace sandtable::rules
