// NAME=VALUE for a question about odds: a setting of the rules, or else a name that the throw is given.
#pragma once

#include <vector>

#include "rules/book/settings.hpp"
#include "rules/compile/program.hpp"

namespace sandtable::analysis {

struct PosedQuestion {
  rules::Rulebook book;
  rules::Question question;
};

// Throws BadInput for a name that comes twice, or that neither the rules nor the throw could read.
PosedQuestion pose(const rules::Rulebook& book, rules::Question question, const std::vector<rules::Setting>& values);

}  // namespace sandtable::analysis
