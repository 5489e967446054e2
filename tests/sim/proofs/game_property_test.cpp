// Random small games come to the same whether they are sampled, solved or narrated.
#include <cmath>

#include "sim/trace.hpp"
#include "tests/sim/small_game.hpp"
#include "tests/support/property.hpp"

namespace sandtable::test {
namespace {

constexpr const char* shared_rules = R"j(
  "tests": {"nerve": {"throw": "d4", "at_most": "hp", "modifiers": {"wary": {"if": "shaken", "add": -1}}},
            "duel(foe)": {"throw": "d3 + hp", "at_least": "d2 + foe.hp"}},
  "tables": {
    "order": {"throw": "d6", "by": "mood", "columns": ["calm", "shaken"], "rows": {"halt": ["1-2", "1-5"], "go": ["3-6", "6"]}},
    "fire(guns)": {"throw": "2d3", "by": "guns", "columns": ["0-1", "2+"], "rows": {"2-4": [0, 1], "5-6": [1, "d2"]}},
    "rally": {"throw": "d6", "rows": {"holds": {"up_to": "hp", "do": "mood = calm"}, "wavers": {"up_to": "4"}, "runs": {"do": "announce link"}}},
    "fate": {"throw": "d4", "rows": {"lucky": {"if": "roll == hp", "gives": 2}, "plain": {"up_to": "3", "gives": "roll % 2"}, "doomed": {"gives": 0}}},
    "weight": {"on": "mood", "rows": {"calm": {"gives": 2}, "shaken": {"gives": 1}}}},
  "episodes": {"chain": {"needs": "link", "labels": {"ending": {"last": {"linked": "link", "broke": "nerve.failed"}}}}},
  "victory": {"loses": "total(members, it.hp) == 0", "wins": "points >= 2", "score": "points"})j";

constexpr const char* shared_measures = R"(
  "links": {"count": "link", "per": "chain", "distribution": true, "by": ["ending"]},
  "nerve_rate": {"count": "nerve.passed", "per": "nerve", "by": ["side", "mood, hp"]},
  "health": {"count": "figure", "add": "hp - 1", "per": "figure", "by": ["figure"]})";

std::string any_of(const std::vector<std::string>& choices) {
  return choices.at(any_from(0, static_cast<int>(choices.size()) - 1));
}

std::string any_amount() {
  return any_of({"1", "hp", "d2", "(hp)d6 count 5+", "2d3 keep lowest", "throw on fire(hp)", "throw on fate",
                 "look up weight", "count(calm enemies)", "count(everyone where d2 == 1)", "foe.hp"});
}

std::string any_condition() {
  const std::string amount = any_amount();
  return any_of({"passes nerve", "foe fails nerve", "passes duel(foe)", "throw on order is go", "calm", "d3 <= hp",
                 "shaken or d2 == 1", "(" + amount + ") > 1"});
}

std::string any_line() {
  const std::string amount = "(" + any_amount() + ")";
  return any_of({"hp = max(0, hp - " + amount + ")", "foe.hp = max(0, foe.hp - " + amount + ")", "out = " + amount,
                 "points = min(2, points + " + amount + ")", "mood = shaken", "throw on rally", "announce link",
                 "foe = random(enemies)", "foe = lowest(enemies, it.hp)", "foe.pass_on(2)"});
}

std::string any_steps(int depth) {
  std::string steps;
  for (int count = any_from(1, 2); count > 0; --count) {
    if (!steps.empty()) steps += ", ";
    const int form = any_from(0, depth == 0 ? 2 : 4);
    if (form == 0) {
      steps += '"' + any_line() + '"';
    } else if (form < 3) {
      steps += "\"if " + any_condition();
      steps += " then " + any_line();
      steps += any_of({"", "; stop", "; end game", " else mood = calm"}) + '"';
    } else {
      steps += any_of({R"({"episode": "chain")", R"({"repeat": "d2")", R"({"for_each": "friends", "order": "random")",
                       R"({"for_each": "calm enemies", "order": "highest d2")", R"({"while": "d20 == 1")"});
      steps += R"(, "do": [)" + any_steps(depth - 1) + "]}";
    }
  }
  return steps;
}

SmallGame any_game() {
  SmallGame game{
      .attributes = R"("hp": 2, "mood": {"one_of": ["calm", "shaken"]}, "points": {"start": 0, "of": "side"})",
      .rules = shared_rules,
      .measures = shared_measures};
  game.steps = R"j("let foe = first(enemies)", "if hp > 9 then announce link", )j" + any_steps(2);
  game.rules += R"j(, "actions": {"pass_on(left)": {"episode": "chain", "do": [
      "announce link", "if left > 0 and fails nerve then first(enemies).pass_on(left - 1)"]}})j";
  game.rules +=
      any_of({"", R"(, "triggers": {"panic": {"on": "nerve.failed", "who": "calm friends", "do": "mood = shaken"}})",
              R"(, "triggers": {"mend": {"on": "chain", "if": "hp < 2 and d2 == 1", "do": "hp += 1"}})"});
  game.turn = any_of({R"("limit": 1)", R"("limit": 2)"});
  game.sides = any_of({R"("red": {"figures": {"Ann": {}}})", R"("red": {"figures": {"Ann": {}, "Al": {"hp": 1}}})"}) +
               R"(, "blue": {"figures": {"Bea": {"mood": "shaken"}}})";
  return game;
}

void sampling_agrees_with_solving() {
  constexpr double games = 1500;
  const SmallGame game = any_game();
  RC_LOG() << game.text();
  const rules::Program program = game.program();
  sim::ExactResult exact;
  try {
    exact = sim::solve_exactly(program, {.memory_limit = 150'000, .negligible = 1e-7});
  } catch (const sim::TooManyStates&) {
    RC_DISCARD("too large to solve quickly");
  }
  const sim::Tally tally = played(program, static_cast<std::uint64_t>(games));
  for (const auto& [row, moments] : tally.rows) exact.rows.try_emplace(row, 0);
  for (const auto& [row, expected] : exact.rows) {
    const double mean = static_cast<double>(tally.sums(row).sum) / games;
    const double variance = static_cast<double>(tally.sums(row).squares) / games - mean * mean;
    // Five standard errors, and a few counts more for what is too rare to show its variance.
    RC_ASSERT(std::abs(mean - expected) <= 5 * std::sqrt(std::max(variance, 0.0) / games) + 12 / games);
  }
}

void narration_changes_nothing() {
  constexpr std::uint64_t games = 10;
  const SmallGame game = any_game();
  RC_LOG() << game.text();
  const rules::Program narrated = game.program({.narrate = true});
  sim::Tally told;
  for (std::uint64_t number = 1; number <= games; ++number) told.merge(sim::trace(narrated, 1, number).tally);
  const bool same = told == played(game.program(), games);
  RC_ASSERT(same);
}

TEST_CASE("sampling a random game agrees with solving it") { check_property(2, 60, sampling_agrees_with_solving); }
TEST_CASE("a narrated game counts what the plain one does") { check_property(3, 100, narration_changes_nothing); }

}  // namespace
}  // namespace sandtable::test
