#include <map>

#include "rules/text/unicode.hpp"
#include "tests/cli/workshop/typed.hpp"
#include "tests/support/csv.hpp"

namespace sandtable::test {
namespace {

std::size_t margin_before(const std::string& text, const std::string& words) {
  const std::size_t at = text.find(words);
  REQUIRE_MESSAGE(at != std::string::npos, words);
  return at - text.rfind('\n', at);
}

TEST_CASE("the article's opening is told with its numbers, and stops when the dice run out") {
  const std::string text = output_of("replay opening_duel --dice 30,13,5,6,54,90,70");
  INFO(text);
  CHECK(
      reads(text, "Pythagoras fires 3 rounds at Grit Steele, range 8: needs 77 or less on d100 (77%), throws 30: hit"));
  CHECK(reads(text, "competence 10 → 9"));
  CHECK(reads(text, "needs 19 or less on 2d10 (99%), throws 11 (dice 5, 6): passed"));
  CHECK(reads(text, "(zone_1 up to 45, zone_2 up to 90), throws 54: zone_2, so fire"));
  CHECK(reads(text, "(62%), throws 90: miss"));
  CHECK(reads(text, "Your dice have run out"));
  CHECK(margin_before(text, "Pythagoras fires 3") < margin_before(text, "Grit Steele reacts"));
  CHECK(margin_before(text, "Grit Steele reacts") == margin_before(text, "Grit Steele fires"));
  CHECK(margin_before(text, "Grit Steele fires") < margin_before(text, "Pythagoras reacts"));
  CHECK(text == output_of("replay opening_duel --dice '30 13, 5 6; 54 90 70,'"));
}

TEST_CASE("dice that cannot be are refused, and dice left over are mentioned") {
  CHECK(contains(refusal_of("replay opening_duel --dice 30,x"), "face of a die"));
  CHECK(contains(refusal_of("replay opening_duel --dice 30,13,11"), "d10"));
  CHECK(contains(refusal_of("replay opening_duel --dice 30 --trial 2"), "--trial"));
  CHECK(contains(run_shell("sandtable replay opening_duel --dice 99,10,4,4").err, "2 of your dice unused"));
}

TEST_CASE("the longest chain told is the run's longest, on any number of threads, and fits 80 columns") {
  const std::string games = " bridge_ambush --trials 300 --seed 5";
  const std::string longest = std::to_string(
      static_cast<int>(parse_csv(output_of("run" + games + " --csv -")).number("chain_length.longest", "value")));
  const std::string text = output_of("replay" + games + " --longest-chain --threads 1");
  CHECK(contains(text, "End of chain: length " + longest + "\n"));
  CHECK(text == output_of("replay" + games + " --longest-chain --threads 3"));
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) REQUIRE(rules::display_width(line) <= 80);
}

TEST_CASE("--where finds the first game of a kind, or says that there is none") {
  const std::string text = output_of("replay bridge_ambush --where 'winner is colonials' --trials 500");
  CHECK(contains(text, "Victory for colonials"));
  const int game = std::stoi(text.substr(text.find("Game ") + 5));
  for (int earlier = std::max(1, game - 3); earlier < game; ++earlier) {
    CHECK_FALSE(
        contains(output_of("replay bridge_ambush --trial " + std::to_string(earlier)), "Victory for colonials"));
  }
  const Outcome none = run_shell("sandtable replay bridge_ambush --where 'shots > 999' --trials 20");
  CHECK(none.status == 1);
  CHECK(contains(none.err, "among 20 games there is none"));
  CHECK(contains(refusal_of("replay bridge_ambush --where 'shotz > 9'"), "'shotz'"));
}

TEST_CASE("shots counted in the replays' CSV equal the run's") {
  std::map<std::string, int> shots;
  for (int game = 1; game <= 4; ++game) {
    const Csv moments = parse_csv(output_of("replay bridge_ambush --csv - --trial " + std::to_string(game)));
    for (std::size_t row = 0; row < moments.rows.size(); ++row) {
      if (moments.text(row, "kind") == "test" && moments.text(row, "name") == "hit")
        ++shots[moments.text(row, "passed")];
    }
  }
  const Csv run = parse_csv(output_of("run bridge_ambush --trials 4 --csv -"));
  CHECK(run.number("shots", "value") * 4 == shots["0"] + shots["1"]);
  CHECK(run.number("hit_rate", "value") * (shots["0"] + shots["1"]) == doctest::Approx(shots["1"]));
}

TEST_CASE("a game in which the rules go wrong is told up to the fault") {
  const Scratch folder;
  folder.write("jam.json", R"json({"triggers": {"jam": {"on": "fired", "do": "aim = 100 / (ammo - 3)"}}})json");
  const Outcome outcome = run_shell("sandtable replay opening_duel --with jam.json", folder.path());
  CHECK(outcome.status == 2);
  CHECK(contains(outcome.out, "ammo 6 → 3"));
  CHECK(contains(outcome.err, "jam.json:1:"));
}

TEST_CASE("a row that is only the throw is not told twice") {
  const Scratch folder;
  folder.write("game.json", R"json({"attributes": {"hits": 0},
    "tables": {"harm": {"throw": "d2", "rows": {"1": {"gives": 5}, "2": {"gives": 7}}}},
    "turn": {"phases": {"go": {"do": "hits = throw on harm"}}}, "sides": {"us": {"figures": {"Ann": {}}}}})json");
  CHECK(reads(output_of("replay game.json --dice 2", folder.path()), "throws 2, so 7"));
}

TEST_CASE("a replay's outputs cannot share a file") {
  CHECK(contains(refusal_of("replay generals --csv x --json ./x"), "two outputs"));
}

}  // namespace
}  // namespace sandtable::test
