#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "sim/trace.hpp"
#include "tests/sim/choosers.hpp"
#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

// Only Ann acts. `choice` is the body of the choice "pick", and `more` is any other part of the file.
SmallGame game_choosing(const std::string& choice, const std::string& line, const std::string& more = "") {
  return {
      .steps = R"({"if": "self is 'Ann'", "then": ")" + line + "\"}",
      .attributes = R"("hp": 1, "ammo": 2, "mark": "nobody", "hand": {"holds": "orders"}, "kind": {"one_of": "unit"},
                           "mood": {"one_of": ["bold", "wary"]})",
      .rules = R"("choices": {"pick": {)" + choice + R"(}},
            "decks": {"orders": {"cards": {"halt": 2, "push": {"worth": 1}, "rush": {"worth": 3}}}},
            "profiles": {"unit": {"rows": {"line": {"arms": "2 gun, sword"}, "band": {"arms": "club"}}},
                         "arm": {"rows": {"gun": {"harm": 5}, "sword": {"harm": 2}, "club": {"harm": 9}}}},
            "ground": {"size": [30, 30], "areas": {"hill": {"x": [20, 22], "y": [0, 2], "group": "goals"},
                                                   "wood": {"x": [5, 7], "y": [0, 2], "group": "goals"}}})" +
               (more.empty() ? "" : ", " + more),
      .sides = R"("red": {"figures": {"Ann": {"x": 0, "y": 1}}},
                      "blue": {"figures": {"Bea": {"x": 9, "y": 1, "hp": 2}, "Bob": {"x": 3, "y": 1, "hp": 0},
                                           "Bud": {"x": 6, "y": 1, "hp": 4}}})"};
}

void check_choice(const std::string& choice, const std::string& line, double expected, const std::string& more = "") {
  const SmallGame game = game_choosing(choice, line, more);
  INFO(game.text());
  CHECK(Solved(game)["result"] == exactly(expected));
  CHECK(replay_disagreement(book_from(game.text()), 5) == "");
  CHECK(choosing_disagreement(book_from(game.text()), 5) == "");
}

void check_bad_choice(const std::string& choice, const std::string& line, std::string_view part,
                      const std::string& more = "") {
  check_says(complaint_about(game_choosing(choice, line, more)), part);
}

std::string three_options(const std::string& script = "") {
  return R"("options": {"one": {"do": "out += 1"}, "ten": {"if": "ammo > 0", "do": "out += 10"},
                        "many": {"if": "ammo > 2", "do": "out += 100"}})" +
         (script.empty() ? "" : R"(, "script": ")" + script + '"');
}

std::string nearby_enemies(const std::string& script) {
  return R"j("among": "enemies within 8 + ammo", "sees": {"gap": "range(it)", "left": "it.hp", "far": "gap > 5"},
             "script": ")j" +
         script + '"';
}

TEST_CASE("a script takes an option, whose steps follow") {
  check_choice(three_options("ten"), "choose pick", 10);
  check_choice(three_options("ten if d6 > 4 else one"), "choose pick", 4);
  check_choice(three_options("ten"), "let c = choose pick; out = c is ten", 1);
  check_choice(R"("options": ["bold", "wary"], "script": "wary")", "mood = choose pick; out = mood is wary", 1);
  check_choice(three_options("many if can(many) else ten"), "choose pick; ammo = 3; choose pick", 110);
}

TEST_CASE("with no script, each open option is as likely") {
  check_choice(three_options(), "choose pick", 5.5);
  check_choice(R"("among": "enemies")", "out = (choose pick).hp", 2);
  check_choice(R"j("from": -1, "to": "ammo * 2")j", "out = choose pick", 1.5);
  check_choice(R"("among": "hand")", "draw 4 from orders into hand; out = (choose pick).worth", 4.0 / 3);
  check_choice(R"("among": "kind.arms")", "out = (choose pick).harm", 3.5);
  check_choice(R"("among": "unit")", "out = choose pick is band", 0.5);
  check_choice(R"("among": "goals")", "out = range(choose pick)", 12.5);
  check_choice(R"("among": "sides")", "out = choose pick is blue", 0.5);
}

