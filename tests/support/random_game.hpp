// Random games, as the text of rule files. random_game.grammar says what can be in them.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "tests/support/grammar.hpp"

namespace sandtable::test {

// The choices are any bytes, such as seeded_choices(seed). The tag "small" gives games for the exact solver.
std::string random_game(std::string_view choices, const Tags& tags = {});

// That game, without the parts that `fails` does not need.
std::string reduced_game(std::string choices, const Tags& tags, const std::function<bool(const std::string&)>& fails);

}  // namespace sandtable::test
