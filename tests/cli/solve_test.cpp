#include <doctest/doctest.h>

#include <chrono>
#include <cmath>
#include <csignal>
#include <thread>

#include "tests/cli/ford_game.hpp"
#include "tests/support/paths.hpp"

namespace sandtable::test {
namespace {

double number_at(const nlohmann::json& row, const std::string& key) { return row.at(key).get<double>(); }

// Within two half-widths, which is about four standard errors.
void check_covers(const nlohmann::json& row, const std::string& key, double truth) {
  INFO(row.dump());
  const double width = number_at(row, key + "_high") - number_at(row, key + "_low");
  CHECK(width > 0);
  CHECK(std::abs(number_at(row, key) - truth) <= width);
}

std::string support_game(const std::string& name) {
  return "'" + (source_dir() / "tests/support/games" / name).string() + "'";
}

TEST_CASE_FIXTURE(FordGame, "solve gives run's columns under best play, exactly") {
  const Csv found = csv("solve ford.json --trials 100");
  CHECK(found.header == csv("run ford.json --trials 100").header);
  for (const char* column : {"value", "low", "high"}) CHECK(found.number("win_rate.red", column) == exactly(0.6));
  CHECK(csv("solve ford.json --for red --trials 100").number("win_rate.red", "value") == exactly(0.8));
  CHECK(csv("solve ford.json --for blue --trials 100").number("win_rate.red", "value") == exactly(0.4));
}

TEST_CASE_FIXTURE(FordGame, "the report sets random, scripted and found play against each other") {
  const nlohmann::json report = json("solve ford.json --trials 2000");
  CHECK(report.at("method") == "backward_induction");
  CHECK(number_at(report, "value") == exactly(0.6));
  CHECK(number_at(report, "gap") < 1e-9);
  const auto score = [&](const char* own, const char* others) {
    return number_at(row_with(report.at("balance"), {{"side", "red"}, {"play", own}, {"others", others}}), "score");
  };
  CHECK(score("script", "script") == exactly(0.4));
  CHECK(score("found", "script") == exactly(0.8));
  CHECK(score("found", "random") == exactly(0.7));
  CHECK(score("random", "script") == exactly(13.0 / 30));
  CHECK(score("random", "found") == exactly(11.0 / 30));
  const nlohmann::json skill = row_with(report.at("skill"), {{"side", "red"}});
  CHECK(number_at(skill, "over_random") == exactly(0.6 - 11.0 / 30));
  CHECK(number_at(skill, "over_script") == exactly(0.2));
  CHECK(contains(report.at("findings").at(0).get<std::string>(), "Under best play, the score for red is 60%"));
  CHECK(contains(report.at("findings").at(2).get<std::string>(), "Luck outweighs skill"));
}

TEST_CASE_FIXTURE(FordGame, "a game without dice is not put down to luck") {
  folder().write("sure.json", R"({"turn": {"phases": {"play": {"do": [
    "red.attack", "blue.defend", "if chance >= 6 then red.across = 1 else blue.across = 1"]}}}})");
  // Red wins by waiting, which a random player does one time in three. Blue loses whatever it does.
  const auto skill = json("solve ford.json --with sure.json --trials 2000").at("findings").at(2).get<std::string>();
  CHECK_MESSAGE(contains(skill, "No luck showed under best play: all 2,000 games gave the same result"), skill);
  CHECK_MESSAGE(contains(skill, "gains 33.3"), skill);
}

TEST_CASE_FIXTURE(FordGame, "an option costs what its side loses without it, once the other side has adapted") {
  const nlohmann::json options = json("solve ford.json --trials 2000").at("options");
  const nlohmann::json wait = row_with(options, {{"option", "wait"}});
  CHECK(number_at(wait, "taken") == 1);
  CHECK(number_at(wait, "cost") == exactly(0.2));
  CHECK(wait.at("verdict") == "trick");
  CHECK(row_with(options, {{"option", "sleep"}}).at("verdict") == "dead");
  CHECK(number_at(row_with(options, {{"option", "flank"}}), "cost") == exactly(0.2));

  const nlohmann::json alone = json("solve ford.json --for red --trials 2000");
  CHECK(number_at(row_with(alone.at("options"), {{"option", "wait"}}), "cost") == exactly(0.4));
  CHECK(number_at(row_with(alone.at("replies"), {{"side", "blue"}}), "gain") == exactly(0.2));
}

