// An error in play says how to see it again, and doing so shows the same error.
#include "tests/cli/jobs/coin_game.hpp"

namespace sandtable::test {
namespace {

class FaultyGame : public CoinFolder {
 public:
  // A game divides by 0 if it throws `unlucky`, which today it cannot.
  FaultyGame() {
    write("faulty.json", R"json({"attributes": {"loot": 0},
      "params": {"unlucky": {"value": 21, "plausible": [19, 22], "basis": "assumed"}},
      "turn": {"phases": {"go": {"each": "figure", "do": "loot = 60 / (d20 - unlucky)"}}},
      "measures": {"taken": {"count": "figure", "add": "loot"}}, "sides": {"us": {"figures": {"Al": {}}}}})json");
  }

  // `own` are the options that the user typed, and would type again.
  void check_advice_shows_it(const std::string& command, const std::string& own = "") const {
    const std::string said = attempt(command + " " + own).err;
    INFO(command, ": ", said);
    const std::string lead = "use 'replay' with ";
    const std::size_t at = said.find(lead);
    REQUIRE(at != std::string::npos);
    std::string options = said.substr(at + lead.size(), said.find('\n', at) - at - lead.size());
    const std::size_t close = options.find(')');
    options.replace(close, options.substr(close).starts_with("), adding") ? 9 : 1, "");
    const Outcome replayed = attempt("replay faulty.json " + options + " " + own);
    CHECK(contains(replayed.out + replayed.err, "divides by 0"));
  }
};

TEST_CASE_FIXTURE(FaultyGame, "an error under changed rules gives the options that replay it") {
  check_advice_shows_it("sensitivity faulty.json --trials 2000 --assumed --readings 8");
  check_advice_shows_it("sensitivity faulty.json --trials 200");
  check_advice_shows_it("sensitivity faulty.json --trials 200 --vary unlucky=22,20");
}

TEST_CASE_FIXTURE(FaultyGame, "an error in an exact solution names a game") {
  check_advice_shows_it("exact faulty.json", "--set unlucky=7");
}

}  // namespace
}  // namespace sandtable::test
