// What faulty rules are told, before play and in it, and rules that would never end.
#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

SmallGame workshop() {
  return {.attributes = R"("ammo": 6, "zero": 0, "big": 2000000000, "state": {"one_of": ["steady", "shaken"]})",
          .rules = R"j("params": {"reach": 6}, "values": {"twice(x)": "x * 2", "circle": "circle + 1"},
                      "tests": {"morale": {"throw": "d6", "at_most": 3}}, "actions": {"reload": "ammo = 6"},
                      "tables": {"chart": {"throw": "d2", "rows": {"A": "1", "B": "2"}}})j"};
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST_CASE("a faulty step is told its cause and the likely fix") {
  for (const auto& [line, told] :
       std::initializer_list<Case>{{"out = amo", "unknown name 'amo'; did you mean 'ammo'?"},
                                   {"amo = 1", "did you mean 'ammo'?"},
                                   {"relaod", "did you mean 'reload'?"},
                                   {"passes moral", "did you mean 'morale'?"},
                                   {"throw on chat", "did you mean 'chart'?"},
                                   {"out = count(enemeis)", "did you mean 'enemies'?"},
                                   {"out = state is 'shakn'", "did you mean 'shaken'?"},
                                   {"state = A", "'state' cannot be 'A'"},
                                   {"out = 'Anne'.ammo", "did you mean 'Ann'?"},
                                   {"out = Ann.ammo", "needs single quotes"},
                                   {"out = morale", "write 'passes morale'"},
                                   {"out = chart", "write 'throw on chart'"},
                                   {"if ammo then reload", "as in 'ammo > 0'"},
                                   {"if 1 then reload", "as in '1 > 0'"},
                                   {"reach = 1", "not an attribute"},
                                   {"out = twice(1, 2)", "it is used as twice(x)"},
                                   {"out = circle", "worked out from itself"},
                                   {"out = red.ammo", "belongs to a figure"},
                                   {"out = range(self)", "give the scenario a \"ground\""},
                                   {"say {d6}", "narration cannot throw dice"},
                                   {"announce morale", "already counted"},
                                   {"out = ammo * 1.5", "only a position may have a fraction"},
                                   {"let ok = steady; if ok then reload", "as in 'state is steady'"},
                                   {"out = 2ammo", "to multiply, write *"},
                                   {"out = ammo > 1 && true", "write 'and'"},
                                   {"out = 1 < ammo < 3", "'and' between comparisons"},
                                   {"out = (1 + 2", "expected ')'"},
                                   {"reload if ammo < 1", "the condition first"},
                                   {"out = 'Ann", "never closed"},
                                   {"out = 3d6 count >= ammo - 1", "show which with brackets"},
                                   {"out = 1001d6", "1 to 1000 dice"},
                                   {"out = d10001", "1 to 10000 faces"},
                                   {"out = 2000000001", "the largest number"}}) {
    check_refused(workshop(), line, told);
  }
}

TEST_CASE("the habits of printed rules are told what to write instead") {
  for (const auto& [line, told] : std::initializer_list<Case>{{"out = d66", "10 * d6 + d6"},
                                                              {"out = d6 exploding", "3d6 explode 6"},
                                                              {"out = 4+", "without the +"},
                                                              {"if d100 <= 50% then reload", "without the %"},
                                                              {"if d6 4+ then reload", "'d6 >= 4'"},
                                                              {R"(move 6\" toward self)", "without an inch mark"},
                                                              {"out = distance(self)", "write range(...)"},
                                                              {"out = ceil(ammo / 2)", "(a + b - 1) / b"},
                                                              {"If ammo > 0 Then reload", "lower case"},
                                                              {"if ammo > 0 AND true then reload", "lower case"},
                                                              {"for each man in enemies", "for_each"},
                                                              {"out = 4d6 drop 1", "'highest' or 'lowest'"}}) {
    check_refused(workshop(), line, told);
  }
  check_line({}, "out = 1d66 + (d6!=7)", 34.5);
}

TEST_CASE("every fault is reported once, at the word that is wrong") {
  try {
    (void)workshop()
        .with_steps(R"j("let a = amo", "out = a + 1", "if steddy then relaod else out = self.zerro")j")
        .program();
    FAIL("accepted");
  } catch (const rules::BadInput& error) {
    std::vector<std::string> words;
    for (const rules::Diagnostic& one : error.diagnostics())
      words.push_back(one.place.source->text.substr(one.place.offset, one.place.length));
    CHECK(words == std::vector<std::string>{"amo", "steddy", "relaod", "zerro"});
  }
}

TEST_CASE("a starting value or a position cannot use what is not there yet") {
  check_says(complaint_about({.attributes = R"("a": "b + 1", "b": 1)"}), "'b' has no value yet");
  check_says(complaint_about({.attributes = R"("a": "a")"}), "'a' has no value yet");
  check_says(complaint_about({.attributes = R"("a": "d6")"}), "dice cannot be thrown before play");
  check_says(complaint_about({.attributes = R"("a": "'Ann'.b", "b": 1)"}), "not known before play");
  check_says(complaint_about({.attributes = R"("a": "'Ann' is b", "b": true)"}), "'b' has no value yet");
  check_says(complaint_about({.rules = R"("ground": {"size": [9, 9]})",
                              .sides = R"("red": {"figures": {"Ann": {"x": "out", "y": 1}}})"}),
             "'out' has no value yet");
}

TEST_CASE("a fault in play names the formula and the game to replay") {
  for (const auto& [line, told] : std::initializer_list<Case>{{"out = 1 / zero", "divides by 0"},
                                                              {"out = 1 % 0", "divides by 0"},
                                                              {"out = big + 1", "overflows"},
                                                              {"out = -big - ammo", "overflows"},
                                                              {"out = big * big", "overflows"},
                                                              {"big += ammo", "overflows"},
                                                              {"let a = big; a += 1", "overflows"},
                                                              {"out = (ammo * 200)d6", "limit of 1000 dice"}}) {
    check_refused(workshop(), line, told);
    check_refused(workshop(), line, "mine.json:");
    check_says(refusal_of([&, &step = line] { return Solved(workshop().with_steps('"' + step + '"')); }), told);
  }
  const rules::Program program = workshop().with_steps(R"j("out = 6 / (d20 - 1)")j").program();
  try {
    played(program, 1000);
    FAIL("no game divided by 0");
  } catch (const sim::PlayError& error) {
    check_says(error.what(), "--seed 1 --trial " + std::to_string(error.game()));
    CHECK(played(program, error.game() - 1).games == error.game() - 1);
    CHECK_THROWS_AS(played(program, error.game()), sim::PlayError);
  }
}

TEST_CASE("one game's count that grows too large is an error, never a wrong total") {
  check_says(complaint_about({.steps = R"("announce loot; announce loot")",
                              .measures = R"("m": {"count": "loot", "add": 2000000000})"}),
             "overflows");
}

TEST_CASE("rules that go round for ever are stopped, and counted as unfinished") {
  SmallGame game{.rules = R"("actions": {"tail": "tail", "deep": "deep; out += 0", "fire": "if passes hit then fire"},
                             "tests": {"hit": {"throw": "d6", "at_most": 6}},
                             "triggers": {"echo": {"on": "shout", "do": "announce shout"}}, "victory": {"loses": "out > 0"})",
                 .turn = R"("step_limit": 500)",
                 .sides = R"("red": {"figures": {"R": {"copies": 30}}}, "blue": {"figures": {"Bea": {}}})"};
  const std::string lists = R"j("let all = list(everyone)", )j" + repeated(R"({"for_each": "all", "do": )", 12) +
                            R"("out = 0")" + repeated("}", 12);
  for (const std::string& steps : std::vector<std::string>{R"("tail")", R"("deep")", R"("fire")", R"("announce shout")",
                                                           lists, R"({"while": "true", "do": "out = 0"})",
                                                           R"({"repeat": 2000000000, "do": "out = 0"})"}) {
    INFO(steps);
    const rules::Program program = game.with_steps(steps + R"(, "announce shout")").program();
    const sim::Tally tally = played(program, 3);
    CHECK(tally.sums(cell_named(program, "limit_rate").top).sum == 3);
    CHECK(tally.sums(cell_named(program, "unfinished_rate").top).sum == 3);
  }
}

