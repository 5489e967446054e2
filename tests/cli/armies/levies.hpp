// Tiny games whose match-ups and fair prices are known.
#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

#include "tests/cli/jobs/coin_game.hpp"

namespace sandtable::test {

// The side with more power, after some luck, wins. So a fair price is in proportion to power: 20, 20 and 50.
inline constexpr std::string_view levies_game = R"json({
  "title": "Levies",
  "params": {"home_ground": 0, "hunting": 0, "teamwork": 0, "luck": 12},
  "profiles": {"unit": {"rows": {
    "pikes": {"power": 2, "prey": "horse", "points": 20},
    "bows":  {"power": 2, "prey": "pikes", "points": 20},
    "horse": {"power": 5, "prey": "bows",  "points": "10 * power"}}}},
  "attributes": {"kind": {"one_of": "unit"}, "might": {"start": 0, "of": "side"}},
  "turn": {"limit": 1, "phases": {
    "muster": {"each": "figure", "do": "might += kind.power + hunting * count(enemies where it.kind == kind.prey)"},
    "clash":  {"each": "side", "do": "might += d(luck) + teamwork * count(pikes members) * count(horse members)"}}},
  "victory": {"score": "might"},
  "sides": {"red": {"might": "home_ground", "army": {"kind": {"horse": 2}}}, "blue": {"army": {"kind": {"pikes": 5}}}}
})json";

// Each side throws a d6 and adds `edge` if its hand beats the other's. A fumble loses to all three.
inline constexpr std::string_view hands_game = R"json({
  "title": "Hands",
  "params": {"edge": 2, "home_ground": 0},
  "attributes": {"hand": {"one_of": ["rock", "paper", "scissors", "fumble"]}, "might": {"start": 0, "of": "side"}},
  "values": {"beats(foe)": "(rock and foe is scissors) or (paper and foe is rock) or (scissors and foe is paper) or (foe is fumble and not fumble)"},
  "turn": {"limit": 1, "phases": {"show": {"each": "figure", "do": "might += d6 + (edge if beats(first(enemies)) else 0)"}}},
  "victory": {"score": "might"},
  "sides": {"red": {"might": "home_ground", "figures": {"Ann": {}}}, "blue": {"figures": {"Bob": {}}}}
})json";

class LeviesFolder : public CoinFolder {
 public:
  LeviesFolder() {
    write("levies.json", levies_game);
    write("hands.json", hands_game);
  }

  [[nodiscard]] nlohmann::json json(const std::string& arguments) const {
    return nlohmann::json::parse(run(arguments + " --json -"));
  }
};

inline void check_finds(const nlohmann::json& report, const Words& phrases) {
  const std::string findings = report["findings"].dump();
  for (const std::string& phrase : phrases) CHECK_MESSAGE(contains(findings, phrase), phrase, " is not in ", findings);
}

}  // namespace sandtable::test
