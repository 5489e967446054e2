#include <doctest/doctest.h>

#include "tests/cli/dice_game.hpp"

namespace sandtable::test {
namespace {

// With an overlay that adds a man whose name has two commas, and whose aim counts.
struct CommaGame : DiceGame {
  CommaGame() {
    folder().write("red.json", R"({
      "attributes": {"aim": 0},
      "tests": {"shot": {"modifiers": {"aim": {"add": "aim"}}}},
      "measures": {"hit_rate": {"by": ["figure"]}},
      "sides": {"club": {"figures": {"O'Neil, \"Red\", Jr.": {}}}}})");
    folder().write("calm, dry.json", R"({"params": {"luck": 8}})");
  }

  const std::string man = R"(O'Neil, "Red", Jr.)";
  const std::string typed_man = R"("O'Neil, \"Red\", Jr.")";
  const std::string his_rate = "hit_rate.figure." + man;
  const std::string typed_rate = "hit_rate.figure." + typed_man;
};

TEST_CASE_FIXTURE(CommaGame, "compare takes names and paths that hold commas") {
  const std::string measures = " --trials 2000 --measure " + typed_rate + ",calm_rate";
  const Csv found = csv("compare game.json --both red.json --base " + typed_man +
                        ".aim=-10 --variant 'calm, dry.json'," + typed_man + ".aim=10,idle=1" + measures);
  REQUIRE(found.rows.size() == 2);
  check_near(found, found.row(his_rate), "difference", 0.26);
  const Csv added = csv("compare game.json --variant " + typed_man + ".aim=40,red.json" + measures);
  CHECK(added.number(his_rate, "variant") == 1);
  check_refused("compare game.json --variant wnd.json,skill=3", "wnd.json");
}

TEST_CASE_FIXTURE(CommaGame, "sweep takes names and paths that hold commas") {
  const Csv found = csv("sweep game.json --with red.json --exact --overlays 'none,calm, dry.json' --vary " + typed_man +
                        ".aim=0,10 --vary skill=10,20 --together " + typed_man + ".aim,skill --measure " + typed_rate);
  REQUIRE(found.rows.size() == 4);
  CHECK(found.number(0, his_rate) == doctest::Approx(0.4));
  CHECK(found.number(3, his_rate) == doctest::Approx(0.66));
}

TEST_CASE_FIXTURE(CommaGame, "tune and sensitivity take names that hold commas") {
  const std::string asked = " game.json --with red.json --vary " + typed_man + ".aim=0:20 --measure " + typed_rate;
  CHECK(csv("tune" + asked + " --exact --target " + typed_rate + "=0.7+-0.001").number(0, man + ".aim") == 10);
  CHECK(csv("sensitivity" + asked + " --trials 100").text(0, "measure") == his_rate);
}

}  // namespace
}  // namespace sandtable::test
