// Measures and episodes.
#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

// Ann throws one die and Bea three; each 5 or 6 is a hit.
SmallGame volleys(std::string measures) {
  return {.steps = R"j("let hits = (men)d6 count 5+", "announce volley(hits, men)", "tired = hits > 0")j",
          .attributes = R"("men": 1, "tired": false)",
          .rules = R"("values": {"worth": {"is": 1, "modifiers": {"many": {"if": "men > 1", "add": 1}}}})",
          .measures = std::move(measures),
          .sides = R"("red": {"figures": {"Ann": {}}}, "blue": {"figures": {"Bea": {"men": 3}}})"};
}

TEST_CASE("a measure is one sum over another, and a split divides both") {
  const Solved solved(volleys(R"(
    "each": {"count": "volley", "add": "hits", "per": "volley", "by": ["side", "men", "figure, turn"]},
    "die_rate": {"count": "volley", "add": "hits", "per": "volley", "per_add": "men", "by": ["side"]},
    "blanks": {"count": "volley", "if": "hits == 0", "by": ["side", "w = worth"]},
    "tired_rate": {"count": "figure", "if": "tired", "per": "figure", "by": ["side"]},
    "shape": {"count": "volley", "share_by": "hits"})"));
  CHECK(solved["each"] == exactly(2.0 / 3));
  CHECK(solved["each.blue"] == exactly(1));
  CHECK(solved["each.men.1"] == exactly(1.0 / 3));
  CHECK(solved["each.figure.Bea.turn.1"] == exactly(1));
  CHECK(solved["die_rate"] == exactly(1.0 / 3));
  CHECK(solved["die_rate.blue"] == exactly(1.0 / 3));
  CHECK(solved["blanks.red"] == exactly(2.0 / 3));
  CHECK(solved["blanks.w.2"] == exactly(8.0 / 27));
  CHECK(solved["tired_rate.blue"] == exactly(19.0 / 27));
  CHECK(solved["shape.3"] == exactly(1.0 / 54));
}

TEST_CASE("a split may be by a negative number") {
  const Solved solved(volleys(R"("each": {"count": "volley", "by": ["side, gap = hits - 2"]})"));
  CHECK(solved["each.red.gap.-2"] == exactly(2.0 / 3));
  CHECK(solved["each.blue.gap.-2"] == exactly(8.0 / 27));
}

TEST_CASE("a split that overflows is reported at its formula") {
  const SmallGame game{.steps = R"j("let n = d1 * 2000000000", "announce big(n)")j",
                       .measures = R"("each": {"count": "big", "by": ["size = n + 1"]})"};
  const std::string complaint = complaint_about(game);
  check_says(complaint, "overflows");
  check_says(complaint, ":3:");
}

TEST_CASE("a game with no winner is in no part of a split by the winner") {
  const Solved solved(SmallGame{.rules = R"("victory": {"score": "d2"})",
                                .measures = R"("games": {"count": "game", "by": ["winner"]})",
                                .sides = R"("red": {"figures": {"Ann": {}}}, "blue": {"figures": {"Bea": {}}})"});
  CHECK(solved["games"] == exactly(1));
  CHECK(solved["games.red"] == exactly(1));  // the divisor is split too
  CHECK(solved["win_rate.red"] == exactly(0.25));
}

TEST_CASE("a distribution is of each game's, side's or figure's own total") {
  const Solved solved(volleys(R"("all": {"count": "volley", "add": "hits", "distribution": true},
                                 "own": {"count": "volley", "add": "hits", "per": "side", "distribution": true})"));
  CHECK(solved["all_share.4"] == exactly(1.0 / 81));
  CHECK(solved["own_share.0"] == exactly((2.0 / 3 + 8.0 / 27) / 2));
}

TEST_CASE("a measure that cannot be counted is refused") {
  for (const auto& [measure, cause] : std::initializer_list<std::pair<std::string, const char*>>{
           {R"("count": "voley")", "did you mean 'volley'?"},
           {R"("count": "volley", "add": "d6")", "a measure cannot throw dice"},
           {R"("count": "volley", "per": "volley", "per_add": "d6")", "a measure cannot throw dice"},
           {R"("count": "volley", "per_add": "2", "distribution": true)", "cannot also have"},
           {R"("count": "volley", "per": "volley", "distribution": true)", "only a measure per game"},
           {R"("count": "volley", "share_by": "hits", "by": ["side"])", "only by other numbers"}}) {
    check_says(complaint_about(volleys(R"("m": {)" + measure + "}")), cause);
  }
}

TEST_CASE("'per_add' is part of the rules' fingerprint") {
  const auto print = [](const std::string& more) {
    return rules::fingerprint(book_from(volleys(R"("m": {"count": "volley", "per": "volley")" + more + "}").text()));
  };
  CHECK(print("") != print(R"(, "per_add": "men")"));
}

TEST_CASE("a search for a game can name measures, and suggests them") {
  const SmallGame game = volleys(R"("scored": {"count": "volley", "add": "men"})");
  const auto probing = [&](const char* text) { return game.program({.probe = rules::typed_text("--where", text)}); };
  const rules::Program program = probing("scored * 10 + volley");
  CHECK(sim::Player(program).probe(1, 1) == 42);
  check_says(refusal_of([&] { return probing("scorred > 1"); }), "did you mean 'scored'?");
}

SmallGame chains(std::string steps, const std::string& more_rules = "") {
  return {
      .steps = std::move(steps),
      .rules = R"("episodes": {"chain": {"needs": "link", "labels": {
                        "ending": {"last": {"linked": "link", "snapped": "snap"}}, "opening": {"first": {"cold": "snap", "warm": "link"}}}}},
                      "actions": {"unused": "announce link; announce snap"})" +
               more_rules,
      .measures =
          R"("length": {"count": "link", "per": "chain", "distribution": true}, "chains": {"count": "chain", "by": ["ending", "opening"]})"};
}

