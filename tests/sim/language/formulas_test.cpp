// Numbers, dice, names, values and tests, as docs/language/ describes them.
#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

using Worked = std::initializer_list<std::pair<const char*, double>>;

void check_formulas(const SmallGame& game, Worked cases) {
  for (const auto& [formula, mean] : cases) check_line(game, std::string("out = ") + formula, mean);
}

TEST_CASE("operators bind as in arithmetic, and division drops the fraction") {
  check_formulas({.attributes = R"("n": 7)"}, {{"1 + 2 * 3", 7},
                                               {"10 - 3 - 2", 5},
                                               {"7 / 2", 3},
                                               {"-7 / 2", -3},
                                               {"-n / 2", -3},
                                               {"-n % 4", -3},
                                               {"min(n, 9, 8) + max(1, 2) + abs(-n)", 16},
                                               {"(n > 3) + (n is 7) + (n is not 7)", 2},
                                               {"n in (1, 7)", 1},
                                               {"n not in (1, 7)", 0},
                                               {"not n > 9 and n > 1 or false", 1},
                                               {"1 if n < 3 else 2 if n < 9 else 3", 2},
                                               {"n × 2 − 1", 13},
                                               {"n ≥ 7", 1}});
}

TEST_CASE("each way of throwing dice has its known mean") {
  check_formulas({.attributes = R"("n": 3)"}, {{"d100", 50.5},
                                               {"d%", 50.5},
                                               {"2d10 + 1", 12},
                                               {"(n)d6", 10.5},
                                               {"(n - 5)d6", 0},
                                               {"(d3)d6", 7},
                                               {"30d6", 105},
                                               {"4d6 keep highest 3", 15869.0 / 1296},
                                               {"2d20 keep lowest", 7.175},
                                               {"2d6 keep highest (n)", 7},
                                               {"5d6 count 4+", 2.5},
                                               {"(n)d6 count >= n", 2},
                                               {"(n)d10 count <= 3", 0.9},
                                               {"3d6 count >= (n + 4)", 0},
                                               {"d6 - d6", 0},
                                               {"d6 > d6", 15.0 / 36},
                                               {"abs(d6 - 3)", 1.5},
                                               {"d6 in (1, 2)", 1.0 / 3}});
}

TEST_CASE("'and', 'or' and a choice skip what they do not need, dice and all") {
  const auto dice_for = [](const std::string& formula) {
    return Solved(SmallGame{.steps = "\"out = " + formula + '"', .attributes = R"("n": 0)"})["dice"];
  };
  CHECK(dice_for("n > 0 and d6 > 3") == 0);
  CHECK(dice_for("n == 0 or d6 > 3") == 0);
  CHECK(dice_for("d6 > 3 and false") == exactly(1));
  CHECK(dice_for("2d6 if d2 == 1 else 0") == exactly(2));
  check_formulas({.attributes = R"("n": 0)"}, {{"n != 0 and 6 / n > 1", 0}});
}

TEST_CASE("a formula is worked out from left to right") {
  const SmallGame game{.attributes = R"("n": 1)",
                       .rules = R"j("tables": {"bump": {"rows": {"only": {"do": "n += 10", "gives": 5}}}},
                                    "values": {"pair(a, b)": "a * 100 + b"})j"};
  check_formulas(game, {{"n + throw on bump", 6},
                        {"throw on bump + n", 16},
                        {"n < throw on bump", 1},
                        {"throw on bump < n", 1},
                        {"n >= throw on bump", 0},
                        {"n * throw on bump", 5},
                        {"pair(n, throw on bump)", 105},
                        {"min(n, throw on bump)", 1}});
}

TEST_CASE("labels can be compared, shortened, and used to pick an attribute") {
  const SmallGame game{.attributes = R"("state": {"one_of": ["steady", "shaken"]}, "prone": true,
                                        "place": {"one_of": ["arm", "leg"], "start": "leg"}, "arm": 1, "leg": 2)"};
  check_formulas(game, {{"1 if steady else 0", 1},
                        {"state is shaken", 0},
                        {"self is steady", 1},
                        {"self is prone", 1},
                        {"state in (shaken, steady)", 1},
                        {"self[place]", 2},
                        {"('big one' if d2 == 1 else 'small') is 'big one'", 0.5}});
  check_line(game, "self[place] += 5; place = arm; self[place] -= 1; out = leg * 10 + arm", 70);
}

