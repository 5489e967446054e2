// A game whose every answer can be worked out by hand, for the tests of compare, sensitivity and tune.
#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <string>
#include <vector>

#include "tests/support/csv.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::test {

// hit_rate is (skill + 2 * luck + 20 / armour) / 100 and calm_rate is the width of its band; nothing reads `idle`
// but a throw that is never counted.
constexpr const char* dice_game = R"json({
  "title": "Target practice",
  "params": {
    "skill":  {"value": 30, "basis": "stated", "plausible": [20, 40]},
    "luck":   {"value": 5, "basis": "assumed", "min": 0, "plausible": [2, 8]},
    "armour": {"value": 1, "basis": "stated"},
    "idle":   {"value": 40, "basis": "assumed"}
  },
  "tests": {
    "shot":  {"throw": "d100", "at_most": "skill + 2 * luck + 20 / armour"},
    "yawn":  {"throw": "d100", "at_most": "idle"}
  },
  "tables": {"mood": {"basis": "stated", "throw": "d100", "rows": {"calm": "1-30", "wary": "31-33", "wild": "34-100"}}},
  "turn": {"limit": 1, "phases": {"play": {"each": "figure", "do": [
    "if passes shot then announce hit",
    "if passes yawn then say Ho hum",
    "if throw on mood is calm then announce kept_calm"]}}},
  "measures": {"hit_rate": {"count": "hit", "per": "figure"}, "calm_rate": {"count": "kept_calm", "per": "figure"}},
  "headline": ["hit_rate", "calm_rate"],
  "sides": {"club": {"figures": {"Archer": {}}}},
  "rivals": ["wind.json"]
})json";

// In a folder with game.json, and wind.json, which takes 15 off the chance to hit.
class DiceGame {
 public:
  DiceGame() {
    folder_.write("game.json", dice_game);
    folder_.write("wind.json", R"({"tests": {"shot": {"modifiers": {"wind": {"add": -15}}}}})");
  }

  [[nodiscard]] const Scratch& folder() const { return folder_; }

  [[nodiscard]] Outcome run(const std::string& arguments) const {
    return run_shell("sandtable " + arguments, folder_.path());
  }

  [[nodiscard]] Csv csv(const std::string& arguments) const {
    const Outcome outcome = run(arguments + " --csv -");
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    return parse_csv(outcome.out);
  }

  void check_refused(const std::string& arguments, const std::string& words) const {
    const Outcome outcome = run(arguments);
    CHECK_MESSAGE(outcome.status == 2, arguments);
    CHECK_MESSAGE(contains(outcome.err, words), arguments, "\n", outcome.err);
  }

  void check_threads_change_nothing(const std::string& arguments) const {
    const Outcome one = run(arguments + " --json - --threads 1");
    CHECK(one.status == 0);
    for (const char* threads : {"2", "7"}) CHECK(run(arguments + " --json - --threads " + threads).out == one.out);
  }

 private:
  Scratch folder_;
};

// Within two half-widths, which is about four standard errors.
inline void check_near(const Csv& csv, std::size_t row, const std::string& column, double truth) {
  INFO(csv.rows.at(row).front());
  CHECK(std::abs(csv.number(row, column) - truth) <= csv.number(row, "high") - csv.number(row, "low"));
}

}  // namespace sandtable::test
