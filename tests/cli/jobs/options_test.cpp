#include <sstream>

#include "cli/command.hpp"
#include "cli/count.hpp"
#include "cli/help.hpp"
#include "rules/text/diagnostic.hpp"
#include "rules/text/unicode.hpp"
#include "tests/cli/jobs/coin_game.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("counts are read as people type them") {
  for (const char* million :
       {"1000000", "1e6", "1E+6", "1,000,000", "1_000_000", "1 000 000", "1M", "1m", "1000k", "0.001G"}) {
    CHECK_MESSAGE(cli::parse_count(million, "--trials", 1, UINT64_MAX) == 1'000'000, million);
  }
  CHECK(cli::parse_count("2.5k", "--trials", 1, UINT64_MAX) == 2500);
  CHECK(cli::parse_count("18446744073709551615", "--seed", 0, UINT64_MAX) == UINT64_MAX);
  for (const std::string bad : {"", "0", "-1", "1.5", "1,5", "10,00", "100.000", "1e-3", "nan", "inf", "1e999", "0x10",
                                "1MM", "e6", "k", "18446744073709551616"}) {
    CAPTURE(bad);
    CHECK_THROWS_WITH_AS(cli::parse_count(bad, "--trials", 1, UINT64_MAX), doctest::Contains("--trials"),
                         rules::BadInput);
  }
}

TEST_CASE("all help fits 80 columns and has examples") {
  std::vector<std::string> pages{cli::general_help()};
  for (const cli::Command& command : cli::all_commands()) {
    CHECK(contains(pages.front(), "  " + command.name + " "));
    CHECK_FALSE(command.examples.empty());
    pages.push_back(cli::command_help(command));
  }
  for (const std::string& page : pages) {
    std::istringstream lines(page);
    for (std::string line; std::getline(lines, line);) CHECK_MESSAGE(rules::display_width(line) <= 80, line);
  }
}

TEST_CASE_FIXTURE(CoinFolder, "help and version go to standard output") {
  CHECK(run("--version") == "sandtable " SANDTABLE_VERSION "\n");
  CHECK(run("--help") == cli::general_help());
  CHECK(run("help run") == run("run coins.json -h"));
  check_refused("", "Usage:");
}

TEST_CASE_FIXTURE(CoinFolder, "a mistyped command line gets its cause and the likely fix") {
  check_refused("swep coins.json", "did you mean 'sweep'");
  check_refused("coins.json", "sandtable run coins.json");
  check_refused("run", "needs SCENARIO");
  check_refused("run coins.json --trails 5", "did you mean '--trials'");
  check_refused("run coins.json --tri 5", "did you mean '--trials'");
  check_refused("run coins.json -trials 5", "did you mean '--trials'");
  check_refused("run coins.json —trials 5", "two hyphens");
  check_refused("run coins.json --vary chance=1,2", "it belongs to sweep");
  check_refused("run coins.json --trials", "--trials needs a value");
  check_refused("run coins.json --csv --quiet", "--csv needs a value");
  check_refused("run coins.json --quiet=yes", "--quiet takes no value");
  check_refused("run coins.json --seed 1 --seed 2", "--seed is given twice");
  check_refused("run coins.json --trials -1", "at least 1");
  check_refused("run coins.json --threads 0", "at least 1");
  check_refused("run coins.json --threads 1e6", "at most 1,024");
  check_refused("run coins.json cover.json", "--with");
  check_refused("run coins.json --set chance=1 tosses=3", "unexpected 'tosses=3'");
  check_refused("run coins.json --set chanse=1", "did you mean 'chance'");
  check_refused("run coins.json --measure head_rate", "did you mean 'heads_rate'");
  check_refused("run coins.json --measure heads_rate.Ann", "did you mean 'heads_rate.figure.Ann'");
  check_refused("run coins.json --precision heads_rate=0", "above 0");
  check_refused("run coins.json --shard 0/2", "I from 1 to N");
  check_refused("run coins.json --shard 1/2 --csv a.csv", "--out");
  CHECK(files() == Words{"coins.json"});
}

TEST_CASE_FIXTURE(CoinFolder, "an output named for another format is refused, with the option that writes that") {
  check_refused("run coins.json --trials 1e12 --csv out.xlsx", "use --xlsx for that format, or end the name in .csv");
  check_refused("sweep coins.json --vary chance=1,2 --xlsx OUT.CSV", "use --csv");
  check_refused("exact coins.json --json out.htm", "use --html");
  check_refused("replay coins.json --csv out.xlsx", "replay writes no xlsx");
  check_refused("run coins.json --shard 1/2 --out out.csv", "end the name in .shard");
  check_refused("tune coins.json --vary chance --target heads_rate=0.5 --overlay out.csv", "end the name in .json");
  CHECK(files() == Words{"coins.json"});
  CHECK(run("run coins.json --trials 9 --quiet --csv out.txt --json out.csv.JSON").empty());
  CHECK(files() == Words{"coins.json", "out.csv.JSON", "out.txt"});
}

}  // namespace
}  // namespace sandtable::test
