// Games with choices whose every answer can be worked out by hand, for the tests of solve and --best-play.
#pragma once

#include <doctest/doctest.h>

#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "tests/cli/dice_game.hpp"

namespace sandtable::test {

// Red's chance in ten is 4 if it rushes, `edge` if it waits and 1 if it sleeps. Blue sees that, and by going to the
// flank takes 2 off a chance above 5, or adds 1 to any other. So the scripts give 0.4, red alone can get 0.8, and both
// together come to 0.6.
constexpr const char* ford_game = R"json({
  "title": "The ford",
  "params": {"edge": 8},
  "attributes": {"chance": {"of": "game", "start": 0}, "across": {"of": "side", "start": 0}},
  "choices": {
    "plan":  {"options": {"rush": {"do": "chance = 4"}, "wait": {"do": "chance = edge"}, "sleep": {"do": "chance = 1"}},
              "script": "rush"},
    "guard": {"options": {"front": {}, "flank": {"do": "chance += -2 if chance > 5 else 1"}}, "script": "front"}},
  "actions": {"attack": "choose plan", "defend": "choose guard"},
  "turn": {"limit": 1, "phases": {"play": {"each": "game", "do": [
    "red.attack", "blue.defend", "if d10 <= chance then red.across = 1 else blue.across = 1"]}}},
  "victory": {"score": "across"},
  "sides": {"red": {"figures": {"Red": {}}}, "blue": {"figures": {"Blue": {}}}}
})json";

// One side and no victory. Two snap shots hit more often in all, one aimed shot has the better rate, and holding fire
// has no rate at all.
constexpr const char* butts_game = R"json({
  "title": "The butts",
  "choices": {"aim": {"options": {"snap": {"do": ["shoot(3)", "shoot(3)"]}, "aimed": {"do": "shoot(5)"}, "hold": {}}}},
  "actions": {"shoot(need)": ["announce shot", "if d10 <= need then announce hit"]},
  "turn": {"limit": 1, "phases": {"play": {"each": "figure", "do": "choose aim"}}},
  "measures": {"hits": {"count": "hit"}, "hit_rate": {"count": "hit", "per": "shot"}},
  "sides": {"club": {"figures": {"Archer": {}}}}
})json";

class FordGame : public DiceGame {
 public:
  FordGame() {
    folder().write("ford.json", ford_game);
    folder().write("butts.json", butts_game);
  }

  [[nodiscard]] nlohmann::json json(const std::string& arguments) const {
    const Outcome outcome = run(arguments + " --json -");
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    return nlohmann::json::parse(outcome.out);
  }
};

// The first row of one of the JSON's tables that has those texts.
inline nlohmann::json row_with(const nlohmann::json& table, const std::map<std::string, std::string>& texts) {
  for (const nlohmann::json& row : table) {
    bool fits = true;
    for (const auto& [key, text] : texts) fits = fits && row.at(key) == text;
    if (fits) return row;
  }
  FAIL("no such row in ", table.dump());
  return {};
}

inline doctest::Approx exactly(double value) { return doctest::Approx(value).epsilon(1e-7); }

}  // namespace sandtable::test
