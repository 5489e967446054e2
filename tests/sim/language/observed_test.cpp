// Tables that are looked up where nothing may change the game, and tables and totals that are large.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <vector>

#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

SmallGame with_prices(const std::string& measures) {
  return {.attributes = R"("kind": {"one_of": "cost"})",
          .rules = R"j("tables": {
              "cost": {"on": "kind", "rows": {"grunt": {"gives": 10}, "tank": {"gives": 50}}},
              "class": {"rows": {"heavy": {"if": "kind is tank"}, "light": {"if": "kind is grunt"}}},
              "luck": {"throw": "d100", "rows": {"good": {"up_to": "look up cost", "gives": 1}, "bad": {"gives": 0}}},
              "toll": {"on": "kind", "rows": {"grunt": {"gives": 1, "do": "out += 1"}, "tank": {"gives": 2}}}})j",
          .measures = measures,
          .sides = R"("red": {"figures": {"Al": {}, "Bo": {"kind": "tank"}}})"};
}

TEST_CASE("a measure may look up a table that throws no dice, and that is no use of the table") {
  const SmallGame game =
      with_prices(R"("points": {"count": "figure", "add": "look up cost", "by": ["c = look up class"]},
                                        "dear": {"count": "figure", "if": "look up cost > 20"})");
  for (const bool narrate : {false, true}) {
    const Solved solved(game.program({.narrate = narrate}));
    CHECK(solved["points"] == exactly(60));
    CHECK(solved["points.heavy"] == exactly(50));
    CHECK(solved["dear"] == exactly(1));
    CHECK(solved["table.cost.taken"] == 0);
  }
}

TEST_CASE("so may narration and the top of a row") {
  check_line(with_prices(""), "say worth {look up cost}; out += throw on luck", 0.6);
}

TEST_CASE("a measure may not look up a table that throws dice or takes steps") {
  for (const std::string table : {"luck", "toll"}) {
    check_says(complaint_about(with_prices(R"("m": {"count": "figure", "add": "look up )" + table + "\"}")),
               "a measure cannot throw dice or change the game");
  }
}

TEST_CASE("a total that overflows names its measure") {
  for (const std::string more : {"", R"(, "distribution": true)", R"(, "by": ["side"])"}) {
    check_says(complaint_about({.steps = R"("out = 2000000000 - d2", "announce e", "announce e")",
                                .measures = R"("haul": {"count": "e", "add": "out")" + more + "}"}),
               "measures.haul.add: this overflows");
  }
}

TEST_CASE("a large table of numbers may be used many times in one action") {
  std::vector<int> cells(40);
  std::iota(cells.begin(), cells.end(), 0);
  std::string table =
      fmt::format(R"("throw": "d100", "by": "out % 40", "columns": [{}], "rows": {{)", fmt::join(cells, ","));
  for (int row = 1; row <= 100; ++row) {
    for (int& cell : cells) ++cell;
    table += fmt::format(R"("{}": [{}],)", row, fmt::join(cells, ","));
  }
  const SmallGame game{.rules = R"("tables": {"t": {)" + table + "}}}"};
  check_line(game, "out = 7; out = throw on t", 57.5);
  const std::vector<std::string> uses(12, "out = 3; out = throw on t");
  CHECK(Solved(game.with_steps(fmt::format(R"("{}")", fmt::join(uses, "; "))))["result"] == exactly(53.5));
}

}  // namespace
}  // namespace sandtable::test
