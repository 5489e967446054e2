// Steps, blocks, triggers, phases and victory.
#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

constexpr const char* two_sides =
    R"("red": {"figures": {"Ann": {"n": 1}, "Al": {"n": 3}}}, "blue": {"figures": {"Bea": {"n": 2}}})";

TEST_CASE("a name made by 'let' keeps its value, and lasts to the end of its list") {
  const SmallGame game{.attributes = R"("n": 1)"};
  check_line(game, "let a = n; n = 5; out = a", 1);
  check_line(game, "let a = 1; let b = a; let c = a + 1; a += 10; out = a * 100 + b * 10 + c", 1112);
  check_line(game, "let a = d6; out = a - a", 0);
  check_result(game.with_steps(R"("let a = 1", "if n > 0 then let a = 2; a += 1", "out = a")"), 1);
  check_says(complaint_about(game.with_steps(R"("if n > 0 then let inner = 2", "out = inner")")),
             "unknown name 'inner'");
}

TEST_CASE("all the steps after 'then' or 'else' depend on the condition") {
  check_line({}, "if d2 == 1 then out += 1; out += 1 else out += 10; out += 10", 11);
  check_result({.steps = R"({"if": "d4 == 1", "then": ["out = 4", "out += 4"], "else": "out = 4"})"}, 5);
}

TEST_CASE("loops repeat, and a count is worked out once") {
  check_result({.steps = R"({"repeat": "n", "do": ["n += 1", "out += 1"]})", .attributes = R"("n": 3)"}, 3);
  check_result({.steps = R"({"repeat": -2, "do": "out += 1"})"}, 0);
  check_result({.steps = R"("let r = d6", "out = r", {"while": "r == 6", "do": ["r = d6", "out += r"]})"}, 4.2);
}

TEST_CASE("a label that a loop sets late is known at the loop's start") {
  check_result(
      {.steps = R"j("let mood = calm", {"repeat": 2, "do": ["out += look up worth(mood)", "mood = wild"]})j",
       .rules = R"j("tables": {"worth(m)": {"on": "m", "rows": {"calm": {"gives": 1}, "wild": {"gives": 10}}}})j"},
      11);
}

TEST_CASE("'stop' leaves its own action from within any block, and 'end game' leaves them all") {
  const SmallGame game{.rules = R"("actions": {
    "inner": [{"repeat": 5, "do": [{"for_each": "everyone", "do": ["out += 1", "if out == 2 then stop"]}]}, "out = 99"],
    "quit": ["out += 1", "end game"]})",
                       .turn = R"("limit": 1)"};
  check_line(game, "inner; out += 10", 12);
  check_line(game, "quit; out += 10", 1);
}

TEST_CASE("actions may use themselves and each other, each use with names of its own") {
  const SmallGame game{.rules = R"j("actions": {
    "fib(k)": ["if k < 2 then out += k; stop", "fib(k - 1)", "fib(k - 2)"],
    "ping(a, b, c, d)": ["let mine = a", "if a > 0 then pong(a - 1, c, d, b)", "out = out * 10 + mine + b"],
    "pong(a, b, c, d)": "ping(a, b, c, d)",
    "again": "if d2 == 1 then again; out += 1"})j"};
  check_line(game, "fib(10)", 55);
  check_line(game, "ping(2, 1, 3, 7)", 743);
  check_line(game, "again", 1);
}

TEST_CASE("each order goes through the group as it was when the block began") {
  const auto digits_in = [](const std::string& order) {
    return SmallGame{
        .steps = R"("if self is not 'Ann' then stop", {"for_each": "man in everyone where man.n > 0", "order": ")" +
                 order + R"(", "do": ["out = out * 10 + man.tag", "'Bea'.n = 0"]})",
        .attributes = R"("n": 0, "tag": "n")",
        .sides = two_sides};
  };
  check_result(digits_in("deployment"), 132);
  check_result(digits_in("highest man.n"), 321);
  check_result(digits_in("lowest man.n"), 123);
  check_result(digits_in("highest 0"), 132);
  check_result(digits_in("random"), 222);
}

TEST_CASE("triggers answer at once, in order, and 'if' is asked of each as his turn comes") {
  const SmallGame game{.steps = R"j("if self is 'Ann' then let size = 4; announce alarm(size); out = out * 10 + 9")j",
                       .attributes = R"("n": 0)",
                       .rules = R"("triggers": {
                         "others": {"on": "alarm", "who": "everyone", "if": "n > 1", "do": ["out = out * 10 + n + source.n", "'Bea'.n = 0"]},
                         "own": {"on": "alarm", "do": ["out = out * 10 + size + 1", "stop"]}})",
                       .sides = two_sides};
  check_result(game, 459);
}

TEST_CASE("a test and a table pass on their arguments, roll and row") {
  const SmallGame game{.rules = R"j("tests": {"hit(bonus)": {"throw": "d4", "at_most": 2}},
    "tables": {"chart": {"throw": "d2", "rows": {"A": "1", "B": "2"}}},
    "triggers": {"missed": {"on": "hit.failed", "do": "out = roll + bonus"},
                 "read": {"on": "chart", "if": "row is B", "do": "out = roll"}})j"};
  check_line(game, "passes hit(10)", (13 + 14) / 4.0);
  check_line(game, "throw on chart", 1);
}

TEST_CASE("set-up is turn 0, and phases are played by the game, each side or each figure") {
  const Solved solved(rules::compile(book_from(R"j({"attributes": {"log": {"start": 1, "of": "game"}, "n": 0},
    "turn": {"limit": 2, "set_up": {"start": {"each": "game", "do": "log = log * 10 + turn"}},
             "phases": {"count": {"each": "side", "order": "lowest count(members)", "do": "log = log * 10 + count(members) * turn"}}},
    "measures": {"digits": {"count": "game", "add": "log"}}, "sides": {)j" +
                                               std::string(two_sides) + "}}")));
  CHECK(solved["digits"] == 101224);
  CHECK(solved["turns"] == 2);
}

Solved judged_by(const std::string& victory, const std::string& steps = R"("points += d2 - 1")") {
  return Solved(SmallGame{
      .steps = steps,
      .attributes = R"("points": {"start": 0, "of": "side"})",
      .rules = R"("victory": {)" + victory + "}",
      .sides =
          R"("red": {"figures": {"Ann": {}}}, "blue": {"figures": {"Bea": {}}}, "green": {"figures": {"Cy": {}}})"});
}

TEST_CASE("the last side left wins, none left is a draw, and several left is unfinished") {
  const Solved solved = judged_by(R"("loses": "points == 1")");
  CHECK(solved["win_rate.blue"] == exactly(1.0 / 8));
  CHECK(solved["draw_rate"] == exactly(1.0 / 8));
  CHECK(solved["unfinished_rate"] == exactly(4.0 / 8));
}

TEST_CASE("the score decides between sides that win at once, and at the turn limit") {
  CHECK(judged_by(R"("wins": "points == 1")")["draw_rate"] == exactly(4.0 / 8));
  CHECK(judged_by(R"("wins": "points == 1", "score": "-1 if self is green else -2")")["win_rate.green"] ==
        exactly(5.0 / 8));
  CHECK(judged_by(R"("score": "points")")["draw_rate"] == exactly(5.0 / 8));
  CHECK(judged_by(R"("loses": "self is red", "score": "points")")["win_rate.blue"] == exactly(0.25));
  CHECK(judged_by(R"("score": "points")", R"("points += 1", "end game")")["win_rate.red"] == 1);
}

}  // namespace
}  // namespace sandtable::test
