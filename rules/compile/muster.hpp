// Who is fielded, and where. That may hang on any formula of parameters, so it waits until all settings are made.
#pragma once

#include <optional>
#include <string>

#include "rules/book/rulebook.hpp"

namespace sandtable::rules {

// The book with every figure written out and placed; nothing if it is so already. Throws BadInput.
std::optional<Rulebook> mustered(const Rulebook& book);

// An army's figures of one profile are this and a number, as in "red veterans 2", however many others there are.
std::string army_figure_name(const Side& side, const std::string& label);

}  // namespace sandtable::rules
