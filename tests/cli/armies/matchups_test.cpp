#include <fmt/format.h>

#include <cmath>

#include "tests/cli/armies/levies.hpp"

namespace sandtable::test {
namespace {

using doctest::Approx;

constexpr const char* both_hands = "matchups hands.json --vary red.hand --vary blue.hand";

// Of a d6 with so much added, against a d6.
double score_with_lead(int lead, int faces = 6) {
  double score = 0;
  for (int ours = 1; ours <= faces; ++ours) {
    for (int theirs = 1; theirs <= faces; ++theirs)
      score += (ours + lead > theirs ? 0.5 : 0) + (ours + lead >= theirs ? 0.5 : 0);
  }
  return score / (faces * faces);
}

TEST_CASE_FIXTURE(LeviesFolder, "a ring of three is reported as a ring, with its mix and the option that is useless") {
  for (const char* effort : {" --exact", " --trials 4000"}) {
    const auto report = json(std::string(both_hands) + effort);
    check_finds(report, {"A ring: rock beats scissors, which beats paper, which beats rock",
                         "Never worth taking: fumble.", "No option is best for red", "No option is best for blue"});
    CHECK(report["rows"][0]["row_mix"].get<double>() == Approx(1.0 / 3).epsilon(0.05));
    CHECK(report["rows"][15]["row_mix"] == 0);
    CHECK(report["rows"][1]["verdict"] == "column");
  }
  const auto exact = json(std::string(both_hands) + " --exact");
  CHECK(exact["rows"][2]["score"].get<double>() == Approx(score_with_lead(2)));
  check_finds(exact, {"the seat is worth nothing", "at least 50.0%"});
}

TEST_CASE_FIXTURE(LeviesFolder, "a score is that of the rows' side, and the seat is told apart from the options") {
  const auto report =
      json("matchups hands.json --vary blue.hand --vary red.hand --exact --set home_ground=1 --set edge=0");
  CHECK(report["row_side"] == "blue");
  CHECK(report["seat_score"].get<double>() == Approx(score_with_lead(-1)));
  check_finds(report, {"The better seat is red's", "No options beat each other in a ring", "Other mixes do as well"});
}

TEST_CASE_FIXTURE(LeviesFolder, "options that are all alike get a verdict on hardly any seed") {
  int false_claims = 0;
  for (int seed = 1; seed <= 30; ++seed) {
    const std::string report = run(fmt::format("{} --set edge=0 --trials 200 --seed {} --json -", both_hands, seed));
    bool claims = false;
    for (const char* claim :
         {"Best for", "Never worth", "A ring", "better seat", "No option is", R"(": "row")", R"(": "column")"})
      claims = claims ||
               contains(report.substr(0, report.find(R"("columns")")) + report.substr(report.find(R"("rows")")), claim);
    false_claims += claims ? 1 : 0;
    CHECK(contains(report, "Unsure"));
  }
  CHECK(false_claims <= 4);  // at 5% a seed, more has a chance under 2%
}

TEST_CASE_FIXTURE(LeviesFolder, "armies meet in both seats, and the last unit comes with the chance that is paid for") {
  // 120 points buy six pikes, or two horse and 0.4 of a third.
  const std::string job = "matchups levies.json --among kind --budget 120 --set home_ground=2";
  const auto from_both_seats = [](int lead) {
    return (score_with_lead(lead + 2, 12) + score_with_lead(lead - 2, 12)) / 2;
  };
  const double truth = 0.6 * from_both_seats(12 - 10) + 0.4 * from_both_seats(12 - 15);
  const Csv exact = csv(job + " --exact");
  CHECK(Words(exact.header.begin(), exact.header.begin() + 5) == Words{"row", "column", "score", "low", "high"});
  CHECK(exact.text(2, "column") == "horse");
  CHECK(exact.number(2, "score") == Approx(truth));
  CHECK(exact.number(6, "score") == Approx(1 - truth));
  const Csv sampled = csv(job + " --trials 20000");
  CHECK(std::abs(sampled.number(2, "score") - truth) < 4 * 0.5 / std::sqrt(40'000));
  CHECK(sampled.number(2, "games") == 40'000);
  check_finds(json("matchups levies.json --set unit.horse.points=25 --exact"),
              {"Best: horse, which beats every other", "Never worth taking: pikes and bows.", "always picks horse"});
}

TEST_CASE_FIXTURE(LeviesFolder, "the terminal shows every column of a list of long names") {
  std::string sheet = "Army,Pikes\n";
  for (int pikes = 1; pikes <= 7; ++pikes) sheet += fmt::format("Regiment{0},{0}\n", pikes);
  write("lists.csv", sheet);
  const std::string summary = run("matchups levies.json --armies lists.csv --trials 10");
  CHECK(contains(summary, "(1) Regiment1, (2) Regiment2"));
  CHECK_FALSE(contains(summary, " of 7 x 7"));
}

TEST_CASE_FIXTURE(LeviesFolder, "the options may be overlays, or armies in a sheet") {
  for (const char* side : {"red", "blue"}) {
    for (const char* hand : {"rock", "paper"})
      write(fmt::format("{}_{}.json", side, hand),
            fmt::format(R"({{"sides": {{"{}": {{"hand": "{}"}}}}}})", side, hand));
  }
  const auto overlays = json(
      "matchups hands.json --overlays blue_rock.json,blue_paper.json --overlays red_paper.json,red_rock.json --exact");
  check_finds(overlays, {"Best for blue, whatever red picks: blue_paper", "the seat is worth nothing"});

  write("lists.csv", "Army;Horse;Pikes;Notes\nRiders;2;;fast\nMixed;1;2;\n");
  const Csv armies = csv("matchups levies.json --armies lists.csv --exact");
  CHECK(armies.text(1, "column") == "Mixed");
  CHECK(armies.number(1, "score") == Approx(score_with_lead(1, 12)));
  const std::string table = run("matchups levies.json --armies lists.csv --exact --csv -");
  for (const char* sheet : {"Army,Horse,Pikes\nRiders,2,0\nMixed,1,2\nTotal,3,2\n",
                            "Pikes,Horse,Notes,Army\n0,2,fast,Riders\n2,1,,Mixed\n"}) {
    write("lists.csv", sheet);
    CHECK(run("matchups levies.json --armies lists.csv --exact --csv -") == table);
  }
  write("lists.csv", "Horse,Piks\n2,0\n1,2\n");
  check_refused("matchups levies.json --armies lists.csv", "write the headings Army,");
  write("lists.csv", "Army,Hors\nRiders,2\nMore,3\n");
  check_refused("matchups levies.json --armies lists.csv", "did you mean 'horse'");
}

TEST_CASE_FIXTURE(LeviesFolder, "match-ups give the same bytes on any threads, in shards, and when resumed") {
  const std::string job = "matchups levies.json --budget 130 --trials 101";
  const std::string whole = run(job + " --threads 1 --json -");
  CHECK((run(job + " --threads 3 --json -") == whole));
  for (int shard = 1; shard <= 4; ++shard) run(fmt::format("{} --shard {}/4 --out {}.shard", job, shard, shard));
  CHECK((run("merge 3.shard 1.shard 4.shard 2.shard --json -") == whole));

  // The journal outlasts a failure to write the results, and then loses its last cells.
  REQUIRE(attempt(job + " --json out.json --csv - >/dev/full").status == 1);
  run_shell("head -n 6 out.json.resume > cut && mv cut out.json.resume && rm -f out.json", path());
  check_refused("matchups levies.json --budget 140 --trials 101 --json out.json --resume", "points differ");
  CHECK(contains(attempt(job + " --json out.json --resume").err, "Resuming: 4 of 9 match-ups"));
  CHECK((read("out.json") == whole));
}

TEST_CASE_FIXTURE(LeviesFolder, "a match-up that cannot be played says what to write") {
  check_refused("matchups hands.json --vary red.hand", "two lists of options");
  check_refused("matchups hands.json --vary red.hand --vary red.might=0,1", "use 'sweep'");
  check_refused("matchups hands.json --vary red.hand=rock,rock --vary blue.hand", "twice");
  check_refused(std::string(both_hands) + " --set red.hand=rock", "twice");
  check_refused("matchups coins.json --vary chance=1,2 --vary tosses=1,2", "between two sides");
  check_refused("matchups levies.json --set unit.bows.points=0", "--only");
}

}  // namespace
}  // namespace sandtable::test
