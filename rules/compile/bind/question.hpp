// One throw with no game round it, for `odds`.
#pragma once

#include "rules/compile/bind/context.hpp"
#include "rules/compile/program.hpp"

namespace sandtable::rules {

// Makes procedure 0 answer the question. Its formulas are added to `kept`, which must outlive the context.
void bind_question(Context& context, const Question& question, std::vector<Formula>& kept);

}  // namespace sandtable::rules