TEST_CASE("a script that names a closed option takes the first open one, or the nearest number") {
  check_choice(three_options("many"), "choose pick", 1);
  check_choice(R"("among": "enemies where it.hp > 0", "script": "'Bob'")", "out = (choose pick).hp", 2);
  check_choice(R"("among": "enemies", "script": "nobody")", "out = (choose pick).hp", 2);
  check_choice(R"("from": 2, "to": 4, "script": "d6")", "out = choose pick", (2 + 2 + 3 + 4 + 4 + 4) / 6.0);
}

TEST_CASE("with nothing open, a choice gives none, nobody or 0, and is not counted") {
  const std::string closed = R"("options": {"bold": {"if": "ammo > 5", "do": "out = 7"}})";
  check_choice(closed, "out += choose pick is none", 1);
  check_choice(R"("among": "enemies within 1")", "out = choose pick is nobody", 1);
  check_choice(R"("from": 3, "to": "ammo")", "out = 5 + choose pick", 5);
  check_choice(R"("among": "hand")", "out = choose pick is none", 1);
  CHECK(Solved(game_choosing(closed, "choose pick"))["choice.pick.made.red"] == 0);
  check_choice(closed, "ammo = 6; mood = choose pick", 7);
  check_bad_choice(closed, "mood = choose pick", "the choice had no open option");
}

TEST_CASE("a script weighs the options by what is seen of each") {
  check_choice(nearby_enemies("option_with_least(gap)"), "out = (choose pick).hp", 0);
  check_choice(nearby_enemies("option_with_least(gap, left > 0)"), "out = (choose pick).hp", 4);
  check_choice(nearby_enemies("option_with_most(gap, left > 9)"), "out = (choose pick).hp", 2);
  check_choice(nearby_enemies("option_with_most(far)"), "out = (choose pick).hp", 2);
  check_choice(nearby_enemies("highest(enemies, left)"), "out = (choose pick).hp", 4);
  check_choice(nearby_enemies("random_option if any_option(left == 4) else 'Bob'"), "out = (choose pick).hp", 2);
  check_choice(R"j("from": 1, "to": 9, "script": "option_with_least(abs(it * it - 30))")j", "out = choose pick", 5);
  check_choice(R"j("among": "c in orders where c.worth < 3", "script": "option_with_most(it.worth)")j",
               "out = choose pick is push", 1);
}

TEST_CASE("what is seen of nobody is 0") {
  const std::string choice = R"j("from": 0, "to": 50, "script": "gap + 1",
                                 "sees": {"gap": "range(nearest(enemies within ammo)) + 20"})j";
  check_choice(choice, "out = choose pick", 1);
  check_choice(choice, "ammo = 3; out = choose pick", 24);
}

TEST_CASE("a choice's formulas can use its arguments, and the names made by 'let' where it is chosen") {
  check_choice(R"("from": 0, "to": "most", "script": "pot")", "let pot = d4; let most = 3; out = choose pick", 2.25);
  SmallGame game = game_choosing(R"("options": {"hit": {"do": "out = foe.hp * n"}})", "choose pick('Bud', 3)");
  game.rules.replace(game.rules.find("pick"), 4, "pick(foe, n)");
  check_result(game, 12);
}

TEST_CASE("a choice is made by the side of whoever is acting, or is named") {
  const auto made_by_blue = [](const SmallGame& game) { return Solved(game)["choice.pick.made.blue"]; };
  CHECK(made_by_blue(game_choosing(three_options(), "choose pick")) == 0);
  CHECK(made_by_blue(game_choosing(three_options(), "'Bea' chooses pick; 'Bob' chooses pick")) == exactly(2));
  CHECK(made_by_blue(game_choosing(R"("from": 1, "to": 2)", "blue chooses pick")) == exactly(1));
  check_choice(R"j("by": "highest(enemies, it.hp)", "from": "hp", "to": "hp")j", "out = choose pick", 4);
  SmallGame game = game_choosing(R"("from": 1, "to": 2)", "out = 0");
  game.turn = R"("set_up": {"start": {"each": "game", "do": "choose pick"}})";
  check_says(complaint_about(game), "say who chooses, as in 'red chooses pick'");
}

