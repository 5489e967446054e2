// A scenario's own names as JSON, for a program that builds its forms from them. docs/results.md describes the keys.
#pragma once

#include <string>

#include "rules/book/load.hpp"
#include "rules/compile/program.hpp"

namespace sandtable::analysis {

std::string outline_json(const rules::RuleFiles& files, const rules::Rulebook& book, const rules::Program& program);

}  // namespace sandtable::analysis
