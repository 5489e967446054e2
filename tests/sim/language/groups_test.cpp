// Groups and places.
#include <fmt/format.h>

#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

// Only Ann, at (10, 10), takes the steps.
void check_as_ann(const SmallGame& game, const std::string& line, double expected) {
  check_result(game.with_steps(R"("if self is not 'Ann' then stop", ")" + line + '"'), expected);
}

SmallGame patrol() {
  return {
      .attributes = R"("n": 0, "state": {"one_of": ["steady", "dead"]})",
      .rules = R"("ground": {"size": [40, 30], "areas": {"woods": {"x": [15, 25], "y": [0, 12]}},
                                 "water": {"creek": {"x": [30, 32], "y": [0, 30]}}})",
      .sides =
          R"("red": {"home": "west", "figures": {"Ann": {"x": 10, "y": 10, "n": 1}, "Al": {"x": 10, "y": 12.5, "n": 2}}},
                      "blue": {"home": "north", "figures": {"Bea": {"x": 13, "y": 14, "n": 3, "state": "dead"},
                        "Bo": {"x": 20, "y": 10, "n": 4}, "Bud": {"x": 10, "y": 20, "n": 5}, "Far": {"x": 36, "y": 10, "n": 5}}})"};
}

TEST_CASE("a group holds all who fit, the dead too") {
  for (const auto& [group, sum] :
       std::initializer_list<std::pair<std::string, int>>{{"everyone", 20},
                                                          {"enemies", 17},
                                                          {"friends", 2},
                                                          {"members", 3},
                                                          {"steady blue", 14},
                                                          {"enemies within 5", 3},
                                                          {"steady enemies within 10", 9},
                                                          {"everyone within 0 of woods", 4},
                                                          {"enemies within 10 of 'Bo'", 7},
                                                          {"steady everyone in woods", 4},
                                                          {"enemies where it.n > n + 2", 14},
                                                          {"everyone where it is not self and it.n % 2 == 1", 13},
                                                          {"enemies where walk(it) <= 30", 12},
                                                          {"enemies where it.walk(self) > 9", 14},
                                                          {"enemies where walk(it) <= n + 4", 3},
                                                          {"enemies where it.walk(point(36, 12)) <= 20", 5}}) {
    check_as_ann(patrol(), "out = total(" + group + ", it.n)", sum);
  }
  check_as_ann(patrol(), "out = count(man in enemies where any(everyone where it.n > man.n))", 2);
  check_as_ann(patrol(), "out = count(sides) + count(enemies where d2 == 1)", 4);
}

TEST_CASE("among equals the first deployed is taken, and an empty group gives nobody") {
  for (const char* truth :
       {"nearest(steady enemies) is 'Bo'", "farthest(enemies) is 'Far'", "nearest(everyone, woods) is 'Bo'",
        "nearest(enemies, point(10, 25)) is 'Bud'", "highest(enemies, it.n) is 'Bud'", "lowest(enemies, it.n) is 'Bea'",
        "first(steady enemies) is 'Bo'", "highest(sides, count(it)) is blue", "nearest(dead friends) is nobody",
        "lowest(dead friends, 1) is nobody", "first(dead friends) is nobody", "random(dead friends) is nobody"}) {
    check_as_ann(patrol(), std::string("out = ") + truth, 1);
  }
  check_as_ann(patrol(), "out = random(enemies).n", 4.25);
}

TEST_CASE("a list keeps its members, however often it is used") {
  check_as_ann(patrol(),
               "let seen = list(steady enemies); 'Bo'.state = dead; out = count(steady seen) * 100 + count(seen) * 10 "
               "+ ('Bo' in seen) + (nobody in seen)",
               231);
}

TEST_CASE("a group follows each change of a label or a flag, however many kinds of group there are") {
  SmallGame game = patrol();
  check_as_ann(game, "'Bea'.state = steady; 'Far'.state = dead; out = total(steady enemies, it.n)", 12);
  std::string steps;
  for (int flag = 0; flag < 12; ++flag) {
    const std::string name = "flag_" + std::to_string(flag);
    game.attributes += ", \"" + name + "\": false";
    steps += fmt::format("'Bo'.{0} = d1 == 1; out += total(enemies where it.{0}, it.n); ", name);
  }
  check_as_ann(game, steps + "'Bo'.flag_0 = false; out += count(enemies where not it.flag_0)", 12 * 4 + 4);
}

