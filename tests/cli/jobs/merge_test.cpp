#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/cli/jobs/coin_game.hpp"
#include "tests/support/paths.hpp"

namespace sandtable::test {
namespace {

std::string frozen(const std::string& name) { return (source_dir() / "tests" / "frozen" / "results" / name).string(); }

TEST_CASE("merged shards are the bytes of one job, in every format") {
  const Words formats {
    "csv", "json",
#if SANDTABLE_HTML
        "html",
#endif
#if SANDTABLE_XLSX
        "xlsx"
#endif
  };
  const auto outputs = [&](const std::string& stem) {
    std::string options;
    for (const std::string& format : formats)
      options.append(" --").append(format).append(" " + stem + ".").append(format);
    return options;
  };
  for (const std::string job :
       {"run bridge_ambush --trials 101", "run coins.json --trials 2 --all",
        "sweep coins.json --vary us.count=1,3 --trials 101 --measure 'heads_rate.*,heads.p95' --long",
        "sweep generals --vary character.rash=10,50 --vary ride=8,9 --trials 7",
        "sweep coins.json --vary chance=1,2 --vary tosses=1,2 --exact --measure heads --pivot",
        "sweep coins.json --vary chance=1,50 --precision heads_rate=0.02"}) {
    CAPTURE(job);
    const CoinFolder folder;
    const Outcome whole = folder.attempt(job + outputs("whole"));
    for (const int shard : {1, 2, 3}) folder.run(fmt::format("{0} --shard {1}/3 --out {1}", job, shard));
    std::filesystem::remove(folder.file("coins.json"));
    const Outcome merged = folder.attempt("merge 3 1 2" + outputs("merged"));
    CHECK(merged.out == whole.out);
    CHECK(merged.err == whole.err);
    for (const std::string& format : formats) {
      CHECK_MESSAGE((folder.read("merged." + format) == folder.read("whole." + format)), format);
    }
  }
}

TEST_CASE_FIXTURE(CoinFolder, "missing, doubled, cut-off and foreign shards are refused by name") {
  const std::string job = "run coins.json --trials 30 ";
  run(job + "--shard 1/3 --out a");
  run(job + "--shard 2/3 --out b");
  run(job + "--shard 3/3 --out c");
  run(job + "--shard 3/3 --out reseeded --seed 2");
  run(job + "--shard 3/3 --out altered --set chance=9");
  run(job + "--shard 3/4");
  write("copy", read("b"));
  write("cut", read("c").substr(0, read("c").size() - 30));
  write("newer", R"({"format":2)" + read("c").substr(read("c").find(',')));
  write("out.csv", "earlier");
  const std::string merge = "merge --csv out.csv ";
  check_refused(merge + "a c", "shard 2/3 is missing");
  check_refused(merge + "a b copy c", "shard 2/3 is given twice, as 'b' and 'copy'");
  check_refused(merge + "a b cut", "'cut' is cut off");
  check_refused(merge + "reseeded a b", "'reseeded' is not of the same job as 'a': its --seed is 2, not 1");
  check_refused(merge + "a b altered", "'altered' is not of the same job as 'a': its rules differ");
  check_refused(merge + "a b coins.3-of-4.shard", "one of 4 shards");
  check_refused(merge + "a b newer", "'newer' is of format 2");
  check_refused(merge + "a b c coins.json", "'coins.json' is not a shard");
  check_refused(merge + "a b nothing", "'nothing' is not there");
  check_refused("merge a b c --csv b", "input");
  CHECK(read("out.csv") == "earlier");
}

TEST_CASE_FIXTURE(CoinFolder, "shards of format 1 still merge into results of format 1") {
  for (const std::string job : {"run", "sweep"}) {
    run("merge '" + frozen(job + ".1-of-2.shard") + "' '" + frozen(job + ".2-of-2.shard") +
        "' --csv now.csv --json now.json");
    const Csv then = parse_csv(read_file(frozen(job + ".csv")));
    Csv now = parse_csv(read("now.csv"));
    // A run's further statistics follow the rows that it had.
    REQUIRE(now.rows.size() >= then.rows.size());
    if (job == "run") now.rows.resize(then.rows.size());
    for (const std::string& column : then.header) CHECK(column_of(now, column) == column_of(then, column));

    // Keys may be added, and sentences reworded.
    auto promised = nlohmann::json::parse(read_file(frozen(job + ".json")));
    auto written = nlohmann::json::parse(read("now.json"));
    promised["findings"] = written["findings"] = nullptr;
    for (const auto& change : nlohmann::json::diff(promised, written))
      CHECK_MESSAGE(change["op"] == "add", change.dump());
  }
}

}  // namespace
}  // namespace sandtable::test
