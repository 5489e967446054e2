// Two figures fire at once, so there are draws, and every chance can be worked out by hand.
#pragma once

#include "tests/cli/dice_game.hpp"

namespace sandtable::test {

// With aims of r and b, red wins r(1 - b) of games and blue b(1 - r): red's lead is r - b. Nothing reads `idle`.
class Duel : public DiceGame {
 public:
  Duel() {
    folder().write("duel.json", R"json({
      "title": "Duel",
      "params": {"red_aim": 30, "blue_aim": 20, "idle": 1},
      "attributes": {"hit": 0},
      "turn": {"phases": {"fire": {"each": "figure", "do":
        "if d100 <= (red_aim if side is red else blue_aim) then hit = 1"}}},
      "victory": {"wins": "any(members where it.hit == 1)", "score": "0"},
      "sides": {"red": {"figures": {"Rose": {}}}, "blue": {"figures": {"Bill": {}}}}})json");
  }

  // The report's findings, notes and warnings, each on one line.
  [[nodiscard]] std::string told(const std::string& arguments) const {
    const Outcome outcome = run(arguments + " --json -");
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    const std::size_t first = outcome.out.find("\"findings\"");
    return outcome.out.substr(first, outcome.out.find("\"columns\"") - first);
  }

  void check_told(const std::string& arguments, const std::string& words) const {
    const std::string text = told(arguments);
    CHECK_MESSAGE(contains(text, words), arguments, "\n", text);
  }
};

}  // namespace sandtable::test