TEST_CASE("an episode counts only what happens inside it, and only if what it needs happens") {
  const Solved solved(chains(R"("announce link", {"episode": "chain", "do": [
    {"repeat": "d3 - 1", "do": "announce link"}, "if d4 == 1 then announce snap"]}, "announce link")"));
  CHECK(solved["chains"] == exactly(2.0 / 3));
  CHECK(solved["length"] == exactly(1.5));
  CHECK(solved["length_share.2"] == exactly(0.5));
  CHECK(solved["chains.snapped"] == exactly(2.0 / 3 / 4));
  CHECK(solved["chains.opening.warm"] == exactly(2.0 / 3));
}

TEST_CASE("an episode inside itself is part of the outer one, and is closed by 'stop' and by 'end game'") {
  for (const std::string way_out : {"out = 1", "stop", "end game"}) {
    SmallGame game = chains(R"({"episode": "chain", "do": ["announce link; announce snap",
                                 {"episode": "chain", "do": ["announce link", ")" +
                            way_out + R"("]}]})");
    game.turn = R"("limit": 2)";
    const Solved solved(game);
    CHECK(solved["chains"] == (way_out == "end game" ? 1 : 2));
    CHECK(solved["length"] == 2);
  }
}

TEST_CASE("a trigger that opens an episode again leaves its labels for the triggers after it") {
  const SmallGame game = chains(R"({"episode": "chain", "do": "announce link; announce snap"})", R"(, "triggers": {
    "again": {"on": "chain", "if": "ending is snapped", "do": {"episode": "chain", "do": "announce link"}},
    "later": {"on": "chain", "do": "out += 10 if ending is snapped else 1"}})");
  check_result(game, 11);
  CHECK(Solved(game)["chains"] == 2);
}

}  // namespace
}  // namespace sandtable::test
