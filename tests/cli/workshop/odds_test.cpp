#include "tests/cli/workshop/typed.hpp"
#include "tests/support/csv.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::test {
namespace {

Csv odds_of(const std::string& arguments) { return parse_csv(output_of("odds " + arguments + " --csv -")); }

doctest::Approx exactly(double value) { return doctest::Approx(value).epsilon(1e-12); }

TEST_CASE("dice need no scenario") {
  const Csv two = odds_of("2d6");
  CHECK(two.rows.size() == 11);
  CHECK(two.number("7", "chance") == exactly(6.0 / 36));
  CHECK(two.number("4", "at_most") == exactly(6.0 / 36));
  CHECK(two.number("11", "at_least") == exactly(3.0 / 36));
  CHECK(odds_of("'4d6 keep highest 3'").number("18", "chance") == exactly(21.0 / 1296));
  CHECK(odds_of("'2d6 >= 8'").number("yes", "chance") == exactly(15.0 / 36));
  CHECK(odds_of("'d6 - d6'").number("-5", "chance") == exactly(1.0 / 36));
}

TEST_CASE("a grid has a row for each point") {
  const Csv pools = odds_of("'(n)d6 count 5+' --vary n=1:3");
  CHECK(pools.number("3", "mean") == exactly(1));
  CHECK(pools.number("2", "chance.2") == exactly(1.0 / 9));
  CHECK(pools.number("2", "chance.3") == 0);
}

TEST_CASE("a grid may have over a thousand outcomes, and what is too large gets advice that can be followed") {
  const Csv wide = odds_of("'n + d1000' --vary n=0:1000:500");
  CHECK(wide.number("500", "mean") == exactly(1000.5));
  CHECK(wide.number("1000", "chance.2000") == exactly(0.001));
  CHECK(wide.number("0", "chance.1001") == 0);
  CHECK(contains(refusal_of("odds 'n + d10000' --vary n=0:1"), "the limit is 10,000"));
  const std::string advice = refusal_of("odds 1000d100");
  CHECK(contains(advice, "fewer or smaller dice"));
  CHECK_FALSE(contains(advice, "'run'"));
}

TEST_CASE("a test's chance follows range, rounds, the thrower and the parameters") {
  const Csv grid = odds_of("bridge_ambush hit --vary range=4:24:4 --vary rounds=1:3");
  REQUIRE(grid.rows.size() == 18);
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    CHECK(grid.number(row, "chance.passed") ==
          exactly((20 * grid.number(row, "rounds") + 25 - grid.number(row, "range")) / 100));
  }
  CHECK(odds_of("bridge_ambush hit --set rounds=1 --figure 'Grit Steele' --with cover").number("passed", "chance") ==
        exactly(0.42));
  CHECK(odds_of("bridge_ambush hit --set rounds=3 --vary per_round=10,20").number("10", "chance.passed") ==
        exactly(0.47));
}

TEST_CASE("a table gives the chance of each row") {
  CHECK(odds_of("bridge_ambush wound_extent").number("doubles", "chance") == exactly(0.1));
  CHECK(odds_of("generals chart --set character=timid").number("E", "chance") == exactly(0.3));
  CHECK(odds_of("bridge_ambush reaction --vary competence=8:10").number("9", "chance.zone_3") == exactly(0.1));
}

TEST_CASE("a results table gives the chance of what is in its cells") {
  const Scratch folder;
  folder.write("crt.csv", "Die,1,2+\n1 to 2,AR,DR\n3 to 5,DR,DR\n6,DR,DE\n");
  folder.write("game.json", R"json({"tables": {
      "crt(ratio)": {"throw": "d6", "by": "ratio", "file": "crt.csv"},
      "harm": {"throw": "d6", "rows": {"1-3": {"gives": 0}, "4-6": {"gives": "d2"}}}},
    "turn": {"phases": {"go": {"do": ["throw on crt(1)", "throw on harm"]}}},
    "sides": {"us": {"figures": {"Ann": {}}}}})json");
  const Csv grid = parse_csv(output_of("odds game.json crt --vary ratio=1:2 --csv -", folder.path()));
  CHECK(grid.number("1", "chance.DR") == exactly(4.0 / 6));
  CHECK(grid.number("2", "chance.DR") == exactly(5.0 / 6));
  CHECK(grid.number("2", "chance.AR") == 0);
  CHECK(parse_csv(output_of("odds game.json harm --csv -", folder.path())).number("2", "chance") == exactly(0.25));
}

TEST_CASE("a question that cannot be answered is refused with its cause") {
  CHECK(contains(refusal_of("odds bridge_ambush morail"), "morale"));
  CHECK(contains(refusal_of("odds bridge_ambush hit --set rounds=1 --set rnage=3"), "rnage"));
  CHECK(contains(refusal_of("odds 'd6 + n' --set n=1 --vary n=1:2"), "twice"));
  CHECK(contains(refusal_of("odds d6 --with cover"), "SCENARIO"));
  CHECK(contains(refusal_of("odds 'd6 + n + m' --vary n=1:200 --vary m=1:200"), "10,000"));
}

}  // namespace
}  // namespace sandtable::test
