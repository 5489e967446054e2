#include "tests/cli/jobs/coin_game.hpp"

namespace sandtable::test {
namespace {

TEST_CASE_FIXTURE(CoinFolder, "every command whose games can fall between two columns says so") {
  write("gap.json", R"({"params": {"odds": 3}, "attributes": {"steps": 0},
    "tables": {"crt": {"throw": "d6", "by": "odds", "columns": ["1", "2", "3", "6"],
                       "rows": {"1-3": [0, 0, 1, 3], "4-6": [0, 1, 1, 3]}}},
    "turn": {"phases": {"fight": {"each": "figure", "do": "steps = throw on crt"}}},
    "measures": {"outcome": {"count": "figure", "add": "steps"}}, "sides": {"us": {"figures": {"Corps": {}}}}})");
  write("down.json", R"({"tables": {"crt": {"round": "down"}}})");
  const auto warns = [&](const std::string& command) {
    const Outcome outcome = attempt(command);
    REQUIRE_MESSAGE(outcome.status == 0, command, ": ", outcome.err);
    return contains(outcome.out + outcome.err, "no column is headed 4 to 5");
  };
  for (const char* command :
       {"check gap.json", "run gap.json --set odds=4 --trials 9", "exact gap.json --set odds=5",
        "replay gap.json --set odds=4", "compare gap.json --set odds=4 --trials 9", "odds gap.json crt --vary odds=1:6",
        "sweep gap.json --vary odds=1,2,3,6,7,4,8 --trials 9", "sensitivity gap.json --trials 9",
        "tune gap.json --exact --vary odds=1:6 --target outcome=3"}) {
    CHECK_MESSAGE(warns(command), command);
  }
  CHECK_FALSE(warns("run gap.json --trials 9"));
  CHECK_FALSE(warns("sweep gap.json --vary odds=1,2,3,6 --trials 9"));
  CHECK(attempt("check gap.json --strict").status == 2);
  CHECK(attempt("check gap.json --strict --with down.json").status == 0);
  CHECK(column_of(csv("sweep gap.json --with down.json --exact --measure outcome --vary odds=3:6"), "outcome") ==
        Words{"1", "1", "1", "3"});
}

}  // namespace
}  // namespace sandtable::test