TEST_CASE("a range is measured again after a move, or to someone else") {
  check_as_ann(patrol(), "out = range('Bo') * 100; move 4 toward 'Bo'; out += range('Bo')", 1006);
  const std::string mark = "let man = first(steady enemies); out = range(man) * 100; ";
  check_as_ann(patrol(), mark + "out += range(man) + range(man)", 1020);
  check_as_ann(patrol(), mark + "move 4 toward man; out += range(man)", 1006);
  check_as_ann(patrol(), mark + "man = first(friends); out += range(man)", 1003);
  check_as_ann(patrol(), mark + "if d2 == 1 then man.position = position\", \"out += range(man)", 1005);
}

TEST_CASE("a group within a distance, and a bound on a walk, round as a range does") {
  for (const char* x : {"14.498", "14.49898", "14.49899", "14.499", "14.49901", "14.49902", "14.5"}) {
    SmallGame game = patrol();
    game.sides =
        R"("red": {"figures": {"Ann": {"x": 10, "y": 10, "n": 4}}}, "blue": {"figures": {"Bo": {"y": 10, "x": )" +
        std::string(x) + "}}}";
    game.steps = R"j("if self is not 'Ann' then stop", "let apart = range('Bo') * n / 4", "let near = apart <= 4",
        "out = (count(enemies within 4) == near) + (count(enemies within n) == near) + ((walk('Bo') <= 4) == near)")j";
    check_result(game, 3);
  }
}

TEST_CASE("distances are read to the nearest whole number, halves up") {
  for (const auto& [formula, value] :
       std::initializer_list<std::pair<std::string, int>>{{"range('Al')", 3},
                                                          {"range('Bo', 'Bud')", 14},
                                                          {"range(woods)", 5},
                                                          {"walk('Far')", 1'000'000},
                                                          {"range(home)", 10},
                                                          {"range(halfway(self, 'Bo'))", 5},
                                                          {"line_crosses(self, 'Far', woods)", 1},
                                                          {"line_crosses(self, 'Bud', woods)", 0}}) {
    check_as_ann(patrol(), "out = " + formula, value);
  }
}

TEST_CASE("a move stops at its goal, at water and at the table's edge") {
  check_as_ann(patrol(), "move 4 toward 'Bo'; out = range('Bo')", 6);
  check_as_ann(patrol(), "move 99 toward 'Bo'; out = range('Bo')", 0);
  check_as_ann(patrol(), "move -3 toward 'Bo'; out = range('Bo')", 10);
  check_as_ann(patrol(), "move 99 away from 'Bo'; out = range('Bo')", 20);
  check_as_ann(patrol(), "'Bo' moves 99 away from self; out = range('Bo')", 20);
  check_as_ann(patrol(), "let was = position; position = point(10, n); out = range(was)", 9);
  check_refused(patrol(), "position = point(31, 5)", "in water or off the table");
  check_refused(patrol(), "move 1 toward first(dead friends where it.n > 9)", "there is nobody");
}

TEST_CASE("groups work across the 64 figures that fit in a word") {
  for (const int copies : {62, 63, 64, 65, 130}) {
    const SmallGame game{.attributes = R"("n": 0, "late": false)",
                         .rules = R"("ground": {"size": [200, 20]})",
                         .sides = R"("blue": {"figures": {"B": {"x": 1, "y": 10, "spacing": [1, 0], "copies": )" +
                                  std::to_string(copies) + R"(}}}, "red": {"figures": {"Ann": {"x": 199, "y": 10}}})"};
    const auto check = [&](const std::string& steps, double expected) {
      check_result(game.with_steps(R"j("if self is not 'Ann' then n = range(point(0, 10)); stop", )j" + steps),
                   expected);
    };
    check(R"j("out = nearest(enemies).n + count(enemies where it.n > 60) * 1000")j", copies + (copies - 60) * 1000);
    check(R"j("out = count(everyone within 139) + count(sides) + count(friends)")j", copies - 59 + 1 + 2);
    check(R"j({"for_each": "enemies", "do": "it.late = it.n > 60"}, "out = count(enemies where it.late)")j",
          copies - 60);
    check(R"j("out = random(enemies).n")j", (copies + 1) / 2.0);
    check(R"j({"for_each": "enemies", "order": "highest it.n", "do": "out = max(out, 1) + (it.n == 1) * out"})j", 2);
  }
}

}  // namespace
}  // namespace sandtable::test
