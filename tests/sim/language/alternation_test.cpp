// Sides that take turns, and the measures of going first.
#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

// Each figure that acts adds his digit to the end of `out`.
SmallGame taking_turns(const std::string& order, const std::string& more_steps = "") {
  return {.attributes = R"("n": 0, "state": {"one_of": ["up", "down"], "gone": ["down"]})",
          .turn = R"("set_up": {"all": {"each": "figure", "order": ")" + order + R"(", "do": ["out = 10 * out + n")" +
                  more_steps + "]}}",
          .sides = R"("red": {"figures": {"A": {"n": 1}, "B": {"n": 2}, "C": {"n": 3}, "D": {"n": 4}}},
                      "blue": {"figures": {"E": {"n": 5}}}, "green": {"figures": {"F": {"n": 6}, "G": {"n": 7}}})"};
}

void check_turns(const std::string& order, double expected, const std::string& more_steps = "") {
  check_result(taking_turns(order, more_steps).with_steps(R"("stop")"), expected);
}

TEST_CASE("sides of unequal size go round from the one that starts") {
  check_turns("alternate, starting with red", 1562734);
  check_turns("alternate starting with blue", 5617234);
  check_turns("alternate, starting with 'G'", 6157234);
  check_turns("alternate, starting with lowest(sides, count(it))", 5617234);
  check_turns("alternate, highest n, starting with green", 7456321);
  for (const char* by_lot : {"alternate", "alternate, starting with no_side", "alternate, starting with random(sides)"})
    check_turns(by_lot, (1562734 + 5617234 + 6157234) / 3.0);
  check_turns("alternate, starting with red, random", 2.5 * 1001011 + 500000 + 6.5 * 10100);
}

TEST_CASE("a figure who is gone or skipped when his turn comes costs his side no turn") {
  check_turns("alternate, starting with red", 156374, R"(, "if n == 5 then 'B'.state = down")");
  check_turns("alternate, starting with red", 162734, R"(, "'E'.state = down")");
  check_turns("alternate, starting with red, skipping n % 2 == 0", 1573);
  check_turns("alternate, skipping true", 0);
}

TEST_CASE("a block, or whole sides, can take turns too") {
  const SmallGame game = taking_turns("deployment");
  check_result(game.with_steps(R"("if n != 1 then stop", "out = 0", {"for_each": "man in enemies",
      "order": "alternate, starting with green, skipping man.n == 6", "do": "out = 10 * out + man.n"})"),
               75);
  check_result(game.with_steps(R"j("if n != 1 then stop", "out = 0", {"for_each": "s in sides",
      "order": "alternate, starting with blue", "do": "out = 10 * out + count(s)"})j"),
               124);
}

TEST_CASE("sides take turns in a battle of more than 64 figures") {
  const SmallGame game{
      .steps = R"("stop")",
      .attributes = R"("last": {"start": "no_side", "of": "game"})",
      .turn = R"j("set_up": {"all": {"order": "alternate", "do": ["out += (side is not last)", "last = side"]}})j",
      .sides = R"("red": {"figures": {"R": {"copies": 90}}}, "blue": {"figures": {"B": {"copies": 50}}})"};
  check_result(game, 100.5);
}

// Whoever first throws a 5 or a 6 wins.
rules::Program race(const std::string& order, const std::string& more_sides = "") {
  return rules::compile(book_from(R"({"attributes": {"home_first": false},
    "turn": {"limit": 1, "phases": {"run": {"order": ")" +
                                  order + R"j(", "do": "if d6 >= 5 then home_first = true; end game"}}},
    "victory": {"wins": "any(members where it.home_first)"},
    "measures": {"home_rate": {"count": "figure", "if": "home_first", "per": "figure", "by": ["went_first"]},
                 "begun": {"count": "turn", "by": ["first_side"]}},
    "sides": {"red": {"figures": {"R": {}}}, "blue": {"figures": {"B": {}}})j" +
                                  more_sides + "}}"));
}

TEST_CASE("the first side's score is its wins and its share of the games that nobody won") {
  const Solved two(race("alternate"));
  CHECK(two["win_rate.red"] == exactly(5.0 / 18));
  CHECK(two["first_win_rate"] == exactly(1.0 / 3));
  CHECK(two["first_win_rate.blue"] == exactly(1.0 / 3));
  CHECK(two["first_score"] == exactly(1.0 / 3 + 4.0 / 9 / 2));
  CHECK(two["home_rate.went_first.no"] == exactly(2.0 / 9));
  CHECK(two["begun.red"] == exactly(1));
  const Solved three(race("alternate, starting with blue", R"(, "green": {"figures": {"G": {}}})"));
  CHECK(three["win_rate.green"] == exactly(2.0 / 9));
  CHECK(three["first_score"] == exactly(1.0 / 3 + 8.0 / 27 / 3));
}

TEST_CASE("mistakes in taking turns are explained") {
  const auto check = [](const std::string& order, std::string_view part) {
    check_says(complaint_about(taking_turns(order)), part);
  };
  check("alternating", "'alternate'");
  check("alternate, red first", "'starting with SIDE'");
  check("alternate, starting with 3", "expected a side");
  check("alternate, starting with random", "random(sides)");
  check("alternate, random, lowest n", "already said");
  check("alternate, skipping n", "expected a condition");
  check_refused({}, "out = went_first", R"("order": "alternate")");
}

TEST_CASE("a file's own names win over the words for going first") {
  check_line({.attributes = R"("went_first": 4, "alternate": 1, "role": {"one_of": ["first_side", "other"]})"},
             "out = went_first + alternate + (first_side and true)", 6);
}

}  // namespace
}  // namespace sandtable::test
