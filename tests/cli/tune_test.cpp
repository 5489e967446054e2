#include <doctest/doctest.h>

#include <filesystem>

#include "tests/cli/dice_game.hpp"

namespace sandtable::test {
namespace {

TEST_CASE_FIXTURE(DiceGame, "tune finds the smallest change among equals") {
  // Ten more points cost a sixth of skill's range, or a quarter of luck's.
  const Csv found =
      csv("tune game.json --exact --vary skill=0:60 --vary luck=0:20 --vary idle=0:100:10 "
          "--target hit_rate=0.7 --candidates 120");
  CHECK(std::vector(found.header.begin(), found.header.begin() + 6) ==
        std::vector<std::string>{"skill", "luck", "idle", "hit_rate", "hit_rate.low", "hit_rate.high"});
  REQUIRE(found.rows.size() == 5);
  CHECK(std::vector(found.rows[0].begin(), found.rows[0].begin() + 4) ==
        std::vector<std::string>{"40", "5", "40", "0.7"});
  CHECK(found.number(0, "size_of_change") < found.number(1, "size_of_change"));
}

TEST_CASE_FIXTURE(DiceGame, "tune meets several targets with dice, and its overlay gives what it reported") {
  const Csv found =
      csv("tune game.json --vary skill=0:60 --vary mood --step 10 --target hit_rate=40%+-3 "
          "--target 'calm_rate>=0.55' --trials 4000 --overlay tuned.json");
  CHECK(found.number(0, "skill") == 10);
  CHECK(found.number(0, "mood.calm") == 60);
  CHECK(found.number(0, "mood.wary") == 70);
  CHECK(found.text(0, "meets_target") == "yes");
  CHECK(csv("run game.json --with tuned.json --trials 4000").number("hit_rate", "value") ==
        found.number(0, "hit_rate"));
}

TEST_CASE_FIXTURE(DiceGame, "tune brings the timid generals to 30% by moving their column") {
  // With every general timid, each solution takes a fifth of the time.
  const Csv found =
      csv("tune generals --set character.rash=0 --set character.brave=0 --set character.average=0 "
          "--set character.cautious=0 --exact --vary chart.timid --step 5 --target left_rate.timid=0.3 "
          "--candidates 24 --overlay bolder.json");
  CHECK(std::abs(csv("exact generals --with bolder.json").number("left_rate.timid", "value") - 0.3) <= 0.01);
  for (const char* row : {"A", "B", "C", "D"})
    CHECK(std::fmod(found.number(0, std::string("chart.timid.") + row), 5) == 0);
}

TEST_CASE_FIXTURE(DiceGame, "tune says when today's rules will do") {
  CHECK(
      contains(run("tune game.json --exact --vary skill --target 'hit_rate<=0.7'").out, "Today's rules already meet"));
}

TEST_CASE_FIXTURE(DiceGame, "tune says when nothing in range will do, and writes no overlay") {
  const Outcome outcome =
      run("tune game.json --vary skill=10:40:10 --vary idle=0:100:20 --target hit_rate=0.9 "
          "--trials 2000 --overlay tuned.json");
  CHECK(outcome.status == 0);
  CHECK(contains(outcome.out, "No setting in range meets the target"));
  CHECK(contains(outcome.out, "skill=40, with"));
  CHECK(contains(outcome.err, "tuned.json was not written"));
  CHECK_FALSE(std::filesystem::exists(folder().file("tuned.json")));
}

TEST_CASE_FIXTURE(DiceGame, "tune leaves out settings that cannot be played") {
  const Outcome outcome = run("tune game.json --exact --vary armour=0:4 --target hit_rate=0.5 --csv -");
  CHECK(parse_csv(outcome.out).number(0, "armour") == 2);
  CHECK(contains(outcome.err, "armour=0"));
}

TEST_CASE_FIXTURE(DiceGame, "tune names a setting when none can be played") {
  folder().write("dicey.json", R"json({"tests": {"yawn": {"at_most": "idle / max(idle - 9, 0)"}}})json");
  check_refused("tune game.json --with dicey.json --vary idle=2:4 --target hit_rate=0.5", "that is with idle=2");
}

TEST_CASE_FIXTURE(DiceGame, "tune lists three names with one and") {
  const Outcome outcome =
      run("tune game.json --exact --vary skill=30,31 --vary luck=5,6 --vary mood.calm=30,31 --target hit_rate=0.9 "
          "--target calm_rate=0.9 --json -");
  CHECK_MESSAGE(contains(outcome.out, "It has skill, luck and mood.calm at the end"), outcome.out);
}

TEST_CASE_FIXTURE(DiceGame, "tune gives the same bytes on any number of threads") {
  check_threads_change_nothing(
      "tune game.json --vary skill --vary luck --target hit_rate=0.5 --trials 1009 --candidates 24");
}

TEST_CASE_FIXTURE(DiceGame, "tune refuses unknown names, empty ranges and impossible targets") {
  const std::string vary = "tune game.json --target hit_rate=0.5 --vary ";
  check_refused(vary + "skil", "did you mean 'skill'");
  check_refused(vary + "moood", "did you mean 'mood'");
  check_refused(vary + "skill=40:10", "skill=40:10");
  check_refused(vary + "skill=", "skill=");
  check_refused(vary + "skill=31:34 --step 5", "no multiple of 5");
  check_refused(vary + "luck=-3:3", "luck");
  check_refused(vary + "skill --overlay game.json", "game.json");
  check_refused(vary + "skill --overlay out --csv out", "its own file");
  const std::string target = "tune game.json --vary skill --target ";
  check_refused(target + "hit_rat=0.5", "did you mean 'hit_rate'");
  check_refused(target + "hit_rate=1.5", "impossible");
  check_refused(target + "'hit_rate<=0.2' --target 'hit_rate>=0.4'", "both");
  check_refused("tune game.json --vary skill", "--target");
}

}  // namespace
}  // namespace sandtable::test
