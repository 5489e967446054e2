#include "tests/cli/jobs/coin_game.hpp"

namespace sandtable::test {
namespace {

TEST_CASE_FIXTURE(CoinFolder, "the labels of points stay as typed, through shards too") {
  write("points.csv", "label,chance\n007,10\n1.10,15\n1.1,20\n1e5,25\n2026-10-15,30\n12,35\nSumme,135\n");
  const std::string job = "sweep coins.json --trials 10 --measure heads --points points.csv";
  const Words typed{"007", "1.10", "1.1", "1e5", "2026-10-15", "12"};
  CHECK(column_of(csv(job + " --csv-dialect raw"), "label") == typed);
  run(job + " --shard 1/1 --out one.shard");
  CHECK(column_of(csv("merge one.shard --csv-dialect raw"), "label") == typed);
}

TEST_CASE_FIXTURE(CoinFolder, "a sheet of points refuses dates and numbers with two readings") {
  write("points.csv", "label,us.count\nfirst,2026-10-15\n");
  check_refused("sweep coins.json --points points.csv", "points.csv:2:7: '2026-10-15' is a date");
  write("points.csv", "label;tosses\nfirst;1.000\n");
  check_refused("sweep coins.json --points points.csv", "points.csv:2:7: '1.000' could mean 1000 or 1");
  write("points.csv", "tosses\n1.000\n");
  check_refused("sweep coins.json --points points.csv", "could mean 1000 or 1");
}

TEST_CASE_FIXTURE(CoinFolder, "a bare --vary of a labelled attribute tries every label") {
  write("coin.json", R"({"attributes": {"coin": {"one_of": ["fair", "bent, badly", "1.10"]}},
                         "tests": {"toss": {"modifiers": {"bent": {"if": "coin is 'bent, badly'", "add": 25}}}}})");
  const std::string rules = "coins.json --with coin.json ";
  const Csv all = csv("sweep " + rules + "--exact --measure heads --vary us.coin --csv-dialect raw");
  CHECK(column_of(all, "us.coin") == Words{"fair", "bent, badly", "1.10"});
  CHECK(column_of(all, "heads") == Words{"1", "1.5", "1"});
  CHECK(column_of(csv("sweep " + rules + "--exact --measure heads --vary 'us.coin=bent, badly,fair'"), "heads") ==
        Words{"1.5", "1"});
  CHECK(contains(run("odds " + rules + "toss --vary coin"), "75%"));
  CHECK(column_of(csv("sensitivity " + rules + "--trials 10 --measure heads --vary us.coin --csv-dialect raw"), "to") ==
        Words{"bent, badly", "1.10"});
  CHECK(contains(run("compare coins.json --trials 10 --variant 'coin.json,us.coin=bent, badly,tosses=3'"),
                 "bent, badly"));
  CHECK(csv("tune " + rules + "--exact --vary us.coin --target heads=1.5").text(0, "us.coin") == "bent, badly");
}

}  // namespace
}  // namespace sandtable::test