TEST_CASE_FIXTURE(FordGame, "the orders that are printed are an overlay that plays as the report says") {
  const Outcome told = run("solve ford.json --for red --trials 2000");
  const std::size_t start = told.out.find(R"({"strategies")");
  REQUIRE(start != std::string::npos);
  folder().write("orders.json", told.out.substr(start, told.out.find("}}}\n", start) + 3 - start));
  CHECK(csv("exact ford.json --with orders.json").number("win_rate.red", "value") == exactly(0.8));
  CHECK(contains(told.out, "1 plain order for red loses nothing"));
}

TEST_CASE_FIXTURE(FordGame, "a strategy's file plays as it was found, bans and all") {
  CHECK(csv("solve ford.json --ban blue.guard.flank --strategy found.json").number("win_rate.red", "value") ==
        exactly(0.8));
  const Outcome again = run("exact ford.json --with found.json --csv -");
  CHECK(parse_csv(again.out).number("win_rate.red", "value") == exactly(0.8));
  CHECK(again.err.empty());
  CHECK(run("solve ford.json --for red --ban plan.rush --ban plan.wait --strategy poor.json --quiet").status == 0);
  CHECK(csv("exact ford.json --with poor.json").number("win_rate.red", "value") == exactly(0.1));
}

TEST_CASE_FIXTURE(FordGame, "a strategy that came with the rules is not called their script") {
  folder().write("idle.json", R"({"strategies": {"red": {"plan": {"script": "sleep"}}}})");
  const nlohmann::json findings = json("solve ford.json --with idle.json --trials 100").at("findings");
  CHECK(contains(findings.at(0).get<std::string>(), "With the play given it is 10%"));
}

TEST_CASE_FIXTURE(FordGame, "a file that would hide the shipped scenario is warned of") {
  const std::string warning = "'pig' will mean that file";
  CHECK(!contains(run("solve pig --set goal=5 --quiet --strategy pig_play.json").err, warning));
  CHECK(contains(run("solve pig --set goal=5 --quiet --strategy ./pig.json").err, warning));
  CHECK(contains(run("run generals --trials 10 --json generals.json").err, "give --json another name"));
}

TEST_CASE_FIXTURE(FordGame, "learned play is never called best, and its figures are run's on the same seed") {
  const std::string command = "solve ford.json --for red --method learn --effort 0.05 --trials 4000 --seed 5";
  const Outcome told = run(command + " --json report.json --csv found.csv --strategy found.json");
  REQUIRE(told.status == 0);
  CHECK(!contains(told.out, "best"));
  CHECK(contains(folder().read("report.json"), "a reply by blue gains at least"));
  CHECK(folder().read("found.csv") == run("run ford.json --with found.json --trials 4000 --seed 5 --csv -").out);
  const auto report = nlohmann::json::parse(folder().read("report.json"));
  CHECK(report.at("method") == "learning");
  CHECK(report.at("gap").is_null());
  check_covers(report, "value", 0.8);
  check_covers(row_with(report.at("options"), {{"option", "wait"}}), "cost", 0.4);
  check_covers(row_with(report.at("replies"), {{"side", "blue"}}), "gain", 0.2);
}

TEST_CASE_FIXTURE(FordGame, "where both sides learn, a ban costs what it does under best play") {
  const nlohmann::json options = json("solve ford.json --method learn --effort 0.05 --trials 4000").at("options");
  for (const char* option : {"wait", "flank"}) check_covers(row_with(options, {{"option", option}}), "cost", 0.2);
}

TEST_CASE_FIXTURE(FordGame, "solve gives the same bytes on any threads") {
  check_threads_change_nothing("solve ford.json --trials 500");
  check_threads_change_nothing("solve ford.json --trials 500 --method learn --effort 0.01");
}

TEST_CASE_FIXTURE(FordGame, "a goal that is a ratio is made large or small as a ratio") {
  CHECK(number_at(json("solve butts.json --goal hits --trials 100"), "value") == exactly(0.6));
  CHECK(number_at(json("solve butts.json --goal hit_rate --trials 100"), "value") == exactly(0.5));
  CHECK(number_at(json("solve butts.json --goal -hit_rate --trials 100"), "value") == exactly(0.3));
  CHECK(number_at(json("solve butts.json --goal -hits --trials 100"), "value") == 0);
  check_covers(json("solve butts.json --goal hit_rate --method learn --effort 0.05 --trials 4000"), "value", 0.5);
}

