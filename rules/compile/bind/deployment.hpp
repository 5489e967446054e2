// The game as it begins: the entities, their attributes, and the ground.
#pragma once

#include "rules/compile/bind/context.hpp"
#include "rules/compile/program.hpp"

namespace sandtable::rules {

// Lays out the game's memory, and describes it in the program.
void deploy(Context& context, Program& program);

// The first parts of that, which are all that formulas of parameters need.
void number_entities(Context& context);
Layout bind_layout(Context& context, const Ground& ground);

// For a context made from mustered(written). The first comes before `deploy`, and the second after it.
void note_numbered_figures(Context& context, const Rulebook& written);
void use_figure_counts(Context& context, const Rulebook& written);

int bind_figure_count(Context& context, const Formula& formula);

// A formula of parameters that must lie from low to high.
int bind_setting(Context& context, const Formula& formula, int low, int high);

}  // namespace sandtable::rules
