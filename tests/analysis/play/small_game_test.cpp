#include "analysis/play/small_game.hpp"

#include <doctest/doctest.h>

#include <atomic>
#include <cmath>
#include <string>

#include "rules/compile/code.hpp"
#include "rules/strategy/strategy.hpp"
#include "sim/exact.hpp"
#include "tests/rules/book/books.hpp"

namespace sandtable::analysis {
namespace {

rules::Rulebook known_game(const std::string& name) {
  return rules::load_rulebook({.scenario = (test::source_dir() / "tests/support/games" / (name + ".json")).string()});
}

// `rules` is JSON without its outer brackets.
rules::Rulebook game_for(int sides, const std::string& rules) {
  std::string all = R"("red": {"figures": {"Ann": {}}})";
  if (sides > 1) all += R"(, "blue": {"figures": {"Bob": {}}})";
  if (sides > 2) all += R"(, "green": {"figures": {"Cid": {}}})";
  return test::book_from("{" + rules + R"(, "sides": {)" + all + "}}");
}

// Its measure keeps a running total and reads the turn.
rules::Rulebook pig_to(int goal, int limit, const std::string& sees = "") {
  return game_for(2, R"("params": {"goal": )" + std::to_string(goal) + R"~(},
    "attributes": {"score": {"of": "side", "start": 0}, "pot": {"of": "game", "start": 0}},
    "choices": {"go": {"options": {"roll": {}, "hold": {}}, )~" +
                         sees + R"~( "script": "hold if pot >= 8 else roll"}},
    "actions": {"play": [
      {"while": "score + pot < goal and (choose go) is roll",
       "do": ["let die = d6", "announce thrown", "if die == 1 then pot = 0; stop", "pot += die"]},
      "score += pot; pot = 0", "if score >= goal then end game"]},
    "measures": {"throws": {"count": "thrown", "distribution": true, "by": ["turn"]}},
    "victory": {"wins": "score >= goal"},
    "turn": {"phases": {"play": {"each": "side", "do": "play"}}, "limit": )~" +
                         std::to_string(limit) + "}");
}

// The sides play to win, with a draw as half, or else the first plays for the measure and the others against it.
Problem problem_of(const rules::Rulebook& book, const std::string& goal = "") {
  const rules::Program program = rules::compile(book);
  const auto row = [&](const std::string& name) { return rules::find_cell(program.plan, name).value().top; };
  Problem problem{.book = &book};
  for (const rules::SideInfo& side : program.sides) {
    Payoff payoff{.constant = goal.empty() ? 0.5 : 0};
    for (const rules::SideInfo& winner : goal.empty() ? program.sides : std::vector<rules::SideInfo>())
      payoff.rows.emplace_back(row("win_rate." + winner.name), winner.name == side.name ? 0.5 : -0.5);
    if (!goal.empty()) payoff.rows.emplace_back(row(goal), problem.payoffs.empty() ? 1 : -1);
    problem.payoffs.push_back(payoff);
    problem.free.push_back(true);
  }
  return problem;
}

// The first side's payoff by the exact solver, which knows nothing of the search, with the strategies as a file has
// them.
double payoff_as_stored(const Problem& problem, const nlohmann::ordered_json& strategies) {
  sim::ExactResult exact = sim::solve_exactly(rules::compile(rules::with_strategies(*problem.book, strategies)));
  double payoff = problem.payoffs[0].constant;
  for (const auto& [row, weight] : problem.payoffs[0].rows) payoff += weight * exact.rows[row];
  return payoff;
}

FoundPlay best_play_of(const Problem& problem, int threads = 1) {
  sim::Runner runner(threads);
  SmallGame solved = solve_small_game(problem, runner);
  INFO(solved.why_not);
  REQUIRE(solved.play);
  REQUIRE(solved.play->gap);
  CHECK(std::abs(payoff_as_stored(problem, solved.play->strategies) - solved.play->values[0]) < 1e-7);
  return std::move(*solved.play);
}

void check_seen_value(const Problem& problem, double value) {
  const FoundPlay found = best_play_of(problem);
  CHECK(found.method == Method::backward_induction);
  CHECK(std::abs(found.values[0] - value) < 1e-9);
  CHECK(*found.gap < 1e-7);
}

TEST_CASE("Pig to 20 has its known value, with the turn's number left out") {
  const rules::Rulebook book = pig_to(20, 1000);
  Problem problem = problem_of(book);
  problem.counted = {problem.payoffs[0].rows[1].first};
  const FoundPlay found = best_play_of(problem);
  CHECK(std::abs(found.values[0] - 0.6155585498) < 1e-9);
  CHECK(std::abs(found.means.at(0) - (1 - 0.6155585498)) < 1e-9);
  CHECK(*found.gap < 1e-7);
  CHECK(found.states < 20'000);
}

TEST_CASE("best play for several figures is written so that it can be looked up") {
  const rules::Rulebook book = test::book_from(R"~({
    "attributes": {"boxes": 2, "skill": 4, "guard": false},
    "choices": {"stance": {"options": {"strike": {}, "parry": {}}}, "mark": {"among": "enemies where it.boxes > 0"}},
    "actions": {"fight": ["guard = (choose stance) is parry", "let foe = choose mark",
                          "if d6 - (1 if guard else 0) >= skill + (1 if foe.guard else 0) then foe.boxes -= 1"]},
    "turn": {"limit": 3, "phases": {"melee": {"each": "figure",
                                              "do": "if boxes > 0 and any(enemies where it.boxes > 0) then fight"}}},
    "victory": {"score": "total(members, it.boxes)"},
    "sides": {"red": {"figures": {"Ann": {}, "Al": {"skill": 3, "boxes": 1}, "Abe": {"boxes": 1}}},
              "blue": {"figures": {"Bob": {"boxes": 3}, "Bea": {"skill": 3}}}}})~");
  const rules::Program played = rules::compile(rules::with_strategies(book, best_play_of(problem_of(book)).strategies));
  REQUIRE(played.code->menus.policies.size() == 4);
  for (const auto& policy : played.code->menus.policies) CHECK(policy->sure_picks() != nullptr);
}

TEST_CASE("a declared sees that shows all that matters gives exact play") {
  const rules::Rulebook whole = pig_to(10, 1000);
  const rules::Rulebook told =
      pig_to(10, 1000, R"("sees": {"reds": "red.score", "blues": "blue.score", "stake": "pot"},)");
  check_seen_value(problem_of(told), best_play_of(problem_of(whole)).values[0]);
}

TEST_CASE("a turn limit that matters is played to") {
  // A gamble of one in twenty is always worth taking, but may not have come off in twenty turns.
  const rules::Rulebook gamble = game_for(1, R"~("attributes": {"won": {"of": "side", "start": false}},
    "choices": {"go": {"options": {"pass": {}, "try": {"do": "won = d20 == 1"}}, "script": "pass"}},
    "turn": {"limit": 20, "phases": {"play": {"each": "side", "do": "choose go"}}}, "victory": {"wins": "won"})~");
  check_seen_value(problem_of(gamble), 1 - 0.5 * std::pow(0.95, 20));

  // With no limit he would wait for a 20. The value with n throws left is the mean of max(d20, that with n - 1).
  const rules::Rulebook stopping = game_for(1, R"~("attributes": {"prize": {"of": "game", "start": 0}},
    "choices": {"keep": {"options": {"no": {}, "yes": {}}}},
    "turn": {"limit": 18, "phases": {"play": {"each": "side", "do":
      ["let die = d20", "if (choose keep) is yes then prize = die; end game"]}}},
    "measures": {"gain": {"count": "game", "add": "prize"}})~");
  double value = 0;
  for (int left = 0; left < 18; ++left) {
    double sum = 0;
    for (int die = 1; die <= 20; ++die) sum += std::max<double>(die, value);
    value = sum / 20;
  }
  check_seen_value(problem_of(stopping, "gain"), value);
}

TEST_CASE("a side that is winning does not go round in circles") {
  for (const char* turn : {R"("limit": 1000, "phases": {"play": {"each": "side", "do": "choose go"}})",
                           R"("phases": {"play": {"each": "side", "do": {"while": "at < 3", "do": "choose go"}}})"}) {
    const rules::Rulebook book = game_for(1, R"~("attributes": {"at": {"of": "side", "start": 0}},
      "choices": {"go": {"options": {"wait": {}, "back": {"do": "at = 0"}, "on": {"do": "at += 1"}}, "script": "wait"}},
      "victory": {"wins": "at == 3"}, "turn": {)~" +
                                                 std::string(turn) + "}");
    check_seen_value(problem_of(book), 1);
  }
}

TEST_CASE("a game with no last state is cut off where no play can tell") {
  // One turn of Pig, for its points. It is best to hold at 20.
  const rules::Rulebook book = game_for(1, R"~("attributes": {"pot": {"of": "game", "start": 0}},
    "choices": {"go": {"options": {"roll": {}, "hold": {}}}},
    "turn": {"phases": {"play": {"each": "side", "do": {"while": "(choose go) is roll",
      "do": ["let die = d6", "if die == 1 then pot = 0; end game", "pot += die"]}}}},
    "measures": {"gain": {"count": "game", "add": "pot"}})~");
  check_seen_value(problem_of(book, "gain"), 492303203.0 / 60466176);
}

rules::Rulebook nim_of(int sides, const std::string& heaps) {
  return game_for(sides, R"~("attributes": {"won": {"of": "side", "start": false}, )~" + heaps + R"~(},
    "choices": {"take(most)": {"from": 1, "to": "min(most, 3)"}, "heap": {"options": {
      "first":  {"if": "small > 0", "do": "small -= choose take(small)"},
      "second": {"if": "large > 0", "do": "large -= choose take(large)"}}}},
    "turn": {"limit": 50, "phases": {"play": {"each": "side", "do":
      ["choose heap", "if small + large == 0 then won = true; end game"]}}},
    "victory": {"wins": "won"})~");
}

std::string heaps_of(int small, int large) {
  return R"("small": {"of": "game", "start": )" + std::to_string(small) + R"(}, "large": {"of": "game", "start": )" +
         std::to_string(large) + "}";
}

TEST_CASE("Nim is won and lost where its theory says") {
  for (const int large : {5, 6, 7}) {
    const rules::Rulebook book = nim_of(2, heaps_of(2, large));
    check_seen_value(problem_of(book), large % 4 == 2 ? 0 : 1);
  }
}

TEST_CASE("each of three sides plays for itself") {
  // Red cannot take all four, and blue can take whatever he leaves.
  const rules::Rulebook book = nim_of(3, heaps_of(0, 4));
  const FoundPlay found = best_play_of(problem_of(book));
  CHECK(found.values == std::vector<double>{0, 1, 0});
  CHECK(*found.gap == 0);
}

TEST_CASE("where options are equally good, the script's is taken") {
  for (const std::string sees : {"", R"("sees": {}, )"}) {
    const rules::Rulebook book = game_for(1, R"("choices": {"go": {)" + sees + R"~("script": "right",
      "options": {"lose": {}, "left": {"do": "won = true"}, "right": {"do": "won = true"}}}},
      "attributes": {"won": {"of": "side", "start": false}}, "victory": {"wins": "won"},
      "turn": {"phases": {"play": {"each": "side", "do": "choose go"}}})~");
    CHECK(best_play_of(problem_of(book)).strategies["red"]["go"]["table"]["options"].dump() == R"(["right"])");
  }
}

TEST_CASE("games with secrets come to their known values, within a gap that replies bear out") {
  struct Known {
    std::string game, goal;
    double value;
  };
  for (const Known& known : {Known{"kuhn_poker", "gain", -1.0 / 18}, Known{"noisy_duel", "margin", 1.0 / 6},
                             Known{"silent_duel", "margin", 30.0 / 187}, Known{"uneven_hands", "gain", 0},
                             Known{"blotto", "margin", 14.0 / 9}}) {
    INFO(known.game);
    const rules::Rulebook book = known_game(known.game);
    const Problem problem = problem_of(book, known.goal);
    const FoundPlay found = best_play_of(problem);
    CHECK(*found.gap < 2e-4);
    CHECK(std::abs(found.values[0] - known.value) <= *found.gap + 1e-12);

    const rules::Rulebook played = rules::with_strategies(book, found.strategies);
    for (const int side : {0, 1}) {
      Problem reply = problem;
      reply.book = &played;
      reply.free[1 - side] = false;
      CHECK(best_play_of(reply).values[side] <= found.values[side] + *found.gap + 1e-12);
    }
  }
}

TEST_CASE("the gap is true while play is still poor") {
  const rules::Rulebook book = known_game("leduc_poker");
  Problem problem = problem_of(book, "gain");
  problem.effort = 0.001;
  problem.most_states = 100'000;
  const FoundPlay found = best_play_of(problem);
  CHECK(found.method == Method::regret_minimisation);
  CHECK(std::abs(found.values[0] + 0.0856) <= *found.gap);

  const rules::Rulebook played = rules::with_strategies(book, found.strategies);
  double most = 0;
  for (const int side : {0, 1}) {
    Problem reply = problem_of(played, "gain");
    reply.free[1 - side] = false;
    most = std::max(most, best_play_of(reply).values[side] - found.values[side]);
  }
  CHECK(most > 0.002);
  CHECK(std::abs(most - *found.gap) < 3e-4);
}

TEST_CASE("a player cannot use what he is not shown, and the gap tells what forgetting costs") {
  const auto guessing = [](const std::string& sees) {
    return game_for(1, R"~("attributes": {"coin": {"of": "game", "start": 0}, "right": {"of": "game", "start": 0}},
      "choices": {"guess": {"from": 1, "to": 2, "sees": {}}, "look": {"from": 1, "to": 2, "sees": {)~" +
                           sees + R"~(}}},
      "turn": {"phases": {"play": {"each": "side", "do": ["coin = d2", "choose look", "right = (choose guess) == coin"]}}},
      "measures": {"hits": {"count": "game", "add": "right"}})~");
  };
  const rules::Rulebook blind = guessing("");
  const FoundPlay guessed = best_play_of(problem_of(blind, "hits"));
  CHECK(guessed.values[0] == doctest::Approx(0.5));
  CHECK(*guessed.gap < 1e-9);

  const rules::Rulebook shown = guessing(R"("face": "coin")");
  const FoundPlay forgot = best_play_of(problem_of(shown, "hits"));
  CHECK(forgot.values[0] == doctest::Approx(0.5));
  CHECK(*forgot.gap == doctest::Approx(0.5));
}

TEST_CASE("secret orders may be given again and again") {
  // Pennies are matched until a die ends it. Red wins on a match: surely with heads, and half the time with tails.
  // A mismatch loses, so with v for the game, v = 1 / (1 + 2 / (1 + v)), whose root is the root of 2, less 1.
  const rules::Rulebook book = game_for(2, R"~(
    "attributes": {"face": {"of": "side", "one_of": ["heads", "tails"]}, "won": {"of": "side", "start": false}},
    "choices": {"show": {"options": {"heads": {}, "tails": {}}, "sees": {}}},
    "turn": {"limit": 500, "phases": {"orders": {"each": "side", "do": "face = choose show"},
      "result": {"each": "game", "do":
        "if red.face is not blue.face then blue.won = true else red.won = red.face is heads or d2 == 1"}}},
    "victory": {"wins": "won"})~");
  const FoundPlay found = best_play_of(problem_of(book));
  CHECK(*found.gap < 1e-4);
  CHECK(std::abs(found.values[0] - (std::sqrt(2.0) - 1)) <= *found.gap);
}

TEST_CASE("secret orders may go by the score alone") {
  // Rock wins double, and a tie is played again. The sides are alike, so best play scores a half.
  const rules::Rulebook book = game_for(2, R"~(
    "attributes": {"sign": {"of": "side", "start": 0}, "points": {"of": "side", "start": 0}},
    "choices": {"show": {"from": 0, "to": 2, "sees": {"reds": "red.points", "blues": "blue.points"}}},
    "values": {"worth(mine, his)": "(2 if mine == 0 else 1) if (mine + 2) % 3 == his else 0"},
    "turn": {"limit": 100, "phases": {"orders": {"each": "side", "do": "sign = choose show"},
      "result": {"each": "side", "do": "points += worth(sign, red.sign + blue.sign - sign)"}}},
    "victory": {"wins": "points >= 7"})~");
  const FoundPlay found = best_play_of(problem_of(book));
  CHECK(*found.gap < 1e-4);
  CHECK(std::abs(found.values[0] - 0.5) <= *found.gap);
  // Only a player who saw the other's order could tie for 100 turns, so the turn's number is left out.
  CHECK(found.states < 2000);
}

TEST_CASE("the gap counts what a side could gain by playing for time in secret") {
  // Blue hides in one of two holes, and red finds him there one time in ten if he looks in the right one.
  // With no limit red would surely win, but he misses for 20 turns with a chance of 0.95 to the 20th.
  const rules::Rulebook book = game_for(2, R"~(
    "attributes": {"hole": {"of": "side", "start": 0}, "won": {"of": "side", "start": false}},
    "choices": {"go": {"from": 1, "to": 2, "sees": {}}},
    "turn": {"limit": 20, "phases": {"orders": {"each": "side", "do": "hole = choose go"},
      "result": {"each": "game", "do": "red.won = red.hole == blue.hole and d10 == 1"}}},
    "victory": {"wins": "won"})~");
  const FoundPlay found = best_play_of(problem_of(book));
  CHECK(*found.gap < 1e-3);
  CHECK(std::abs(found.values[0] - (1 - std::pow(0.95, 20) / 2)) <= *found.gap + 1e-9);
}

TEST_CASE("with no side free, the book's own play is valued") {
  const rules::Rulebook book = pig_to(12, 1000);
  Problem problem = problem_of(book);
  problem.free = {false, false};
  const FoundPlay scripts = best_play_of(problem);
  CHECK(scripts.strategies.empty());
  problem.free = {true, false};
  const FoundPlay reply = best_play_of(problem);
  CHECK(reply.strategies.size() == 1);
  CHECK(reply.values[0] > scripts.values[0] + 0.01);
}

TEST_CASE("exact play is the same on any threads") {
  for (const auto& [book, goal] : {std::pair(pig_to(10, 100), ""), std::pair(known_game("kuhn_poker"), "gain")}) {
    const FoundPlay one = best_play_of(problem_of(book, goal), 1);
    const FoundPlay three = best_play_of(problem_of(book, goal), 3);
    CHECK(one.strategies.dump() == three.strategies.dump());
    CHECK(one.values == three.values);
    CHECK(one.gap == three.gap);
  }
}

TEST_CASE("a game that is too large says so") {
  const rules::Rulebook book = pig_to(100, 1000);
  Problem problem = problem_of(book);
  problem.most_states = 2'000;
  sim::Runner runner(1);
  const SmallGame solved = solve_small_game(problem, runner);
  CHECK(!solved.play);
  CHECK(solved.why_not.find("too many different positions to list (the limit is about 2,000)") != std::string::npos);
}

TEST_CASE("a search that is stopped gives the best so far, if there is any") {
  const rules::Rulebook book = known_game("leduc_poker");
  std::atomic<bool> stop = false;
  sim::Runner runner(1, &stop);
  Problem problem = problem_of(book, "gain");
  int iterations = 0;
  problem.progress = [&](std::string_view stage, double) {
    stop = stop || (stage == "Mixing play" && ++iterations > 30);
  };
  const FoundPlay found = solve_small_game(problem, runner).play.value();
  CHECK(found.stopped);
  CHECK(std::abs(found.values[0] + 0.0856) <= found.gap.value());
  CHECK(std::abs(payoff_as_stored(problem, found.strategies) - found.values[0]) < 1e-9);
  CHECK_THROWS_AS(solve_small_game(problem, runner), sim::Interrupted);
}

}  // namespace
}  // namespace sandtable::analysis