TEST_CASE_FIXTURE(FordGame, "a game with secrets is solved to within its gap") {
  const nlohmann::json report = json("solve " + support_game("kuhn_poker.json") + " --goal gain --trials 2000");
  CHECK(report.at("method") == "regret_minimisation");
  CHECK(number_at(report, "gap") < 0.005);
  CHECK(std::abs(number_at(report, "value") + 1.0 / 18) <= 2 * number_at(report, "gap") + 1e-9);
}

TEST_CASE_FIXTURE(FordGame, "against a mix that evens out every option, skill gains nothing") {
  folder().write("passes.json", R"json({
    "attributes": {"sent": {"of": "side", "start": 0}, "raids": {"of": "side", "start": false},
                   "through": {"of": "game", "start": false}},
    "choices": {"pass": {"options": {"high": {"do": "sent = 5"}, "low": {"do": "sent = 2"}}, "sees": {}}},
    "turn": {"limit": 1, "phases": {"go": {"each": "side", "do": "choose pass"},
      "raid": {"each": "game", "do": "through = red.sent != blue.sent and d6 <= red.sent"}}},
    "victory": {"wins": "through == raids"},
    "sides": {"red": {"raids": true, "figures": {"R": {}}}, "blue": {"figures": {"B": {}}}}})json");
  const nlohmann::json report = json("solve passes.json --trials 1000");
  CHECK(std::abs(number_at(report, "value") - 5.0 / 21) <= 2 * number_at(report, "gap") + 1e-9);
  for (const char* side : {"red", "blue"})
    CHECK(number_at(row_with(report.at("skill"), {{"side", side}}), "over_random") == 0);
}

TEST_CASE_FIXTURE(FordGame, "a side that is sure to lose has no dead options") {
  folder().write("nim.json", R"json({
    "attributes": {"crates": {"of": "game", "start": 13}, "won": {"of": "side", "start": false}},
    "choices": {"take": {"from": 1, "to": "min(3, crates)"}},
    "turn": {"limit": 20, "phases": {"go": {"each": "side",
      "do": ["crates -= choose take", "if crates == 0 then won = true; end game"]}}},
    "victory": {"wins": "won"},
    "sides": {"red": {"figures": {"R": {}}}, "blue": {"figures": {"B": {}}}}})json");
  const nlohmann::json report = json("solve nim.json --trials 1000");
  CHECK(number_at(report, "value") == exactly(1));
  CHECK(row_with(report.at("options"), {{"side", "blue"}, {"option", "3"}}).at("verdict") == "minor");
}

TEST_CASE_FIXTURE(FordGame, "a side that can hold out for a draw makes a stand-off") {
  folder().write("hide.json", R"({"choices": {"guard": {"options": {"hide": {"do": "end game"}}}}})");
  const nlohmann::json report = json("solve ford.json --with hide.json --trials 1000");
  CHECK(number_at(report, "value") == exactly(0.5));
  CHECK(contains(report.at("findings").at(1).get<std::string>(), "A stand-off: nobody wins 100%"));
}

TEST_CASE_FIXTURE(FordGame, "solve says what it lacks") {
  check_refused("solve game.json", "no choices");
  check_refused("solve game.json", R"("choices": {)");
  check_refused("solve butts.json", "--goal hits");
  check_refused("solve butts.json --goal turns.median", "not a mean or a rate");
  check_refused("solve ford.json --for rde", "did you mean 'red'");
  check_refused("solve ford.json --ban plan.wiat", "did you mean 'wait'");
  check_refused("solve ford.json --effort 0", "from 0.01 to 1000");
  check_refused("solve ford.json --strategy ford.json", "ford.json");
  check_refused("solve ford.json --strategy a.json --json a.json", "--strategy and another output");
}

TEST_CASE_FIXTURE(FordGame, "after Ctrl-C solve gives the play so far, and its file") {
  Process solving({program_path().string(), "solve", (source_dir() / "bench/games/firefight.json").string(), "--for",
                   "red", "--method", "learn", "--effort", "1000", "--strategy", "so_far.json", "--trials", "200"},
                  folder().path());
  std::this_thread::sleep_for(std::chrono::seconds(2));
  solving.signal(SIGINT);
  const Outcome outcome = solving.wait();
  CHECK(outcome.status == 130);
  CHECK(contains(outcome.out, "INTERRUPTED"));
  CHECK(contains(outcome.out, "the play found so far"));
  CHECK(run("run '" + (source_dir() / "bench/games/firefight.json").string() + "' --with so_far.json --trials 10")
            .status == 0);
}

}  // namespace
}  // namespace sandtable::test
