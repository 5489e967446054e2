// Small games written in a test, and what comes of them.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <utility>

#include "sim/exact.hpp"
#include "sim/player.hpp"
#include "tests/rules/book/books.hpp"
#include "tests/sim/disagreements.hpp"

namespace sandtable::test {

// Each part is JSON without its outer brackets. The game has the attribute `out`, and the measure "result" is its
// last value.
struct SmallGame {
  std::string steps = R"("out = 0")";  // taken by each figure
  std::string attributes, rules, measures;
  std::string turn;  // its keys other than "phases"
  std::string sides = R"("red": {"figures": {"Ann": {}}})";

  [[nodiscard]] std::string text() const {
    const auto more = [](const std::string& part) { return part.empty() ? "" : ", " + part; };
    return R"({"attributes": {"out": {"start": 0, "of": "game"})" + more(attributes) + "}" + more(rules) + ",\n" +
           R"("turn": {"phases": {"play": {"each": "figure", "do": [)" + steps + "]}}" + more(turn) + "},\n" +
           R"("measures": {"result": {"count": "game", "add": "out"})" + more(measures) + "},\n" + R"("sides": {)" +
           sides + "}}";
  }
  [[nodiscard]] rules::Program program(const rules::CompileOptions& options = {}) const {
    return rules::compile(book_from(text()), options);
  }
  [[nodiscard]] SmallGame with_steps(std::string others) const {
    SmallGame game = *this;
    game.steps = std::move(others);
    return game;
  }
};

inline sim::Tally played(const rules::Program& program, std::uint64_t games, std::uint64_t seed = 1) {
  sim::Player player(program);
  player.play({.seed = seed, .count = games});
  return player.take();
}

inline rules::Cell cell_named(const rules::Program& program, const std::string& name) {
  const auto cell = rules::find_cell(program.plan, name);
  if (!cell) throw rules::BadInput("no measure is named " + name);
  return *cell;
}

// The exact values of a game's measures. Making one also checks that the games which users sample come to the same.
class Solved {
 public:
  explicit Solved(rules::Program program) : program_(std::move(program)), exact_(sim::solve_exactly(program_)) {
    CHECK(sampling_disagreement(program_, exact_, 10'000) == "");
    CHECK(engine_disagreement(program_, 20) == "");
  }
  explicit Solved(const SmallGame& game) : Solved(game.program()) {}

  [[nodiscard]] double operator[](const std::string& measure) const {
    const rules::Cell cell = cell_named(program_, measure);
    return mean(cell.top) / mean(cell.bottom);
  }

 private:
  [[nodiscard]] double mean(rules::RowId row) const { return exact_.rows.contains(row) ? exact_.rows.at(row) : 0; }

  rules::Program program_;
  sim::ExactResult exact_;
};

inline doctest::Approx exactly(double value) { return doctest::Approx(value).epsilon(1e-12); }

// The mean of `out`. Narration changes the code that is made, so it is worked out both with and without.
inline void check_result(const SmallGame& game, double expected) {
  INFO(game.text());
  CHECK(Solved(game)["result"] == exactly(expected));
  CHECK(Solved(game.program({.narrate = true}))["result"] == exactly(expected));
}

// The same for one line of steps.
inline void check_line(const SmallGame& game, const std::string& line, double expected) {
  check_result(game.with_steps('"' + line + '"'), expected);
}

// What compiling the game, and playing it a few times, is told.
inline std::string complaint_about(const SmallGame& game) {
  return refusal_of([&] {
    const rules::Program program = game.program();
    CHECK(engine_disagreement(program, 20) == "");
    played(program, 20);
  });
}

inline void check_refused(const SmallGame& game, const std::string& line, std::string_view part) {
  INFO(line);
  check_says(complaint_about(game.with_steps('"' + line + '"')), part);
}

}  // namespace sandtable::test
