// What only play can show about a rule set: rows never reached, tests never in doubt, and limits met.
#pragma once

#include "rules/book/rulebook.hpp"
#include "rules/compile/program.hpp"
#include "sim/tally.hpp"

namespace sandtable::analysis {

struct Proof {
  rules::Diagnostics warnings;  // likely mistakes
  rules::Diagnostics notes;     // true of these games, and perhaps meant
};

// With the warnings of the book and of the program too.
Proof proofread(const rules::Rulebook& book, const rules::Program& program, const sim::Tally& tally);

}  // namespace sandtable::analysis