TEST_CASE("options are counted by side, and are events") {
  SmallGame game = game_choosing(three_options(), "ammo = d4 - 1; choose pick",
                                 R"("triggers": {"t": {"on": "pick.many", "do": "out = 1000"}})");
  game.measures = R"("picks": {"count": "pick", "share_by": "option"})";
  const Solved solved(game);
  CHECK(solved["choice.pick.offered.red.ten"] == exactly(0.75));
  CHECK(solved["choice.pick.red.ten"] == exactly(1.0 / 3));
  CHECK(solved["choice.pick.taken.red.ten"] == exactly(4.0 / 9));
  CHECK(solved["picks.many"] == exactly(1.0 / 12));
  CHECK(solved["result"] == exactly((7 + 40 + 1000) / 12.0));

  const Solved numbers(game_choosing(R"("from": -1, "to": "d2")", "choose pick"));
  CHECK(numbers["choice.pick.offered.red.2"] == exactly(0.5));
  CHECK(numbers["choice.pick.taken.red.-1"] == exactly(7.0 / 24));
  const Solved figures(game_choosing(nearby_enemies("'Bud'"), "choose pick"));
  CHECK(figures["choice.pick.options.red"] == exactly(3));
  CHECK(figures["choice.pick.red.Bud"] == exactly(1));
}

TEST_CASE("a ban closes an option wherever another is open") {
  check_choice(three_options("one"), "choose pick", 10, R"("bans": ["pick.one"])");
  check_choice(three_options("one"), "choose pick", 1, R"("bans": ["blue.pick.one"])");
  check_choice(three_options(), "ammo = 0; choose pick", 1, R"("bans": ["red.pick.one"])");
  check_choice(R"("among": "enemies")", "out = (choose pick).hp", 3, R"("bans": ["pick.Bob"])");
  check_choice(R"("from": 1, "to": 4)", "out = choose pick", 7.0 / 3, R"("bans": ["pick.3"])");
  check_choice(R"("from": 1, "to": 4, "script": 9)", "out = choose pick", 2, R"("bans": ["pick.3", "pick.4"])");
}

TEST_CASE("a ban that names nothing is refused") {
  const auto check_ban = [](const std::string& bans, std::string_view part) {
    check_bad_choice(three_options(), "choose pick", part, R"("bans": [)" + bans + "]");
  };
  check_ban(R"("pick.tne")", "has no option 'tne'");
  check_ban(R"("pik.ten")", "there is no choice 'pik'; did you mean 'pick'?");
  check_ban(R"("rad.pick.ten")", "there is no side or choice 'rad'; did you mean 'red'?");
  check_ban(R"("red.pick")", "as in pick.one");
  check_ban(R"("pick.one", "pick.ten", "blue.pick.many")", "this leaves blue no option");
  check_bad_choice(R"("from": 1, "to": 2)", "choose pick", "are numbers", R"("bans": ["pick.two"])");
}

TEST_CASE("'in it' means the option, and not the figure that is asked about") {
  check_choice(R"j("among": "goals", "sees": {"theirs": "count(enemies in it)", "hurt": "total(enemies in it, it.hp)"},
                   "script": "option_with_most(theirs + hurt)")j",
               "let goal = choose pick; out = total(enemies in goal, it.hp)", 4);
}

