// Reads the registers of a `note` instruction.
#pragma once

#include "sim/engine/loaded_program.hpp"
#include "sim/trace.hpp"

namespace sandtable::sim {

Moment read_moment(const rules::Program& program, const rules::Note& note, const std::int64_t* values);

}  // namespace sandtable::sim
