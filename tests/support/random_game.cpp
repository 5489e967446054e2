#include "tests/support/random_game.hpp"

#include <utility>

#include "tests/support/paths.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::test {
namespace {

const Grammar& game_grammar() {
  static const Grammar grammar(read_file(source_dir() / "tests/support/random_game.grammar"));
  return grammar;
}

}  // namespace

std::string random_game(std::string_view choices, const Tags& tags) {
  return game_grammar().expand("game", choices, tags);
}

std::string reduced_game(std::string choices, const Tags& tags, const std::function<bool(const std::string&)>& fails) {
  return game_grammar().reduce("game", std::move(choices), tags, fails);
}

}  // namespace sandtable::test