TEST_CASE("a strategy takes the script's place for one side") {
  const auto check_strategy = [](const std::string& strategy, double expected) {
    check_choice(three_options("one"), "choose pick; choose pick; out = 2 * out; 'Bea' chooses pick", 2 * expected + 1,
                 R"("strategies": {"red": )" + strategy + "}");
  };
  check_strategy(R"({"pick": "random"})", 11);
  check_strategy(R"({"pick": {"script": "ten if out == 0 else one"}})", 11);
  check_strategy(R"({"pick": {"script": "ten if mark.hp > 0 else ten"}})", 2);
  check_strategy(R"({"pick": {"table": {"options": ["one", "ten"], "asks": [], "tree": ["0:1,1:2"]}}})", 14);
  check_strategy(R"({"pick": {"table": {"options": ["many"], "asks": [], "tree": ["0"]}}})", 2);
  check_strategy(R"({"pick": {"table": {"options": ["one", "ten"], "asks": [{"word": "out"}], "tree": ["0<1 1 0"]}}})",
                 11);
}

TEST_CASE("a table's sure picks are taken where they are open, and its mixes are thrown for") {
  const auto check_table = [](const std::string& choice, const std::string& line, const std::string& table,
                              double expected) {
    check_choice(choice, line, expected, R"("strategies": {"red": {"pick": {"table": {)" + table + "}}}}");
  };
  const std::string labels = three_options("one") + R"(, "sees": {"left": "ammo", "low": "ammo < 2", "how": "mood"})";
  const std::string options = R"("options": ["one", "ten", "many"], )";
  check_table(labels, "ammo = d4; choose pick",
              options + R"("asks": [{"sees": "left"}], "tree": ["0<2 1 0<3 2 0<4 2 0:1,2:1"])",
              (10 + 1 + 100 + 50.5) / 4);
  check_table(labels, "ammo = d4; choose pick",
              options + R"("asks": [{"open": "many"}, {"sees": "low"}], "tree": ["0<1 1<1 0 1 2"])",
              (10 + 1 + 200) / 4.0);
  check_table(labels, "choose pick; ammo = 3; choose pick; choose pick; choose pick",
              options + R"("asks": [{"sees": "left"}], "tree": ["0<3 1 0:1,2:1"])", 10 + 3 * 50.5);
  check_table(labels, "mood = wary if d4 == 1 else bold; choose pick",
              options + R"("asks": [{"sees": "how", "labels": ["bold", "wary"]}], "tree": ["0<1 0 1"])", 13 / 4.0);
  check_table(R"("from": -3, "to": "ammo", "sees": {"left": "ammo"}, "script": "0")",
              "ammo = d4; out = 10 + choose pick",
              R"("options": [-3, 3], "asks": [{"sees": "left"}], "tree": ["0<2 0 1"])", (7 + 10 + 13 + 13) / 4.0);
  check_table(R"("among": "enemies within 3 * ammo + 3", "sees": {"left": "ammo"}, "script": "'Bob'")",
              "ammo = d2; out = (choose pick).hp", R"("options": ["Bea"], "asks": [], "tree": ["0"])", 1);
  // Bud is out of reach at first, and nothing is then seen of him.
  check_table(
      R"("among": "enemies within 3 * ammo", "sees": {"left": "it.hp - ammo"}, "script": "'Bob'")",
      "ammo = d4; out = (choose pick).hp",
      R"("options": ["Bea", "Bob", "Bud"], "asks": [{"sees": "left", "of": "Bud"}, {"sees": "left", "of": "Bea"}],
                 "tree": ["1<-2 2 0<1 1 0"])",
      (0 + 4 + 2 + 0) / 4.0);
  // After the table's named words come who acts, which `choose` it is, and the `let` values that still matter.
  const std::string two = R"("options": {"one": {"do": "out += 1"}, "ten": {"do": "out += 10"}})";
  const std::string of_two = R"("options": ["one", "ten"], )";
  check_table(two, "choose pick; choose pick; choose pick",
              of_two + R"("asks": [{"word_after": 1}], "tree": ["0<2 0 1"])", 12);
  check_table(two, "let die = d4; choose pick; out += die",
              of_two + R"("asks": [{"word_after": 2}], "tree": ["0<4 0 1"])", 13 / 4.0 + 2.5);
  check_table(two, "choose pick", of_two + R"("asks": [{"word_after": 2}], "tree": ["0<-5 1 0"])", 10);
  // Answers beyond those that the tree tells apart are like the nearest, at either end.
  check_table(two + R"(, "sees": {"left": "ammo"})", "ammo = d10 - 5; choose pick",
              of_two + R"("asks": [{"sees": "left"}], "tree": ["0<-1 1 0<2 0 1"])", (7 * 10 + 3) / 10.0);
}