TEST_CASE("judging that ends the game again is stopped too") {
  const Solved solved(SmallGame{.rules = R"("tables": {"t": {"rows": {"only": {"do": "end game", "gives": 0}}}},
                                            "victory": {"loses": "look up t > 0"})"});
  CHECK(solved["limit_rate"] == 1);
}

TEST_CASE("a battle in which nothing can happen ends at the turn limit") {
  const Solved solved(SmallGame{.rules = R"("victory": {"loses": "out > 0"})", .turn = R"("limit": 10000)"});
  CHECK(solved["turns"] == 10000);
  CHECK(solved["unfinished_rate"] == 1);
  check_says(complaint_about({.turn = R"("limit": 10001)"}), "must be from 1 to 10000");
}

TEST_CASE("a formula that is too long or too deep is refused") {
  check_refused({}, "out = " + repeated("1 + ", 600) + "1", "limit of 2000 characters");
  check_refused({}, "out = " + repeated("1+", 900) + "1", "limit of 300 levels");
  for (const char* opening : {"(", "-", "not ", "abs(", "1 if true else "})
    check_refused({}, "out = " + repeated(opening, 100), "limit of 50 levels");
  check_refused({}, repeated("if true then ", 100) + "stop", "limit of 50 levels");
}

TEST_CASE("a large army's starting values do not count as rules that are too large") {
  SmallGame game{.attributes = R"("n": 0)", .sides = R"("red": {"figures": {"R": {"copies": 9000}}})"};
  for (int number = 0; number < 40; ++number) game.attributes += ", \"a" + std::to_string(number) + R"(": -1)";
  CHECK(game.program().figures.size() == 9000);
}

// Forty values, each of which uses the one before it twice; @ stands for that one.
SmallGame doubling(const std::string& first, const std::string& next) {
  std::string values = R"j("v0(x)": )j" + first;
  for (int level = 1; level <= 40; ++level) {
    values += ", \"v" + std::to_string(level) + "(x)\": ";
    for (const char letter : next) values += letter == '@' ? "v" + std::to_string(level - 1) : std::string(1, letter);
  }
  return {.steps = R"j("out = v40(out)")j", .rules = R"("values": {)" + values + "}"};
}

TEST_CASE("values that double at every level are refused, even if they come to nothing or to an error") {
  check_says(complaint_about(doubling(R"("x")", R"j("@(@(x))")j")), "too large");
  check_says(complaint_about(
                 doubling(R"("wrong")", R"j({"is": "x", "modifiers": {"a": {"add": "@(x)"}, "b": {"add": "@(x)"}}})j")),
             "unknown name 'wrong'");
}

}  // namespace
}  // namespace sandtable::test
