#include <fmt/format.h>

#include "tests/cli/armies/levies.hpp"

namespace sandtable::test {
namespace {

constexpr const char* quick_cost = "cost levies.json --budget 200 --pairs 200 --trials 100";

bool holds(const Csv& prices, std::string_view name, double worth) {
  return prices.number(name, "worth_low") <= worth && worth <= prices.number(name, "worth_high");
}

TEST_CASE_FIXTURE(LeviesFolder, "twins get the same price, and wrong prices are put right in steps") {
  const std::string wrong = " --set unit.pikes.points=10 --set unit.bows.points=30";
  const Csv prices = csv(quick_cost + wrong + " --anchor horse --step 5 --candidates 0 --overlay fair.json");
  CHECK(Words(prices.header.begin(), prices.header.begin() + 5) ==
        Words{"name", "points", "fair_points", "low", "high"});
  CHECK(column_of(prices, "points") == Words{"10", "30", "50"});
  CHECK(column_of(prices, "fair_points") == Words{"20", "20", "50"});
  CHECK(column_of(prices, "verdict") == Words{"bargain", "dear", "anchor"});
  CHECK(holds(prices, "pikes", prices.number("bows", "worth")));
  CHECK(holds(prices, "bows", prices.number("pikes", "worth")));
  CHECK(nlohmann::json::parse(read("fair.json"))["profiles"]["unit"]["rows"].dump() ==
        R"({"bows":{"points":20},"pikes":{"points":20}})");
}

TEST_CASE_FIXTURE(LeviesFolder, "a new profile is priced, and a useless one is not") {
  write("more.json", R"({"profiles": {"unit": {"rows": {"guns": {"power": 8, "prey": "bows", "points": "-"},
                                                        "band": {"power": -1, "prey": "bows", "points": 20}}}}})");
  const Outcome outcome = attempt(std::string(quick_cost) + " --with more.json --step 10 --candidates 0 --csv -");
  const Csv prices = parse_csv(outcome.out);
  CHECK(prices.text(prices.row("guns"), "verdict") == "new");
  CHECK(holds(prices, "guns", 80));
  CHECK(prices.text(prices.row("band"), "fair_points").empty());
  CHECK(contains(outcome.err, "band is not known to be worth anything"));
}

TEST_CASE_FIXTURE(LeviesFolder,
                  "the search finds a planted bargain, within the limits, and fair prices take its edge") {
  const std::string job = std::string(quick_cost) + " --set unit.horse.points=25 --anchor pikes --candidates 12";
  const auto report = json(job);
  CHECK(report["strongest_army.today"] == "8 horse");
  CHECK(report["strongest_score.today.low"] > 0.7);
  CHECK(report["strongest_score.fair.high"] < 0.62);
  CHECK(report["unexplained.high"] < 0.05);
  CHECK(report["rings"] == 0);
  CHECK(json(job + " --at-most horse=4 --at-most bows=0")["strongest_army.today"] == "5 pikes, 4 horse");
}

TEST_CASE_FIXTURE(LeviesFolder, "the search finds units that are strong only together") {
  const auto report = json(std::string(quick_cost) + " --set teamwork=1 --set luck=30 --candidates 18");
  CHECK(report["strongest_army.today"] == "5 pikes, 2 horse");
}

TEST_CASE_FIXTURE(LeviesFolder, "cost says so where no prices can serve") {
  const std::string job = std::string(quick_cost) + " --candidates 0 --set unit.horse.points=20";
  const auto ring = json(job + " --set unit.horse.power=2 --set hunting=1");
  check_finds(ring, {"No prices can serve", "pikes beats horse, which beats bows, which beats pikes"});
  CHECK(ring["rings"] == 1);
  check_finds(
      json(job + " --set unit.horse.power=0 --set unit.pikes.power=0 --set unit.bows.power=0 --overlay fair.json"),
      {"No prices were found"});
  CHECK_FALSE(std::filesystem::exists(file("fair.json")));
}

TEST_CASE_FIXTURE(LeviesFolder, "the prices' intervals cover the truth over many seeds") {
  constexpr int seeds = 30;
  int covered = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    covered += holds(csv(fmt::format("cost levies.json --only pikes,horse --set unit.horse.points=40 --anchor pikes "
                                     "--pairs 40 --trials 30 --candidates 0 --seed {}",
                                     seed)),
                     "horse", 50)
                   ? 1
                   : 0;
  }
  CHECK(covered >= seeds - 4);  // at 5% a seed, more misses have a chance under 2%
}

TEST_CASE_FIXTURE(LeviesFolder, "cost gives the same bytes on any threads") {
  const std::string job = "cost levies.json --pairs 40 --trials 20 --candidates 3 --set unit.bows.points=10 --json -";
  CHECK((run(job + " --threads 1") == run(job + " --threads 3")));
}

TEST_CASE_FIXTURE(LeviesFolder, "armies that cannot be bought say what to write") {
  write("unpriced.json", R"x({"profiles": {"unit": {"rows": {"pikes": {"power": 1}, "bows": {"power": 2}}}},
    "attributes": {"kind": {"one_of": "unit"}}, "victory": {"score": "total(members, it.kind.power)"},
    "turn": {"limit": 1}, "sides": {"red": {"army": {"kind": {}}}, "blue": {"army": {"kind": {}}}}})x");
  write("lone.json", R"({"sides": {"blue": {"army": null, "figures": {"Bob": {}}}}})");
  for (const std::string command : {"cost", "matchups"}) {
    check_refused(command + " unpriced.json", R"(have no column "points"; add one)");
    check_refused(command + " levies.json --budget 19",
                  "buys nothing, as the cheapest profile costs 20; write --budget 50");
    check_refused(command + " levies.json --budget 20", "buys no horse");
    check_refused(command + " hands.json", R"(write "army": {"kind": {}} in each side)");
    check_refused(command + " levies.json --with lone.json", "only red has one");
    check_refused(command + " levies.json --among knd", "did you mean 'kind'");
    check_refused(command + " levies.json --set unit.bows.points=d6", "dice cannot be thrown before play");
    check_refused(command + " levies.json --set unit.bows.points=-5", "not below 0");
  }
  check_refused("cost levies.json --anchor hors", "did you mean 'horse'");
  check_refused("cost levies.json --at-most horse", "as in --at-most horse=1");
  check_refused("cost levies.json --only horse", "two or more");
}

}  // namespace
}  // namespace sandtable::test
