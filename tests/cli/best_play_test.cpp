#include <doctest/doctest.h>

#include "tests/cli/ford_game.hpp"

namespace sandtable::test {
namespace {

TEST_CASE_FIXTURE(FordGame, "a sweep under best play solves each point afresh") {
  const Csv found = csv("sweep ford.json --vary edge=3,5,6,9 --best-play --exact");
  const std::vector<double> values{0.4, 0.5, 0.4, 0.7};
  for (std::size_t row = 0; row < values.size(); ++row) {
    CHECK(found.number(row, "win_rate.red") == exactly(values[row]));
    CHECK(found.text(row, "method") == "backward_induction");
  }
  CHECK(csv("sweep ford.json --vary edge=9 --best-play --for red --exact").number(0, "win_rate.red") == exactly(0.9));
  CHECK(csv("sweep ford.json --vary edge=9 --exact").number(0, "win_rate.red") == exactly(0.4));
  CHECK(contains(run("sweep ford.json --vary edge=3,9 --best-play --trials 100").out, "backward induction"));
}

TEST_CASE_FIXTURE(FordGame, "shards of a sweep under best play merge to its bytes, and refuse other searches") {
  const std::string sweep = "sweep ford.json --vary edge=5:9:2 --trials 300 --best-play --method learn --effort 0.01";
  for (const char* shard : {"1", "2"}) REQUIRE(run(sweep + " --shard " + shard + "/2").status == 0);
  const Outcome merged = run("merge ford.1-of-2.shard ford.2-of-2.shard --json -");
  CHECK(merged.out == run(sweep + " --json -").out);
  CHECK(nlohmann::json::parse(merged.out).at("method") == "learning");
  REQUIRE(run(sweep + " --for red --shard 2/2").status == 0);
  check_refused("merge ford.1-of-2.shard ford.2-of-2.shard", "--best-play");
}

TEST_CASE_FIXTURE(FordGame, "a change that the scripts never feel shows under best play") {
  const std::string compare = "compare ford.json --set edge=10 --measure win_rate.red --trials 4000";
  CHECK(csv(compare).text(0, "verdict") == "same");
  const Csv found = csv(compare + " --best-play");
  check_near(found, 0, "difference", 0.2);
  CHECK(found.text(0, "verdict") == "real");
  CHECK(json(compare + " --best-play").at("method") == "backward_induction");
}

TEST_CASE_FIXTURE(FordGame, "tune finds the value that is fair under best play") {
  const std::string tune = "tune ford.json --vary edge=6:10 --target win_rate.red=0.5 --best-play";
  CHECK(csv(tune + " --exact").number(0, "edge") == 7);
  CHECK(csv(tune + " --trials 4000").number(0, "edge") == 7);
  check_threads_change_nothing(tune + " --trials 500");
}

TEST_CASE_FIXTURE(FordGame, "--best-play is refused before any game where it can do nothing") {
  check_refused("sweep ford.json --vary edge=3,9 --for red", "add --best-play");
  check_refused("sweep game.json --vary skill=3,9 --best-play", "no choices");
  check_refused("compare game.json --set skill=3 --best-play", "no choices");
  check_refused("tune game.json --vary skill --target hit_rate=0.5 --best-play", "no choices");
  check_refused("compare ford.json --set edge=3 --best-play --for green", "unknown side 'green'");
}

}  // namespace
}  // namespace sandtable::test
