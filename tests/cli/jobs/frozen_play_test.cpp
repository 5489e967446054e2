// Files that users may have kept from solve, cost and matchups, with the rules and sheets that they were made for.
#include "tests/cli/jobs/coin_game.hpp"
#include "tests/support/paths.hpp"

namespace sandtable::test {
namespace {

class RaidFolder : public CoinFolder {
 public:
  RaidFolder() { std::filesystem::copy(source_dir() / "tests" / "frozen" / "play", path()); }
};

TEST_CASE_FIXTURE(RaidFolder, "stored strategies still play as they did, with no warning that the rules have changed") {
  // The learner found the best reply here, so both files come to the same.
  for (const std::string strategy : {"solved.json", "learned.json"}) {
    const Outcome outcome = attempt("exact raid.json --with " + strategy + " --measure win_rate --csv -");
    CHECK(outcome.err.empty());
    CHECK(column_of(parse_csv(outcome.out), "value") == Words{"0.2924995821464", "0.5214344818542"});
  }
}

TEST_CASE_FIXTURE(RaidFolder, "stored prices still take the place of the sheet's") {
  const auto with = [&](const std::string& change) { return run("matchups raid.json --budget 90 --csv - " + change); };
  CHECK(with("--with prices.json") == with("--set unit.guard.points=28"));
  CHECK(with("--with prices.json") != with(""));
}

TEST_CASE_FIXTURE(RaidFolder, "stored shards of match-ups still merge into the same table") {
  const Csv then = parse_csv(read("matchups.csv"));
  const Csv now = csv("merge matchups.1-of-2.shard matchups.2-of-2.shard");
  REQUIRE(then.rows.size() == 4);
  for (const std::string& column : then.header) CHECK(column_of(now, column) == column_of(then, column));
}

}  // namespace
}  // namespace sandtable::test