TEST_CASE("a network plays by each kind of input, on both engines") {
  const auto check_network = [](const std::string& choice, const std::string& line, const std::string& network,
                                double expected) {
    check_choice(choice, line, expected, R"("strategies": {"red": {"pick": {"learned": {)" + network + "}}}}");
  };
  const std::string numbers = R"("from": 1, "to": 3, "sees": {"left": "ammo"})";
  // Only the last unit counts. It is above 0 where ammo is high, and then favours 3.
  const auto by_last_unit = [](const std::string& low, const std::string& high) {
    const std::string others = "0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 ";
    return fmt::format(R"("pick": "highest", "sees": {{"left": {{"{1}": "{0}-256", "{2}": "{0}256"}}}},
                          "weights": {{"1": "{0}0", "3": "{0}256"}})",
                       others, low, high);
  };
  for (const char* ammo : {"d4 + 1", "1000 * d4 - 2500"})
    check_network(numbers, fmt::format("ammo = {}; out = choose pick", ammo), by_last_unit("3", "4"), 2);
  check_network(numbers, "ammo = d2 - 2000000000; out = choose pick", by_last_unit("-2147483648", "-2147483647"), 3);
  check_network(numbers, "out = choose pick", R"("below_highest": {"0": "0", "2": "-512"})", (1 + 2 * 2 + 4 * 3) / 7.0);
  check_network(R"("from": 1, "to": 3, "script": "2")", "out = choose pick", R"("scripted": {"0": "0", "1": "256"})",
                2);
  check_network(R"("from": 1, "to": 4, "script": "2")", "out = choose pick",
                R"("pick": "highest", "scripted": {"0": "0", "1": "256"})", 2);
  check_network(R"("from": -3, "to": 2, "script": "-1")", "out = 9 + choose pick",
                R"("pick": "highest", "scripted": {"0": "0", "1": "256"})", 8);
  check_network(three_options(), "choose pick", R"("options": {"one": "0", "ten": "-256", "many": "0"})", 12 / 3.0);
  check_network(nearby_enemies("'Bob'"), "out = (choose pick).hp",
                R"("pick": "highest", "sees": {"left": {"0": "-256", "4": "0"}, "gap": {"0": "0", "8": "-8"}})", 4);
}

TEST_CASE("a network picks between two labels by each kind of input, on both engines") {
  const auto check_pair = [](const std::string& more, const std::string& network, double expected) {
    check_choice(R"("options": {"one": {"do": "out += 1"}, "ten": {"do": "out += 10"}})" + more,
                 "ammo = 1000 * d4; choose pick", expected,
                 R"("strategies": {"red": {"pick": {"learned": {)" + network + "}}}}");
  };
  const std::string greedy = R"("pick": "highest", )";
  const std::string sees = R"(, "sees": {"left": "ammo", "is_ten": "it is ten"})";
  const std::string script = R"(, "script": "ten if ammo > 1000 else one")";
  check_pair("", greedy + R"("options": {"one": "5", "ten": "5"})", 1);
  check_pair("", R"("options": {"one": "0", "ten": "-512"})", (4 + 10) / 5.0);
  check_pair("", R"("options": {"one": "-9000", "ten": "9000"})", 10);
  check_pair("", R"("below_highest": {"0": "256", "1": "0"})", (1 + 2 * 10) / 3.0);
  check_pair(script, greedy + R"("scripted": {"0": "1", "1": "0"})", (10 + 3) / 4.0);
  check_pair(sees, R"("sees": {"is_ten": {"0": "0", "1": "768"}})", (1 + 8 * 10) / 9.0);
  check_pair(sees, greedy + R"("sees": {"left": {"1500": "0 -256", "3500": "0 256"}},
                               "weights": {"one": "0 0", "ten": "0 256"})",
             (2 + 2 * 10) / 4.0);
}

