#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

SmallGame dice_table() {
  return {.attributes = R"("n": 4, "need": 3, "arm": {"one_of": ["foot", "horse"]})",
          .rules = R"("dice": {"battle": ["foot", "foot", "horse", "flag", ["foot", "flag"], ""],
                               "average": [2, 3, 3, 4, 4, 5], "fudge": [-1, 0, 1], "wind": ["north", "north", "south"],
                               "wild": [1, 2, [3, "skull"], ["hit", "hit"]]},
                      "values": {"volley": "(n)d6"})"};
}

double mean_of_line(const SmallGame& game, const std::string& line) {
  INFO(line);
  const SmallGame played = game.with_steps('"' + line + '"');
  CHECK(any_disagreement(book_from(played.text()), 50) == "");
  return Solved(played)["result"];
}

void check_throw(const std::string& formula, double mean, double within = 1e-11) {
  INFO(formula);
  CHECK(std::abs(mean_of_line(dice_table(), "out = " + formula) - mean) <= within);
}

// The mean over every way that the dice can fall, one by one.
double mean_by_face(std::vector<int> faces, const std::function<int(const std::vector<int>&)>& read) {
  std::vector<int> dice(faces.size(), 1);
  double total = 0;
  for (int ways = 1;; ++ways) {
    total += read(dice);
    std::size_t die = 0;
    for (; die < dice.size() && ++dice[die] > faces[die]; ++die) dice[die] = 1;
    if (die == dice.size()) return total / ways;
  }
}

TEST_CASE("pools have the means that icepool 2.2.2 gives") {
  for (const auto& [formula, mean] : std::map<std::string, double>{{"pool(2d8, d6) keep highest 2", 10.18489583},
                                                                   {"10d6 reroll 1 count 3+", 7.77777778},
                                                                   {"4d6 reroll lowest 1", 15.74459877},
                                                                   {"6d6 explode 6 count 4+", 3.6},
                                                                   {"5d10 compound 10 keep highest 3", 24.51260503},
                                                                   {"3d6 keep highest 2 keep lowest 1", 3.5},
                                                                   {"6d6 largest set", 2.40817901}}) {
    check_throw(formula, mean, 5e-9);
  }
}

TEST_CASE("a test is a face, a bound, a comparison or a list") {
  check_throw("6d6 count 6", 1);
  check_throw("6d6 count need+", 4);
  check_throw("6d6 count > need", 3);
  check_throw("6d6 count < need", 2);
  check_throw("6d6 count == 1", 1);
  check_throw("6d6 count != need", 5);
  check_throw("6d6 count in (1, need, 3)", 2);
  check_throw("6d6 count not in (1, 2)", 4);
  check_throw("6d6 count 6 + n", 5);
  check_throw("6d6 count 4+ - 1", 2);
  check_throw("3d(fudge) count -1", 1);
  check_throw("2d100 reroll <= 50 count > 50", 1.5);
}

TEST_CASE("steps are read from left to right") {
  check_throw("6d6 reroll 1 explode 6 count 4+", 6 * (7.0 / 12 + 7.0 / 36 * 0.6));
  check_throw("6d6 explode 6 reroll 1 count 4+", 7.2 * 7 / 12);
  check_throw("(n)d6 explode", 4 * 4.2);
  check_throw("d6 compound 5+", 3.5 * 1.5);
  check_throw("d6 explode 6 keep highest", 3.5);
  check_throw("3d6 explode 6 keep lowest 3", mean_of_line(dice_table(), "out = 3d5"));
  check_throw("pool(d8 compound 8, d6 explode 6, d4)", 4.5 * 8 / 7 + 4.2 + 2.5);
  check_throw("pool(d4, d4, d6) keep highest 2 reroll 2",
              mean_by_face({4, 4, 6, 12, 12}, [](const std::vector<int>& dice) {
                std::vector<std::pair<int, int>> kept{{dice[0], 4}, {dice[1], 4}, {dice[2], 6}};
                std::ranges::sort(kept);
                const auto last = [&](int at) {
                  return kept[at].first == 2 ? dice[2 + at] % kept[at].second + 1 : kept[at].first;
                };
                return last(1) + last(2);
              }));
  check_throw("3d4 reroll lowest 2 keep highest 2", mean_by_face({4, 4, 4, 4, 4}, [](const std::vector<int>& dice) {
                const int best = std::max({dice[0], dice[1], dice[2]});
                return best + dice[3] + dice[4] - std::min({best, dice[3], dice[4]});
              }));
  check_throw("pool(2d4, 2d3) drop lowest largest set", mean_by_face({4, 4, 3, 3}, [](std::vector<int> dice) {
                std::ranges::sort(dice);
                return dice[1] == dice[3] ? 3 : 1 + static_cast<int>(dice[1] == dice[2] || dice[2] == dice[3]);
              }));
  check_throw("(n - 9)d6 reroll 1 keep highest n", 0);
  check_throw("volley reroll 1 count 6", 4 * 7.0 / 36);
}

