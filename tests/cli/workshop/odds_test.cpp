#include <array>
#include <cmath>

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

TEST_CASE("a grid gives each point's standard deviation, and its chance of at least each number") {
  const Csv pools = odds_of("'(n)d6 count 5+' --vary n=1:3");
  CHECK(pools.number("3", "sd") == exactly(std::sqrt(2.0 / 3)));
  CHECK(pools.number("2", "at_least.1") == exactly(5.0 / 9));
  CHECK(pools.number("2", "at_least.0") == 1);
  CHECK(pools.number("2", "at_least.3") == 0);
}

TEST_CASE("exploding dice have no highest outcome") {
  CHECK(contains(output_of("odds '2d6!'"), "From 2 upward"));
  CHECK(odds_of("'d6!'").number("13", "at_least") == exactly(1.0 / 36));
}

TEST_CASE("an action is played in full, by any attacker on any target") {
  const Scratch folder;
  folder.write("game.json", R"json({
    "profiles": {"unit": {"rows": {"mob": {"size": 3, "save": 6}, "guard": {"size": 1, "save": 3}}}},
    "attributes": {"kind": {"one_of": "unit"}, "men": {"start": "kind.size"}, "shocks": 0},
    "actions": {
      "hits(foe)": "give (men)d6 count < foe.kind.save",
      "shoot(target)": ["let n = hits(target)", "target.men = max(0, target.men - n)", "if n > 0 then announce hurt(target)",
                        "if target.men == 0 then end game"]},
    "triggers": {"shock": {"on": "hurt", "do": "target.shocks += 1"}},
    "turn": {"phases": {"go": {"each": "figure", "do": "shoot(first(enemies))"}}},
    "measures": {"left": {"count": "figure", "add": "men", "per": "figure", "distribution": true}},
    "sides": {"us": {"figures": {"Ann": {}}}, "them": {"army": {"kind": {"guard": 1}}}}})json");
  const auto asked = [&](const std::string& rest) {
    return parse_csv(output_of("odds game.json " + rest + " --csv -", folder.path()));
  };
  CHECK(asked("hits").number("3", "chance") == exactly(1.0 / 27));
  CHECK(asked("'hits(self) + 1'").number("4", "chance") == exactly(125.0 / 216));
  CHECK(asked("shoot").number("1", "chance") == exactly(19.0 / 27));
  CHECK(asked("shoot --after 'target.shocks'").number("1", "chance") == exactly(19.0 / 27));
  CHECK(asked("hits --vary 'figure=Ann,them guard 1' --set foe=Ann").number("them guard 1", "mean") ==
        exactly(5.0 / 6));
  CHECK(asked("shoot --set 'target=them guard 1'").number("1", "chance") == exactly(19.0 / 27));
  const Csv grid = asked("shoot --vary kind --vary target.kind");
  REQUIRE(grid.rows.size() == 4);
  const std::array means{2.5, 19.0 / 27, 5.0 / 6, 1.0 / 3};
  for (std::size_t row = 0; row < means.size(); ++row) CHECK(grid.number(row, "mean") == exactly(means.at(row)));

  const Csv solved = parse_csv(output_of("exact game.json --csv -", folder.path()));
  CHECK(solved.number("left.at_least.3", "value") == exactly((1 - 8.0 / 27 * 5 / 6) / 2));
  const Csv sampled = parse_csv(output_of("run game.json --trials 4000 --measure left.sd --csv -", folder.path()));
  CHECK(sampled.number("left.sd", "low") < solved.number("left.sd", "value"));
  CHECK(sampled.number("left.sd", "high") > solved.number("left.sd", "value"));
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