TEST_CASE("nobody is nothing, whoever owns the attribute, and has no attributes to read") {
  const SmallGame game{.attributes = R"("mark": "nobody", "prone": true, "state": {"one_of": ["steady", "shaken"]},
                                        "bold": {"start": true, "of": "side"}, "night": {"start": true, "of": "game"},
                                        "sky": {"one_of": ["clear", "wet"], "of": "game"}, "n": 1)",
                       .rules = R"("values": {"ready": "n > 0"})"};
  for (const std::string property : {"prone", "steady", "bold", "night", "clear", "ready", "red"}) {
    check_line(game, "out = mark is " + property, 0);
    check_line(game, "mark = self; out = mark is " + property, 1);
  }
  for (const char* line : {"out = mark.n", "mark.n = 1", "out = mark.ready", "out = mark throws d6"})
    check_refused(game, line, "there is nobody");
}

TEST_CASE("attributes belong to a figure, a side or the game, and may start from earlier ones") {
  const SmallGame game{.attributes = R"("base": {"start": 2, "of": "game"}, "pot": {"start": "base * 2", "of": "side"},
                                        "men": "pot + base")",
                       .sides = R"("red": {"figures": {"Ann": {}, "Al": {"men": 1}}},
                                   "blue": {"pot": 10, "count": 1, "figures": {"O'Neil": {}, "Bea": {}}})"};
  check_line(game, "out += men", 6 + 1 + 12);
  check_line(game, "pot += 1; out = red.pot * 100 + blue.pot", 611);
  check_formulas(game, {{"'O''Neil'.men", 12}, {"'Bea' is nobody", 1}, {"'Al'.side is red", 1}, {"'Al' in blue", 0}});
}

TEST_CASE("a side can be compared with a figure's value that gives a side") {
  check_formulas({.attributes = R"("n": 1)", .rules = R"("values": {"ally": "red if n == 1 else no_side"})"},
                 {{"red is ally", 1}});
}

TEST_CASE("modifiers apply in a fixed order, however they are written") {
  const SmallGame game{.attributes = R"("n": 1)", .rules = R"j("values": {
    "worth": {"is": 100, "modifiers": {"top": {"cap": 25}, "twice": {"times": 2}, "more": {"add": "n"},
      "least": {"if": "n < 0", "floor": 30}, "other": {"if": "n != 0", "becomes": 10}}},
    "able": {"is": "n == 1", "modifiers": {"never": {"and": "n < 3"}, "also": {"or": "n > 1"}}}})j"};
  check_formulas(game, {{"worth", 22}, {"able", 1}});
  check_line(game, "n = 0; out = worth + able", 25);
  check_line(game, "n = -1; out = worth", 25);
  check_line(game, "n = 2; out = able", 1);
  check_line(game, "n = 3; out = able", 0);
}

TEST_CASE("a value's argument is thrown once, and the value is worked out for whoever is asked") {
  const SmallGame game{.attributes = R"("n": 1)",
                       .rules = R"j("values": {"square(x)": "x * x", "lead(other)": "n - other.n"})j",
                       .sides = R"("red": {"figures": {"Ann": {}, "Al": {"n": 5}}})"};
  check_formulas(game, {{"square(d6)", 91.0 / 6}, {"'Al'.lead('Ann')", 4}, {"'Ann'.lead(self)", -4}});
}

TEST_CASE("a test compares its throw with a target number, which modifiers change") {
  const SmallGame game{.attributes = R"("skill": 2)", .rules = R"j("tests": {
    "under(bonus)": {"throw": "d6", "at_most": "skill", "modifiers": {"help": {"add": "bonus"}}},
    "over": {"throw": "2d6", "at_least": 10}, "opposed": {"throw": "d6 + skill", "at_least": "d6"}})j"};
  check_formulas(game, {{"passes under(1)", 0.5},
                        {"fails under(0)", 4.0 / 6},
                        {"passes under(9)", 1},
                        {"passes over", 1.0 / 6},
                        {"self passes opposed", 30.0 / 36}});
}

TEST_CASE("a test is counted after what its throw changes, narrated or not") {
  const SmallGame game{.steps = R"("if passes luck then out = 1")",
                       .attributes = R"("n": 0)",
                       .rules = R"("tests": {"luck": {"throw": "d6 + throw on bump", "at_most": 3}},
                                   "tables": {"bump": {"rows": {"only": {"do": "n += 1", "gives": 0}}}})",
                       .measures = R"("seen": {"count": "luck", "add": "n"})"};
  CHECK(Solved(game)["seen"] == exactly(1));
  CHECK(Solved(game.program({.narrate = true}))["seen"] == exactly(1));
}

}  // namespace
}  // namespace sandtable::test
