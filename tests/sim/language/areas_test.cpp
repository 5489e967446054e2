// Groups of areas, and areas that are chosen in play.
#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

// Ann stands in the camp. The well is 3 from her, the mill 10 and the tower 20.
SmallGame three_objectives() {
  return {.attributes = R"("post": "no_area")",
          .rules = R"j("values": {"gap(a)": "range(a)"}, "actions": {"go(a)": "move 4 toward a"},
            "ground": {"size": [40, 20], "areas": {
              "mill":  {"x": [20, 22], "y": [0, 20], "group": ["objectives", "cover"]},
              "camp":  {"x": [9, 11], "y": [9, 11], "group": "cover"},
              "well":  {"centre": [5, 10], "radius": 2, "group": "objectives"},
              "tower": {"centre": [31, 10], "radius": 1, "group": "objectives"}}})j",
          .sides = R"("red": {"figures": {"Ann": {"x": 10, "y": 10}}})"};
}

TEST_CASE("the functions of a group serve for areas") {
  for (const auto& [formula, expected] : std::initializer_list<std::pair<std::string, double>>{
           {"count(areas)", 4},
           {"count(objectives within 10)", 2},
           {"count(objectives where it in cover)", 1},
           {"any(o in objectives where any(members in o))", 0},
           {"total(objectives, range(it))", 33},
           {"range(nearest(objectives))", 3},
           {"range(nearest(objectives where it is not well))", 10},
           {"range(nearest(objectives, point(40, 10)))", 20},
           {"gap(farthest(objectives))", 20},
           {"range(first(objectives))", 10},
           {"range(highest(objectives, 1))", 10},
           {"range(lowest(objectives, abs(range(it) - 18)))", 20},
           {"range(random(objectives))", 11},
           {"range(random(objectives within 10))", 6.5},
           {"random(objectives within 1) is no_area", 1},
           {"nearest(objectives within 1) is nobody", 1},
           {"range(well if d2 == 1 else tower)", 11.5},
           {"(self in cover) + 2 * (self in objectives) + 4 * (self in nearest(cover))", 5},
           {"count(everyone in cover)", 1},
           {"line_crosses(point(15, 1), tower, cover) + 2 * line_crosses(point(25, 1), tower, cover)", 1},
           {"line_crosses(self, tower, random(objectives where it is not tower))", 0.5}}) {
    check_line(three_objectives(), "out = " + formula, expected);
  }
}

TEST_CASE("an area can be kept, changed and passed on") {
  const SmallGame game = three_objectives();
  check_line(game, "post = farthest(objectives); go(post); out = range(tower)", 16);
  check_line(game, "let a = well; a = first(cover); position = a; out = range(well)", 13);
}

TEST_CASE("for_each meets the areas that fitted when it began, in its order") {
  const auto check = [](const std::string& keys, double expected) {
    check_result(three_objectives().with_steps("{" + keys + R"j(, "do": "out = 100 * out + range(o)"})j"), expected);
  };
  check(R"("for_each": "o in objectives")", 100320);
  check(R"("for_each": "o in objectives where out == 0 and o is not well")", 1020);
  check(R"j("for_each": "o in objectives", "order": "lowest range(o)")j", 31020);
  check(R"("for_each": "o in objectives", "order": "random")", 111111);
}

TEST_CASE("a measure can be split by area") {
  SmallGame game =
      three_objectives().with_steps(R"j("let a = random(objectives within 30 * (d2 - 1))", "announce seen(a)")j");
  game.measures = R"("visits": {"count": "seen", "by": ["a"]})";
  const Solved solved(game);
  CHECK(solved["visits"] == exactly(1));
  CHECK(solved["visits.tower"] == exactly(7.0 / 8 / 3));
}

TEST_CASE("mistakes with groups of areas are explained") {
  const SmallGame game = three_objectives();
  check_refused(game, "move 1 toward nearest(objectives within 1)", "is not no_area");
  check_refused(game, "out = self in post", "is not no_area");
  check_refused(game, "move 1 toward objectives", "nearest(objectives)");
  check_refused(game, "out = count(objectves)", "did you mean 'objectives'");
  check_refused(game, "let all = list(objectives)", "not areas");
  check_refused(game, "out = count(red in cover)", "red where it in cover");
  SmallGame clash = game;
  clash.attributes += R"(, "cover": 1)";
  check_refused(clash, "out = 1", "rename this group");
}

TEST_CASE("a file's own names win over the words for areas") {
  SmallGame game = three_objectives();
  game.attributes = R"("areas": 2, "no_area": 3)";
  check_line(game, "out = areas + no_area", 5);
}

}  // namespace
}  // namespace sandtable::test