TEST_CASE("a network picks among a few labels, open or not, on both engines") {
  const auto check_few = [](const std::string& more, const std::string& ammo, const std::string& network,
                            double expected) {
    check_choice(R"("options": {"a": {"do": "out = 1"}, "b": {"if": "ammo > 0", "do": "out = 10"},
                                "c": {"do": "out = 100"}, "d": {"do": "out = 1000"}})" +
                     more,
                 "ammo = " + ammo + "; choose pick", expected,
                 R"("strategies": {"red": {"pick": {"learned": {)" + network + "}}}}");
  };
  const std::string greedy = R"("pick": "highest", )";
  const std::string halving = R"("options": {"a": "0", "b": "-256", "c": "-512", "d": "-768"})";
  const std::string sees = R"(, "sees": {"left": "ammo", "is_c": "it is c"})";
  const std::string script = R"(, "script": "d if ammo > 1 else c")";
  check_few("", "1", halving, (8 + 4 * 10 + 2 * 100 + 1000) / 15.0);
  check_few("", "0", halving, (8 + 2 * 100 + 1000) / 11.0);
  check_few("", "1", R"("options": {"a": "-9000", "b": "0", "c": "9000", "d": "0"})", 100);
  check_few("", "1", greedy + R"("options": {"a": "0", "b": "5", "c": "5", "d": "5"})", 10);
  check_few("", "1", R"("below_highest": {"0": "768", "3": "0"})", (1 + 2 * 10 + 4 * 100 + 8 * 1000) / 15.0);
  check_few(script, "d2", greedy + R"("scripted": {"0": "0", "1": "1"})", (100 + 1000) / 2.0);
  check_few(sees, "1", R"("sees": {"is_c": {"0": "0", "1": "512"}})", (1 + 10 + 4 * 100 + 1000) / 7.0);
  check_few(sees, "d4", greedy + R"("sees": {"left": {"1": "0 -256", "4": "0 256"}},
                                    "weights": {"a": "0 0", "b": "0 0", "c": "0 0", "d": "0 256"})",
            (1 + 1000) / 2.0);
}

TEST_CASE("a network takes the highest of many labels, on both engines") {
  check_choice(
      R"("options": {"a": {}, "b": {}, "c": {"do": "out = 1"}, "d": {}, "e": {}, "f": {"do": "out = 10"}},
                  "script": "f if ammo > 1 else c")",
      "ammo = d4; choose pick", (1 + 3 * 10) / 4.0,
      R"("strategies": {"red": {"pick": {"learned": {"pick": "highest", "scripted": {"0": "-9", "1": "-8"}}}}})");
}

TEST_CASE("the engines pick alike by weight, however close the throw") {
  for (const char* options : {R"(["a", "b"])", R"(["a", "b", "c"])", R"(["a", "b", "c", "d"])"}) {
    const SmallGame game =
        game_choosing(fmt::format(R"("options": {}, "sees": {{"left": "ammo"}})", options), "ammo = d1000; choose pick",
                      R"("strategies": {"red": {"pick": {"learned": {"sees": {"left": {"1": "0 0", "1000": "0 6000"}},
             "options": {"a": "0 0", "b": "3000 0", "c": "2500 0", "d": "2900 0"},
             "weights": {"a": "0 256", "b": "0 0", "c": "0 64", "d": "0 8"}}}}})");
    CHECK(engine_disagreement(game.program(), 50'000) == "");
  }
}

