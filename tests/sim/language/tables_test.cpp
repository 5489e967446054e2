// Each kind of table.
#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

SmallGame with_table(const std::string& table) {
  return {.attributes = R"("grade": {"one_of": ["green", "veteran"]}, "n": 3)",
          .rules = R"("tables": {)" + table + "}"};
}

TEST_CASE("bands in the cells give each column its own chances") {
  const SmallGame game = with_table(R"("order": {"throw": "d6", "by": "grade", "columns": ["green", "veteran"],
                                                 "rows": {"halt": ["1-3", "1"], "advance": ["4-6", "2-6"]}})");
  check_line(game, "out = throw on order is advance", 0.5);
  check_line(game, "grade = veteran; out = look up order is advance", 5.0 / 6);
}

TEST_CASE("bands down the side pick a result from the column, and a number past the columns reads as the nearest") {
  const SmallGame game = with_table(R"j("fire(guns)": {"throw": "2d6", "by": "guns", "columns": ["1-2", "3+"],
                                        "rows": {"2-6": [0, 1], "7-9": [1, 2], "10-12": [2, "d3 + 1"]}})j");
  check_line(game, "out = throw on fire(2)", (15 + 6 * 2) / 36.0);
  check_line(game, "out = throw on fire(n - 9)", (15 + 6 * 2) / 36.0);
  check_line(game, "out = throw on fire(n)", (15 + 15 * 2 + 6 * 3) / 36.0);
}

TEST_CASE("a modified throw past either end reads as the nearest band") {
  const SmallGame game = with_table(R"("t": {"throw": "d6", "modifiers": {"push": {"add": "n"}},
                     "rows": {"low": {"band": "1-3", "gives": 0}, "high": {"band": "4-6", "gives": "roll"}}})");
  check_line(game, "out = throw on t", 6.5);
  check_line(game, "n = -1000000; out = throw on t", 0);
}

TEST_CASE("the first row whose edge and condition both hold is taken") {
  const SmallGame game = with_table(R"("t": {"throw": "d10", "rows": {"lucky": {"if": "roll == 2", "gives": 100},
                                             "holds": {"up_to": "n", "gives": 10}, "runs": {"gives": 0}}},
     "edges": {"throw": "d10", "rows": {"a": {"up_to": "n"}, "b": {"up_to": "5"}, "c": {}}})");
  check_line(game, "out = throw on t", 12);
  check_line(game, "out = throw on edges is b", 0.2);
  check_line(game, "n = 7; out = throw on edges is b", 0);
}

TEST_CASE("a table may be on a label, a side, or a throw that another table shares") {
  const SmallGame game = with_table(R"j(
    "guns": {"on": "grade", "rows": {"green": {"gives": 2}, "veteran": {"gives": 4}}},
    "flag": {"on": "side", "rows": {"red": {"gives": 7}}},
    "half(r)": {"on": "r", "rows": {"lower": "1-3", "upper": "4-6"}},
    "third(r)": {"on": "r", "rows": {"first": "1-2", "rest": "3-6"}})j");
  check_line(game, "out = look up guns; grade = veteran; out += look up guns + look up flag", 13);
  check_line(game, "let r = d6; out = look up half(r) is lower and look up third(r) is rest", 1.0 / 6);
}

TEST_CASE("a row's steps come first, then the triggers, and then its result") {
  SmallGame game = with_table(R"("t": {"rows": {"only": {"do": ["n = 1", "stop", "n = 9"], "gives": "n"}}})");
  game.rules += R"(, "triggers": {"after": {"on": "t.only", "do": "n = n * 10 + 2"}})";
  check_line(game, "out = throw on t", 12);
}

TEST_CASE("a table with no fitting row does nothing as a step, and is an error for its result") {
  const SmallGame game = with_table(R"("t": {"rows": {"big": {"if": "n > 5", "do": "out = 9", "gives": 1}}})");
  check_line(game, "out = 1; throw on t", 1);
  check_refused(game, "out = throw on t", "no row of the table fits");
}

TEST_CASE("rows are measured without being asked, and 'as' counts a use apart") {
  const Solved solved(with_table(R"("t": {"throw": "d4", "rows": {"a": "1", "b": "2-4"}})")
                          .with_steps(R"("throw on t", "throw on t", "throw on t as placing")"));
  CHECK(solved["table.t.taken"] == exactly(2));
  CHECK(solved["table.placing.taken"] == exactly(1));
  CHECK(solved["table.t.b"] == exactly(0.75));
}

TEST_CASE("a table that cannot take its dice or its key is refused") {
  check_refused(with_table(R"("t": {"throw": "2d6", "rows": {"a": "2-6", "b": "7-11"}})"), "throw on t",
                "no band takes 12");
  check_refused(with_table(R"("t": {"throw": "2d6", "rows": {"a": "1-6", "b": "7-12"}})"), "throw on t",
                "no throw can reach 1");
  check_refused(with_table(R"("t": {"on": "grade", "rows": {"green": {"gives": 1}}})"), "out = look up t",
                "this can be 'veteran', but the table has no such row");
  check_refused(
      with_table(R"("t": {"throw": "d2", "by": "n", "columns": ["few", "many"], "rows": {"1": [0, 1], "2": [1, 2]}})"),
      "out = throw on t", "head them with numbers or bands");
}

}  // namespace
}  // namespace sandtable::test
