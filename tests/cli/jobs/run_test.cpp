#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "tests/cli/jobs/coin_game.hpp"

namespace sandtable::test {
namespace {

TEST_CASE_FIXTURE(CoinFolder, "a prime number of games gives the same bytes on 1, 2 and 7 threads") {
  for (const std::string job : {"run bridge_ambush --trials 1009", "run coins.json --precision heads_rate=0.01",
                                "sweep bridge_ambush --vary per_round=10:30:10 --trials 211"}) {
    CAPTURE(job);
    const std::string one = run(job + " --threads 1 --csv - --json one.json");
    for (const std::string threads : {"2", "7"}) {
      CHECK(run(fmt::format("{} --threads {} --csv - --json more.json", job, threads)) == one);
      CHECK(read("more.json") == read("one.json"));
    }
    CHECK(run(job + " --seed 2 --csv -") != one);
  }
}

TEST_CASE_FIXTURE(CoinFolder, "the CSV is tidy, and its counts make its values") {
  const Csv table = csv("run bridge_ambush --trials 300");
  CHECK(table.header ==
        Words{"measure", "value", "low", "high", "family", "by", "level", "by_2", "level_2", "count", "out_of"});
  const Words& by_range = table.rows[table.row("hit_rate.range.8")];
  CHECK(Words(by_range.begin() + 4, by_range.begin() + 7) == Words{"hit_rate", "range", "8"});
  CHECK(table.number("draw_rate", "out_of") == 300);
  for (const char* name :
       {"hit_rate.figure.Pythagoras", "hit_rate.reaction", "chain_length.p99", "turns.median", "chain_shots.longest"}) {
    CHECK(table.number(name, "value") > 0);
  }
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    CAPTURE(table.text(row, "measure"));
    if (table.text(row, "low").empty()) continue;
    CHECK(table.number(row, "low") <= table.number(row, "value"));
    CHECK(table.number(row, "value") <= table.number(row, "high"));
    if (table.text(row, "count").empty()) continue;
    CHECK(table.number(row, "value") ==
          doctest::Approx(table.number(row, "count") / table.number(row, "out_of")).epsilon(1e-9));
  }
}

TEST_CASE_FIXTURE(CoinFolder, "the summary fits a screen and leads with who wins") {
  const std::string screen = run("run bridge_ambush --trials 500");
  CHECK(std::ranges::count(screen, '\n') <= 34);
  CHECK(screen.find("go to indians") < screen.find("Hit rate"));
  CHECK(screen.find("Rout rate") < screen.find("Median"));
  CHECK_FALSE(contains(screen, "\x1b"));
  CHECK(contains(run("run bridge_ambush --trials 500 --all"), "rout_rate.figure.Grit Steele"));
  CHECK(run("run coins.json --trials 10 --quiet").empty());
}

TEST_CASE_FIXTURE(CoinFolder, "the JSON says how it was made, and 0/0 is null") {
  const auto result =
      nlohmann::json::parse(run("run coins.json --trials 1k --seed 5 --set tosses=0 --threads 2 --json -"));
  CHECK(result["format"] == 1);
  CHECK(result["title"] == "Coins, with tosses=0");
  CHECK(result["seed"] == 5);
  CHECK(result["trials"] == 1000);
  CHECK(result["version"] == SANDTABLE_VERSION);
  CHECK(result["command_line"] == "sandtable run coins.json --set tosses=0 --trials 1k --seed 5");
  CHECK(result["rules_hash"] != nlohmann::json::parse(run("run coins.json --trials 1 --json -"))["rules_hash"]);
  CHECK(result["rows"][0]["measure"] == "heads_rate");
  CHECK(result["rows"][0]["value"].is_null());
}

TEST_CASE_FIXTURE(CoinFolder, "awkward names can be asked for, and come back as they were") {
  const Csv table = csv(
      R"(run coins.json --trials 9 --set us.count=3 --measure "heads_rate.figure.O'Neil, \"Red\"" --measure heads_rate.figure.Żółć,heads)");
  CHECK(column_of(table, "measure") == Words{"heads_rate.figure.O'Neil, \"Red\"", "heads_rate.figure.Żółć", "heads"});
}

TEST_CASE_FIXTURE(CoinFolder, "--precision stops soon after it is met, or warns at the cap") {
  const Csv table = csv("run coins.json --precision heads_rate=0.5%");
  CHECK(table.number("heads_rate", "high") - table.number("heads_rate", "low") <= 0.01);
  // Two fair tosses a game need (1.96 / 0.005)^2 / 8 = 19,208 games.
  const std::string games = table.text(table.row("heads"), "out_of");
  CHECK(std::stoi(games) <= 22'000);
  CHECK(table.rows == csv("run coins.json --trials " + games).rows);
  const Outcome capped = attempt("run coins.json --precision heads_rate=0.0001 --trials 2500 --quiet");
  CHECK(capped.status == 0);
  CHECK(contains(capped.err, "cap of 2,500 games"));
}

TEST_CASE_FIXTURE(CoinFolder, "a third split is joined to a second that is a number") {
  write("split.json", R"j({"measures": {"seen": {"count": "game", "by": ["a = chance, b = tosses, c = 3"]}}})j");
  const Csv table = csv("run coins.json --with split.json --trials 10");
  CHECK(table.text(table.row("seen.a.50.b.2.c.3"), "level_2") == "'2.3");
}

TEST_CASE_FIXTURE(CoinFolder, "games that meet a limit are counted in a warning") {
  write("loop.json", R"({"actions": {"dither": ["dither"]}, "turn": {"phases": {"idle": {"do": "dither"}}}})");
  const Outcome looping = attempt("run coins.json --with loop.json --trials 12 --csv -");
  CHECK(contains(looping.err, "12 of 12 games met the step limit"));
  CHECK(parse_csv(looping.out).number("limit_rate", "value") == 1);
  CHECK(
      contains(attempt("run bridge_ambush --trials 12 --set max_turns=1 --set per_round=0 --set range_penalty=99").err,
               "12 of 12 games met the turn limit"));
  write("early.json",
        R"({"victory": {"wins": "false"}, "turn": {"limit": 9, "phases": {"stop": {"do": "end game"}}}})");
  CHECK(contains(attempt("run coins.json --with early.json --trials 12").err, "or an 'end game', with no winner"));
  CHECK(contains(attempt("sweep coins.json --with loop.json --trials 5 --vary us.count=1,2").err, "10 of 10 games"));
  CHECK(attempt("run coins.json --trials 1200").err.empty());
}

TEST_CASE_FIXTURE(CoinFolder, "exact results warn of the limits too") {
  write("loop.json", R"({"actions": {"dither": ["dither"]}, "turn": {"phases": {"idle": {"do": "dither"}}}})");
  write("stalemate.json", R"({"victory": {"wins": "turn > 1"}})");
  for (const std::string command : {"exact coins.json", "sweep coins.json --exact --vary chance",
                                    "tune coins.json --exact --vary chance --target heads_rate=0.5"}) {
    INFO(command);
    CHECK(contains(attempt(command + " --with loop.json").err, "some games met the step limit"));
    CHECK(contains(attempt(command + " --with stalemate.json").err, "some games met the turn limit"));
    CHECK(attempt(command).err.empty());
  }
}

TEST_CASE_FIXTURE(CoinFolder, "bad input and bad paths are known before any game, and damage nothing") {
  write("kept.csv", "earlier");
  write("broken.json", "{\n  \"params\": {\"chance\" 5}\n}");
  write("faulty.json", R"json({"tests": {"toss": {"at_most": "chance / (d6 - 1)"}}})json");
  for (const std::string command : {"run", "sweep --vary tosses=1,2"}) {
    const std::string endless = command + " coins.json --trials 1e14 ";
    check_refused(endless + "--with broken.json --csv kept.csv", "broken.json:2:");
    check_refused(endless + "--with faulty.json --csv kept.csv", "replay");
    check_refused(endless + "--csv kept.csv --json nowhere/a.json", "no folder 'nowhere'");
    check_refused(endless + "--json ./coins.json", "input");
    check_refused(endless + "--csv twice --json ./twice", "both write");
    check_refused(endless + "--csv - --json -", "both write");
    check_refused(command + " bridge_ambush --set Pythagoras.x=12 --set Pythagoras.y=3 --csv kept.csv", "");
  }
  CHECK(read("kept.csv") == "earlier");
  CHECK(read("coins.json") == coin_game);
  CHECK(files() == Words{"broken.json", "coins.json", "faulty.json", "kept.csv"});
}

TEST_CASE_FIXTURE(CoinFolder, "a full disk or a closed pipe is a failure, and damages nothing") {
  write("kept.csv", "earlier");
  for (const std::string job : {"run bridge_ambush --trials 50", "sweep coins.json --vary chance=0:100 --trials 5"}) {
    CAPTURE(job);
    CHECK(run_shell("ulimit -f 4; sandtable " + job + " --csv kept.csv --quiet", path()).status == 1);
    CHECK(read("kept.csv") == "earlier");
    const Outcome piped = run_shell("exec 3> >(true); wait $!; sandtable " + job + " --csv - >&3", path());
    CHECK(piped.status == 1);
    CHECK(contains(piped.err, "closed the pipe"));
  }
}

TEST_CASE_FIXTURE(CoinFolder, "exact gives the names of run with no sampling error") {
  const Csv table = csv("exact coins.json --set chance=30");
  CHECK(table.header == Words{"measure", "value"});
  CHECK(column_of(table, "measure") == column_of(csv("run coins.json --trials 500"), "measure"));
  CHECK(std::abs(table.number("heads_share.1", "value") - 0.42) < 1e-12);
  CHECK(table.number("heads.median", "value") == 1);
  CHECK(nlohmann::json::parse(run("exact coins.json --json -"))["left_out"] == 0);
  check_refused("exact bridge_ambush --memory 5", "run");
}

}  // namespace
}  // namespace sandtable::test