TEST_CASE("a side with a mix keeps to one plan for the whole game") {
  check_choice(three_options("one"), "choose pick; choose pick; out = out * out", (4 + 2 * 400) / 3.0,
               R"("strategies": {"red": {"mix": [{"weight": 1, "plan": {}},
                                                 {"weight": 2, "plan": {"pick": {"script": "ten"}}}]}})");
}

TEST_CASE("fixed orders that are moved into a choice give the same games") {
  const auto result_of = [](const SmallGame& game) {
    const rules::Program program = game.program();
    return played(program, 500).sums(cell_named(program, "result").top);
  };
  const std::string choice =
      R"j("options": {"hit": {"do": "out += d8 * random(enemies).hp"}, "miss": {"do": "out -= d6"}},
                                 "script": "hit if d6 > 2 else miss")j";
  const sim::Sums fixed = result_of(
      game_choosing(choice, "if d6 > 2 then out += d8 * random(enemies).hp; out += d6 else out -= d6; out += d6"));
  CHECK(result_of(game_choosing(choice, "choose pick; out += d6")) == fixed);
  // Nor does a choice at random use up anyone's dice.
  CHECK(result_of(game_choosing(R"("from": 1, "to": 6)", "choose pick; out = d6 * random(enemies).hp")) ==
        result_of(game_choosing(choice, "out = d6 * random(enemies).hp")));
}

TEST_CASE("a replay tells what was taken and what was turned down") {
  const sim::Trace trace =
      sim::trace(game_choosing(nearby_enemies("'Bob'"), "choose pick").program({.narrate = true}), 1, 1);
  const auto told = std::ranges::find(trace.moments, rules::NoteKind::choice, &sim::Moment::kind);
  REQUIRE(told != trace.moments.end());
  CHECK(told->after == "Bob");
  CHECK(told->declined == std::vector<std::string>{"Bea", "Bud"});
}

TEST_CASE("'choose' is still free to be a name") {
  check_line({.attributes = R"("choose": 3, "chooses": 1)"}, "choose += chooses; out = choose d2 + choose", 10);
  check_line({.rules = R"j("actions": {"choose(n)": "out = n"})j"}, "choose(4)", 4);
  check_choice(three_options("ten"), "let choose = 2; move choose toward hill; choose pick; out += range(hill)", 28);
  check_line({.rules = R"("choices": {"keep": {"from": 2, "to": 4}, "from": {"from": 1, "to": 1}})"},
             "let n = choose from; out = n + choose keep", 4);
}

TEST_CASE("a faulty choice is told what to write") {
  check_bad_choice("", "choose pick", R"(this choice needs "options", or "among", or "from" and "to")");
  check_bad_choice(R"("from": 1)", "choose pick", R"(needs "to")");
  check_bad_choice(R"("options": {})", "choose pick", "a choice needs options");
  check_bad_choice(R"("from": 1, "to": 2, "among": "enemies")", "choose pick", "cannot have both");
  check_bad_choice(three_options(), "choose pik", "unknown choice 'pik'; did you mean 'pick'?");
  check_bad_choice(three_options(), "pick", "'pick' is a choice; write 'choose pick'");
  check_bad_choice(three_options("one if hp > 0 else bold"), "choose pick", "has no option 'bold'");
  check_bad_choice(three_options("choose pick"), "choose pick", "a script cannot make another choice");
  check_bad_choice(three_options(), "say {choose pick}", "nothing can be chosen here");
  check_bad_choice(nearby_enemies("'Bob' if gap > 2 else 'Bea'"), "choose pick", "'gap' is seen of each option");
  check_bad_choice(nearby_enemies("option_with_lest(gap)"), "choose pick", "did you mean 'option_with_least'?");
  check_bad_choice(nearby_enemies("3"), "choose pick", "expected a figure");
  check_bad_choice(R"("from": 0, "to": 1000)", "choose pick", "at most 1000 numbers");
  check_bad_choice(R"("from": 0, "to": "ammo * 500")", "choose pick", "more than the limit of 1000 numbers");
}

}  // namespace
}  // namespace sandtable::test