TEST_CASE("a die explodes at most 100 times") {
  check_throw("d6 explode >= (n - 3) count 1+", 101);
  check_throw("d(n - 3) compound", 101);
}

TEST_CASE("faces come from a formula or from a list") {
  check_throw("d(n)", 2.5);
  check_throw("2d(n + 2)", 7);
  check_throw("(n)d(d2)", 5);
  check_throw("3d(average)", 10.5);
  check_throw("4d(fudge) keep highest 1", 64.0 / 81);
  check_throw("6d(battle) count foot", 3);
  check_throw("6d(battle) count arm", 3);
  check_throw("6d(battle) count in (foot, flag)", 5);
  check_throw("6d(battle) reroll flag count horse", 4.0 / 3);
  check_throw("4d(wild) count hit", 2);
  check_throw("3d(wild) explode skull", 6);
  check_throw("3 * (d(wind) is north)", 2);
}

TEST_CASE("players' shorthand throws the same dice as the words") {
  for (const auto& [brief, full] : std::map<std::string, std::string>{{"3d6!", "3d6 explode 6"},
                                                                      {"3d6!!kh2", "3d6 compound keep highest 2"},
                                                                      {"4d6kh3", "4d6 keep highest 3"},
                                                                      {"2d20kl", "2d20 keep lowest"},
                                                                      {"4d6r1dl1", "4d6 reroll 1 drop lowest 1"},
                                                                      {"d(n)! + 1", "d(n) explode n + (1)"}}) {
    const auto tally = [](const std::string& formula) {
      return played(dice_table().with_steps("\"out = " + formula + '"').program(), 200);
    };
    const std::string formula = brief;
    INFO(formula);
    CHECK(tally(formula) == tally(full));
  }
}

TEST_CASE("a let keeps its dice") {
  const auto mean = [](const std::string& line) { return mean_of_line(dice_table(), line); };
  CHECK(mean("let r = 3d6; out = r - r keep highest 2 - r keep lowest 1 + 1") == exactly(1));
  CHECK(mean("let r = 4d6; let more = 6; out = (r count more) * (r count 4+)") == exactly(4.0 / 6 * 2.5));
  CHECK(mean("let r = 2d6; let best = r keep highest; out = best count 6") == exactly(11.0 / 36));
  CHECK(mean("let r = 3d6; r = r reroll < 6; r = r reroll < 6; out = r count 6") == exactly(3 * 91.0 / 216));
  CHECK(mean("let r = 2d(battle); out = (r count flag) * (r count foot)") == exactly(2.0 / 3));
  CHECK(mean("let faces = 2; let r = d(faces); faces = 9; out = r reroll 1") == exactly(1.75));
  CHECK(mean("let r = 2d6 explode 6; out = r count 6") == doctest::Approx(0.4).epsilon(1e-10));
  // Risk's three dice against two: the defender's losses, from the well-known 2890 and 2611 in 7776.
  CHECK(mean("let a = 3d6; let b = 2d6; out = (a keep highest > b keep highest) + "
             "(a keep highest 2 keep lowest > b keep lowest)") == exactly((2 * 2890 + 2611) / 7776.0));
}

TEST_CASE("an action that gives is a formula") {
  SmallGame game = dice_table();
  game.sides = R"("red": {"figures": {"Ann": {}}}, "blue": {"figures": {"Bob": {"n": 1}}})";
  game.rules += R"j(, "tests": {"nerve": {"throw": "d6", "at_most": "n"}}, "actions": {
    "hits(k)": ["let r = (k)d6", "if r count 1 == k then give -1", "give (r count 5+) * 2"],
    "run": ["if d2 == 1 then stop", "give 1 + run"],
    "holds": "give passes nerve", "foe": "give first(enemies)",
    "pick": "if d4 == 1 then give horse else give foot"})j";
  const auto mean = [&](const std::string& formula) {
    return mean_of_line(game, "if side is red then out = " + formula);
  };
  CHECK(mean("hits(2)") == exactly(4.0 / 3 - 1.0 / 36));
  CHECK(mean("hits(1) * hits(1)") == exactly(0.25));
  CHECK(mean("run") == doctest::Approx(1).epsilon(1e-9));
  CHECK(mean("holds + foe.holds") == exactly(5.0 / 6));
  CHECK(mean("(pick is horse)") == exactly(0.25));
}

