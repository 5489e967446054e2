#include <doctest/doctest.h>

#include "tests/cli/dice_game.hpp"

namespace sandtable::test {
namespace {

TEST_CASE_FIXTURE(DiceGame, "sensitivity ranks every parameter and band edge by its effect") {
  const Csv found = csv("sensitivity game.json --measure hit_rate --trials 8000");
  CHECK(std::vector(found.header.begin(), found.header.begin() + 5) ==
        std::vector<std::string>{"name", "basis", "effect", "low", "high"});
  REQUIRE(found.rows.size() == 6);
  CHECK(found.row("skill") == 0);
  CHECK(found.text(0, "basis") == "stated");
  check_near(found, 0, "effect", 0.2);
  check_near(found, found.row("luck"), "effect", 0.12);
  CHECK(found.text(found.row("idle"), "verdict") == "same");
}

TEST_CASE_FIXTURE(DiceGame, "a range that is not written keeps bands in order and the rules playable") {
  const Csv found = csv("sensitivity game.json --measure calm_rate --trials 4000");
  const auto range = [&](const char* name) {
    return found.text(found.row(name), "from") + ":" + found.text(found.row(name), "to");
  };
  CHECK(range("idle") == "30:50");
  CHECK(range("mood.calm") == "25:32");
  CHECK(range("mood.wary") == "31:38");
  CHECK(range("armour") == "1:2");
  check_near(found, found.row("mood.calm"), "effect", 0.07);
  CHECK(contains(run("sensitivity game.json --trials 10").err, "armour cannot go from 0 to 2"));
}

TEST_CASE_FIXTURE(DiceGame, "sensitivity moves only what is named, and draws a tornado") {
  const std::string command = "sensitivity game.json --vary skill=0:50 --vary mood --trials 2000";
  const Csv found = csv(command);
  CHECK(found.rows.size() == 3);
  check_near(found, 0, "effect", 0.5);
  const std::string summary = run(command).out;
  CHECK(contains(summary, "depends most on skill"));
  CHECK(contains(summary, "░│█"));
}

TEST_CASE_FIXTURE(DiceGame, "--assumed samples the guesses and the rivals, and nothing stated") {
  const std::string command = "sensitivity game.json --assumed --readings 16 --trials 8000";
  const Csv found = csv(command);
  REQUIRE(found.rows.size() == 3);
  check_near(found, found.row("wind"), "effect", -0.15);
  check_near(found, found.row("luck"), "effect", 0.12);
  CHECK(found.number("idle", "effect") == 0);
  // With luck at its ends, half the readings have the wind against them.
  CHECK(found.number("luck", "at_from") == doctest::Approx(0.54 - 0.075).epsilon(0.02));
  CHECK(contains(run(command).out, "16 readings"));
  CHECK(csv(command + " --with wind.json").rows.size() == 2);
}

TEST_CASE_FIXTURE(DiceGame, "neighbouring edges that are guesses never cross") {
  folder().write("guessed.json", R"({"tables": {"mood": {"basis": "assumed"}}})");
  const Outcome outcome =
      run("sensitivity game.json --with guessed.json --assumed --vary mood --readings 64 --trials 64 --csv -");
  CHECK(parse_csv(outcome.out).rows.size() == 3);
  CHECK_FALSE(contains(outcome.err, "could not be played"));
}

TEST_CASE_FIXTURE(DiceGame, "sensitivity gives the same bytes on any number of threads") {
  check_threads_change_nothing("sensitivity game.json --trials 1009");
  check_threads_change_nothing("sensitivity game.json --assumed --readings 8 --trials 1009");
}

TEST_CASE_FIXTURE(DiceGame, "sensitivity refuses what it cannot do") {
  check_refused("sensitivity game.json --measure hit_rat", "did you mean 'hit_rate'");
  check_refused("sensitivity game.json --vary skil", "did you mean 'skill'");
  check_refused("sensitivity game.json --vary skill=5", "two ends");
  check_refused("sensitivity game.json --vary luck=-1:3", "luck");
  check_refused("sensitivity game.json --assumed --with wind.json --vary skill", "no guess");
}

TEST_CASE_FIXTURE(DiceGame, "sensitivity names the typed range in which the rules go wrong") {
  check_refused("sensitivity game.json --vary armour=0:2 --trials 100", "adding --set armour=0");
}

}  // namespace
}  // namespace sandtable::test
