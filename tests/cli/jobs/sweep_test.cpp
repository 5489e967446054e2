#include <set>

#include "tests/cli/jobs/coin_game.hpp"

namespace sandtable::test {
namespace {

TEST_CASE_FIXTURE(CoinFolder, "each row of a grid is what run gives with those settings") {
  const Csv table =
      csv("sweep bridge_ambush --trials 60 --set boxes=8 --vary indians.count=4,6 --vary wound_place.agility=50:60:10 "
          "--vary 'Sgt. Mushe.ammo=2'");
  CHECK(Words(table.header.begin(), table.header.begin() + 6) ==
        Words{"indians.count", "wound_place.agility", "Sgt. Mushe.ammo", "win_rate.indians", "win_rate.indians.low",
              "win_rate.indians.high"});
  CHECK(column_of(table, "indians.count") == Words{"4", "4", "6", "6"});
  const Csv single =
      csv("run bridge_ambush --trials 60 --set boxes=8 --set indians.count=6 --set wound_place.agility=50 "
          "--set 'Sgt. Mushe.ammo=2'");
  for (std::size_t column = 3; column < table.header.size(); column += 3) {
    const Words& row = single.rows[single.row(table.header[column])];
    for (std::size_t part = 0; part < 3; ++part) CHECK(table.rows[2][column + part] == row[1 + part]);
  }
}

TEST_CASE_FIXTURE(CoinFolder, "a decimal range is labelled as typed, to its end") {
  const Csv table = csv("sweep bridge_ambush --trials 1 --vary Pythagoras.y=0.2:0.3:0.025");
  CHECK(column_of(table, "Pythagoras.y") == Words{"0.2", "0.225", "0.25", "0.275", "0.3"});
}

TEST_CASE_FIXTURE(CoinFolder, "the three layouts hold the same exact numbers") {
  const std::string job = "sweep coins.json --exact --vary chance=25,50 --vary tosses=1:2 --csv - --measure heads";
  CHECK(run(job) ==
        "chance,tosses,heads,heads.low,heads.high\n25,1,0.25,0.25,0.25\n25,2,0.5,0.5,0.5\n50,1,0.5,0.5,0.5\n50,2,1,1,"
        "1\n");
  CHECK(run(job + " --pivot") == "chance,tosses=1,tosses=2\n25,0.25,0.5\n50,0.5,1\n");
  const Csv tall = parse_csv(run(job + ",heads.longest --long"));
  CHECK(tall.header == Words{"chance", "tosses", "measure", "value", "low", "high"});
  CHECK(column_of(tall, "value") == Words{"0.25", "1", "0.5", "2", "0.5", "1", "1", "2"});
}

TEST_CASE_FIXTURE(CoinFolder, "points come from names in step, overlays, a sheet or Sobol's sequence") {
  const std::string job = "sweep coins.json --exact --measure heads ";
  CHECK(column_of(csv(job + "--vary chance=10,20 --vary tosses=1,3 --together chance,tosses"), "heads") ==
        Words{"0.1", "0.6"});
  CHECK(column_of(csv(job + "--vary chance"), "chance") == Words{"49", "50", "51"});

  write("bent.json", R"({"params": {"chance": 10}})");
  write("long.json", R"({"params": {"tosses": 5}})");
  const Csv overlaid = csv(job + "--overlays none,bent.json,bent.json+long.json");
  CHECK(column_of(overlaid, "overlay") == Words{"none", "bent.json", "bent.json+long.json"});
  CHECK(column_of(overlaid, "heads") == Words{"1", "0.2", "0.5"});

  write("points.csv",
        "\xEF\xBB\xBFMy points;;;\r\n\r\nLabel; Chance ;tosses;Notes\r\nlow;10,0;1;\r\nhigh;90;2;try it\r\n");
  const Csv listed = csv(job + "--points points.csv");
  CHECK(column_of(listed, "label") == Words{"low", "high"});
  CHECK(column_of(listed, "heads") == Words{"0.1", "1.8"});
  write("summed.csv", "label,chance,Remarks\nlow,10,try it\nhigh,30,\nTotal,40,\n");
  CHECK(column_of(csv(job + "--points summed.csv"), "remarks") == Words{"try it", ""});

  const Csv sampled = csv(job + "--vary chance=1:8 --vary tosses=1:8 --sobol 8");
  for (const char* name : {"chance", "tosses"}) {
    const Words values = column_of(sampled, name);
    CHECK(std::set(values.begin(), values.end()).size() == 8);
  }
}

TEST_CASE_FIXTURE(CoinFolder, "a measure that only some points have is empty at the others") {
  const Csv table =
      csv("sweep coins.json --trials 500 --set chance=100 --vary us.count=1,3 --measure "
          "heads_rate.figure.Żółć,heads_share");
  CHECK(column_of(table, "heads_rate.figure.Żółć") == Words{"", "1"});
  CHECK(column_of(table, "heads_share.6") == Words{"0", "1"});
}

TEST_CASE_FIXTURE(CoinFolder, "each point gets the games that its precision needs") {
  const Csv table = csv("sweep coins.json --vary chance=1,50 --precision heads_rate=0.01 --measure heads_rate");
  CHECK(table.number(0, "trials") == 1000);
  CHECK(table.number(1, "trials") >= 4000);
  CHECK(table.number(1, "heads_rate.high") - table.number(1, "heads_rate.low") <= 0.02);
}

TEST_CASE_FIXTURE(CoinFolder, "points whose bands cross are left out, unless that is all of them") {
  const Outcome some = attempt("sweep generals --trials 5 --vary character.rash=10:50:20 --csv -");
  CHECK(some.status == 0);
  CHECK(column_of(parse_csv(some.out), "character.rash") == Words{"10", "30"});
  CHECK(contains(some.err, "warning: left out the point character.rash=50"));
  CHECK(csv("sweep generals --trials 5 --set character.rash=40 --vary character.brave=30:50:20").rows.size() == 1);
  check_refused("sweep generals --trials 5 --vary character.rash=50,60 --csv out.csv", "no point is left");
  CHECK(files() == Words{"coins.json"});
}

TEST_CASE_FIXTURE(CoinFolder, "a sweep that cannot be played is refused before any game") {
  const std::string job = "sweep coins.json --trials 1e14 --csv - ";
  write("points.csv", "chance,tosses\n5,1\n6,many\n");
  write("typo.csv", "chanse,tosses\n5,1\n");
  check_refused(job, "nothing to sweep");
  check_refused(job + "--vary chance=10:30:0", "chance=10:30:0");
  check_refused(job + "--vary chance=1 --vary chance=2", "twice");
  check_refused(job + "--vary chance=1,2 --set chance=3", "twice");
  check_refused(job + "--vary chanse=1,2", "did you mean 'chance'");
  check_refused(job + "--vary chance=90:110", "100");
  check_refused(job + "--vary chance=1:3:0.5", "1.5");
  check_refused(job + "--vary tosses", "no plausible range");
  check_refused(job + "--vary chance=0:100 --vary tosses=1:10000", "1,000,000");
  check_refused(job + "--vary chance=1,2 --vary tosses=1:3 --together chance,tosses", "as many");
  check_refused(job + "--vary chance=1,2 --pivot", "two things");
  check_refused(job + "--vary chance=1,2 --measure haeds", "did you mean 'heads'");
  check_refused(job + "--vary chance=1,2 --resume", "output file");
  check_refused(job + "--points points.csv", "points.csv:3:3");
  check_refused(job + "--points typo.csv", "typo.csv:1:1");
}

TEST_CASE_FIXTURE(CoinFolder, "the terminal says how far the lead measure moves, for any shape of sweep") {
  for (const std::string more : {"", " --vary tosses=1:3", " --vary tosses=1:3 --vary us.count=1,2", " --sobol 101"}) {
    const std::string screen = run("sweep coins.json --trials 20 --vary chance=0:100:25" + more);
    CHECK_MESSAGE(contains(screen, "at chance=0"), screen);
    CHECK(std::ranges::count(screen, '\n') < 50);
  }
}

}  // namespace
}  // namespace sandtable::test
