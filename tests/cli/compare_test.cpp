#include <doctest/doctest.h>

#include "tests/cli/dice_game.hpp"

namespace sandtable::test {
namespace {

TEST_CASE_FIXTURE(DiceGame, "compare puts the largest change first, and tells real from unchanged") {
  const Csv found = csv("compare game.json --set skill=40 --set mood.calm=32 --trials 10000");
  CHECK(std::vector(found.header.begin(), found.header.begin() + 6) ==
        std::vector<std::string>{"measure", "base", "variant", "difference", "low", "high"});
  CHECK(found.row("hit_rate") == 0);
  CHECK(found.row("calm_rate") == 1);
  check_near(found, 0, "difference", 0.1);
  check_near(found, 1, "difference", 0.02);
  CHECK(found.text(0, "verdict") == "real");
  CHECK(found.number(0, "games_to_notice") == doctest::Approx(353).epsilon(0.25));
  CHECK(found.text(found.row("dice"), "verdict") == "same");
  CHECK(found.text(0, "base") == csv("run game.json --trials 10000 --measure hit_rate").text(0, "value"));
}

TEST_CASE_FIXTURE(DiceGame, "a scenario compared with itself differs by exactly 0") {
  for (const char* same : {"", "--set per_round=20", "--base cover --with cover"}) {
    const Csv found = csv(std::string("compare bridge_ambush --trials 101 ") + same);
    CHECK(found.rows.size() > 20);
    for (std::size_t row = 0; row < found.rows.size(); ++row) {
      for (const char* column : {"difference", "low", "high"}) CHECK(found.text(row, column) == "0");
    }
  }
}

TEST_CASE_FIXTURE(DiceGame, "compare takes several variants, and a changed base") {
  const Csv found =
      csv("compare game.json --both luck=0 --base skill=20 --variant wind.json --variant wind.json,luck=10 "
          "--measure hit_rate --trials 5000");
  REQUIRE(found.rows.size() == 2);
  CHECK(found.text(1, "variant_name") == "wind, luck=10");
  check_near(found, 0, "difference", 0.35 - 0.4);
  check_near(found, 1, "difference", 0.55 - 0.4);
}

TEST_CASE_FIXTURE(DiceGame, "a measure that only one version has is shown without a difference") {
  folder().write("yawns.json", R"({"measures": {"yawns": {"count": "yawn.passed"}}})");
  const Csv added = csv("compare game.json --with yawns.json --measure yawns --trials 100");
  CHECK(added.text(0, "verdict") == "variant only");
  CHECK(added.text(0, "difference").empty());
  CHECK(added.number(0, "variant") > 0);
  const Csv removed = csv("compare game.json --base yawns.json --trials 100");
  CHECK(removed.text(removed.row("yawns"), "verdict") == "base only");
}

TEST_CASE_FIXTURE(DiceGame, "compare plays until the difference is as precise as asked") {
  const std::string command = "compare game.json --set skill=32 --precision hit_rate=0.004";
  const Csv found = csv(command);
  const double half_width = found.number("hit_rate", "high") - found.number("hit_rate", "difference");
  CHECK(half_width <= 0.004);
  CHECK(half_width > 0.002);
  CHECK(contains(run(command + " --trials 1000").err, "--precision was not reached"));
  check_threads_change_nothing(command);
}

TEST_CASE_FIXTURE(DiceGame, "compare refuses what it cannot know") {
  check_refused("compare game.json --set skil=3", "did you mean 'skill'");
  check_refused("compare game.json --with wind.json --measure hit_rat", "did you mean 'hit_rate'");
  check_refused("compare game.json --with wind.json --precision hits=0.1", "--precision");
  check_refused("compare game.json --variant skill=3,", "--variant");
  folder().write("dicey.json", R"json({"tests": {"yawn": {"at_most": "idle / (d6 - 1)"}}})json");
  check_refused("compare game.json --variant skill=3 --variant dicey.json", "in the variant dicey");
  check_refused("compare game.json --variant wind.json --json wind.json", "input");
}

}  // namespace
}  // namespace sandtable::test