TEST_CASE("a file's own names win over the words of pools") {
  const SmallGame game{.attributes = R"("reroll": 2, "keep": 4, "d6kh1": 1)",
                       .rules = R"j("values": {"d(n)": "n + 1", "pool(a, b)": "a * b"},
                                   "actions": {"explode": "out += 1", "give(n)": "out += n"},
                                   "tables": {"t": {"throw": "d2", "rows": {"1": ["Guns explode"], "2": ["D2!"]}}})j"};
  check_line(game, "explode; give (d(6)); give(pool(reroll, d6kh1)); out += 2d6 count keep+", 11);
  check_line(game, "out = throw on t in ('Guns explode', 'D2!')", 1);
  check_line({.attributes = R"("give": 2)"}, "give += 1; out = give", 3);
}

TEST_CASE("a mistake in a pool is told its cause and the form to write") {
  for (const auto& [line, told] :
       std::map<std::string, std::string>{{"out = 3d6 reroll", "as in 'reroll 1'"},
                                          {"out = 3d6 reroll < need + 1", "show which with brackets"},
                                          {"out = 3d6!>4", "3d6 explode 5+"},
                                          {"out = 3d6 explode 1+", "would never end"},
                                          {"out = 3d6 explode 6 explode 5", "explode in (1, 6)"},
                                          {"out = 3d6 count 6 reroll 1", "put 'count' last"},
                                          {"out = n count 6", "'n' is not dice"},
                                          {"out = d(batle)", "did you mean 'battle'"},
                                          {"out = d(0)", "1 to 10000 faces"},
                                          {"out = d(n - 4)", "does not have 1 to 10000 faces"},
                                          {"out = (n * 300)d6 reroll 1", "limit of 1000 dice"},
                                          {"out = 3d(battle)", "3d(battle) count foot"},
                                          {"out = 3d(battle) count flg", "did you mean 'flag'"},
                                          {"out = 3d(battle) count 4+", "name a symbol"},
                                          {"out = 3d(battle) keep highest", "none is highest"},
                                          {"out = 3d6 count foot", "only numbers"},
                                          {"out = battle", "3d(battle)"},
                                          {"out = pool(2d6 keep highest, d8)", "after the brackets"},
                                          {"let r = 3d6; r += 1; out = r count 6", "let total = r"},
                                          {"let r = 2d(battle); out = r + r count flag", "r count SYMBOL"},
                                          {"let r = 90d100; out = r count 6", "that a 'let' can keep"},
                                          {"give 3", "only an action can 'give'"}}) {
    check_refused(dice_table(), line, told);
  }
  const auto complaint = [](const std::string& rules) {
    return complaint_about({.steps = R"("out = a is self")", .rules = rules});
  };
  check_says(complaint(R"("actions": {"a": "if d2 == 1 then give self"})"), "last step must be a 'give'");
  check_says(complaint(R"("actions": {"a": "if d2 == 1 then give 1 else give self"})"), "an earlier 'give'");
  check_says(complaint(R"("dice": {"a": 6})"), "a list of its faces");
  check_says(complaint(R"("dice": {"a": [[1, 2]]})"), "only one number");
}

TEST_CASE("a replay shows what became of the dice, and takes their faces as typed") {
  const auto told = [](const std::string& formula, const std::vector<std::string>& faces) {
    return sim::trace_typed(dice_table().with_steps("\"out = " + formula + '"').program({.narrate = true}), faces);
  };
  const auto roll_of = [](const sim::Trace& trace) {
    return *std::ranges::find(trace.moments, rules::NoteKind::roll, &sim::Moment::kind);
  };
  const sim::Moment roll = roll_of(told("(n)d6 reroll 1 explode 6 count > need", {"1", "6", "3", "4", "6", "2", "5"}));
  CHECK(roll.dice == "4d6 reroll 1 explode 6 count 4+");
  CHECK(roll.shown == "1, 6, 3, 4; 1 thrown again: 6; 6, 6 explode: 2, 5");
  CHECK(roll.number == 4);
  CHECK(roll_of(told("2d(battle) count foot", {"Flag+foot", "0"})).shown == "foot+flag, 0");
  CHECK(told("2d(battle) count foot", {"flag"}).wanted == "d(battle)");
  check_says(refusal_of([&] { told("2d(battle) count foot", {"3"}); }), "which shows foot, horse, flag");
}
}  // namespace
}  // namespace sandtable::test
