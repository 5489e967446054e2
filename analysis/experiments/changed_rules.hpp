// Rules with some settings changed, for experiments that try many and must carry on when a few cannot be played.
#pragma once

#include <string>
#include <vector>

#include "rules/book/settings.hpp"
#include "rules/compile/program.hpp"

namespace sandtable::analysis {

// Compiled, with its deployment checked. Throws BadInput.
rules::Program program_with(const rules::Rulebook& book, const std::vector<rules::Setting>& settings);

// "a=1, b=2", or "today's rules".
std::string settings_text(const std::vector<rules::Setting>& settings);

// Throws the fault with a last line, "that is " and `where`: a game can be replayed only under its own rules.
[[noreturn]] void refuse_under(const rules::BadInput& fault, const std::string& where);

// The first fault, on one line.
std::string cause_of(const rules::BadInput& fault);

}  // namespace sandtable::analysis
