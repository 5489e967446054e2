// Random games come to the same however they are played. tests/support/random_game.grammar says what is in them.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <set>
#include <string>

#include "rules/compile/code.hpp"
#include "tests/sim/choosers.hpp"
#include "tests/sim/small_game.hpp"
#include "tests/support/random_game.hpp"

namespace sandtable::test {
namespace {

using Disagreement = std::function<std::string(const rules::Rulebook&)>;

// For a longer search, SANDTABLE_MORE_GAMES multiplies the number of games.
int scaled_up(int games) {
  const char* factor = std::getenv("SANDTABLE_MORE_GAMES");
  return factor ? games * std::stoi(factor) : games;
}

// The first game that fails is shown, with all that the failure does not need taken out.
void check_random_games(int games, const Tags& tags, const Disagreement& disagreement) {
  const auto found_in = [&](const std::string& game) -> std::string {
    try {
      return disagreement(book_from(game));
    } catch (const rules::BadInput& refusal) {
      return refusal.what();
    }
  };
  int seed = 1;
  while (seed <= scaled_up(games) && found_in(random_game(seeded_choices(seed), tags)).empty()) ++seed;
  if (seed > scaled_up(games)) return;
  const std::string game =
      reduced_game(seeded_choices(seed), tags, [&](const std::string& simpler) { return !found_in(simpler).empty(); });
  FAIL_CHECK("seed ", seed, ": ", found_in(game), "\nin this game:\n", game);
}

// What the random games have had in them, so that a test cannot pass by trying nothing.
struct Variety {
  std::set<rules::Op> operations{rules::Op::note};  // which only a replay has
  std::set<std::size_t> sides;
  int crowds = 0, errors = 0, limits = 0, proper_ends = 0;

  void add_operations(const rules::Program& program) {
    for (const rules::Instruction& instruction : program.code->instructions) operations.insert(instruction.op);
  }

  void add(const rules::Program& program) {
    add_operations(program);
    sides.insert(program.sides.size());
    if (program.figures.size() > 64) ++crowds;
    const Outcome outcome = outcome_of(program, 1);
    if (!outcome.error.empty()) {
      ++errors;
    } else {
      ++(games_at_step_limit(program, outcome.tally) > 0 ? limits : proper_ends);
    }
  }
};

TEST_CASE("machine code plays a random game as the interpreter does") {
  constexpr int games = 120;
  Variety met;
  check_random_games(games, {}, [&](const rules::Rulebook& book) {
    const rules::Program program = rules::compile(book);
    met.add(program);
    if (!book.choices.empty()) met.add_operations(rules::compile(book, all_sides_open(book)));
    return engine_disagreement(program, 10);
  });
  for (std::size_t code = 0; code < rules::operations.size(); ++code) {
    CHECK_MESSAGE(met.operations.contains(static_cast<rules::Op>(code)), "no random game has the operation ",
                  std::string(rules::operations.at(code).name), "; add to the grammar");
  }
  CHECK(met.sides.size() == 4);
  CHECK(std::min({met.crowds, met.errors, met.limits}) >= 5);
  CHECK(met.proper_ends > games / 2);
}

TEST_CASE("the compiler's passes change nothing in a random game") {
  check_random_games(50, {}, [](const rules::Rulebook& book) { return pass_disagreement(book, 10); });
}

TEST_CASE("a replay of a random game counts what plain play does") {
  check_random_games(40, {}, [](const rules::Rulebook& book) { return replay_disagreement(book, 4); });
}

TEST_CASE("a random game puts the same decisions however it is compiled and played, and watching changes nothing") {
  std::size_t decisions = 0;
  check_random_games(25, {"choices"}, [&](const rules::Rulebook& book) {
    decisions += decisions_in(rules::compile(book, all_sides_open(book)), 2).size();
    return choosing_disagreement(book, 4);
  });
  CHECK(decisions > 100);
}

TEST_CASE("sampling a small random game agrees with solving it") {
  constexpr int games = 60;
  constexpr std::uint64_t samples = 1500;
  int solved = 0;
  check_random_games(games, {"small"}, [&](const rules::Rulebook& book) -> std::string {
    const rules::Program program = rules::compile(book);
    // The solver counts steps afresh after each throw, so it is no guide to games that run out of them.
    if (games_at_step_limit(program, outcome_of(program, samples).tally) > 0) return "";
    sim::ExactResult exact;
    try {
      exact = sim::solve_exactly(program, {.memory_limit = 300'000, .negligible = 1e-7});
    } catch (const rules::BadInput&) {
      return "";  // too many states, or an error in play, which may be too rare to sample
    }
    ++solved;
    return sampling_disagreement(program, exact, samples);
  });
  CHECK(solved > games / 2);
}

}  // namespace
}  // namespace sandtable::test
