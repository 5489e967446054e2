// Profiles in formulas and steps, and the figures that armies field.
#include <fmt/format.h>

#include "rules/book/settings.hpp"
#include "rules/compile/code.hpp"
#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

// A mortar is both a unit and a weapon, and each has points.
constexpr std::string_view arms = R"json("params": {"drill": 2},
  "profiles": {
    "unit": {"rows": {
      "troopers": {"models": 10, "quality": "4+", "points": "10 * models + total(weapons, it.points)",
                   "weapons": "4 carbines, launcher", "sidearm": "blade", "rules": "Stubborn"},
      "mortar":   {"models": 3, "quality": "drill + 1", "points": 70, "weapons": ["mortar"], "fearless": "yes",
                   "rules": "Slow, Stubborn", "armour": "wounds + 1"},
      "porters":  {"models": 2, "quality": 6, "points": 5, "weapons": "-", "fearless": false}}},
    "weapon": {"rows": {
      "carbine":  {"reach": "18\"", "damage": 1, "points": 2},
      "launcher": {"reach": 24, "damage": "d3", "points": 15},
      "mortar":   {"reach": 48, "damage": "2d2 + reach / 24", "points": 30},
      "blade":    {"reach": "-", "damage": "d3", "points": 1}}}},
  "values": {"worth(thing)": "thing.points"},
  "tests": {"hit(w)": {"throw": "d6", "at_most": "w.reach / 12"}},
  "actions": {"fire(w)": "out += w.damage", "pay(thing)": "out += thing.points"})json";

SmallGame fielding(const std::string& army) {
  return {.attributes = R"("kind": {"one_of": "unit"}, "models": "kind.models", "wounds": 4)",
          .rules = std::string(arms),
          .sides = R"("red": {"army": {"kind": {)" + army + "}}}"};
}

// The line is taken by one figure of each profile in turn.
void check_by_profile(const std::string& line, double troopers, double mortar, double porters) {
  check_line(fielding(R"("troopers": 1)"), line, troopers);
  check_line(fielding(R"("mortar": 1)"), line, mortar);
  check_line(fielding(R"("porters": 1)"), line, porters);
}

TEST_CASE("a cell is read through a label, whatever it holds") {
  check_by_profile("out = models + 100 * kind.quality", 410, 303, 602);
  check_by_profile("out = kind.points", 123, 70, 5);
  check_by_profile("out = kind.fearless + 2 * (kind.sidearm is none) + 4 * kind.sidearm.points", 4, 3, 2);
  check_by_profile("wounds = 7; out = kind.armour", 0, 8, 0);
  check_line(fielding(R"("porters": 1)"), "out = unit.mortar.points + weapon.mortar.points + Troopers.Models", 110);
  check_line(fielding(R"("porters": 1)"), "kind = troopers; out = kind.models", 10);
}

TEST_CASE("a cell's formula is worked out for the figure whose profile it is") {
  check_line(fielding(R"("mortar": 1, "porters": 1)"),
             "if porters then 'red mortar 1'.wounds = 9; out = first(mortar friends).kind.armour", 10);
}

TEST_CASE("a list meets each thing once for each that is carried, and throws its dice each time") {
  const auto each = [](const std::string& army, const std::string& group, const std::string& steps) {
    return fielding(army).with_steps(fmt::format(R"({{"for_each": "{}", "do": "{}"}})", group, steps));
  };
  check_result(each(R"("troopers": 1)", "w in kind.weapons", "fire(w)"), 6);
  check_result(each(R"("mortar": 2, "porters": 1)", "w in self.kind.weapons", "fire(w)"), 10);
  check_result(each(R"("troopers": 1)", "kind.weapons", "if passes hit(it) then out += 1"), 1);
  check_result(each(R"("troopers": 1)", "w in kind.weapons where w.reach > 20", "out += w.points"), 15);
  check_result(each(R"("porters": 1)", "u in unit", "out += u.models"), 15);
}

TEST_CASE("lists can be counted, added up and searched") {
  check_by_profile("out = count(kind.weapons) + 10 * any(kind.weapons)", 15, 11, 0);
  check_by_profile("out = total(kind.weapons, it.damage)", 6, 5, 0);
  check_by_profile("out = highest(kind.weapons, it.reach).points", 15, 30, 0);
  check_by_profile("out = lowest(w in kind.weapons where w.reach > 5 * wounds, w.reach).reach", 24, 48, 0);
  check_by_profile("out = count(w in kind.weapons where w.reach <= 5 * wounds)", 4, 0, 0);
  check_by_profile("out = first(kind.weapons) is none", 0, 0, 1);
  check_by_profile("out = (stubborn in kind.rules) + 2 * (slow in kind.rules)", 1, 3, 0);
  check_by_profile("out = (carbine if wounds > 1 else blade) in kind.weapons", 1, 0, 0);
}

TEST_CASE("a unit and a weapon of one name keep their own cells") {
  const SmallGame game = fielding(R"("mortar": 1)");
  check_line(game, "out = worth(kind) - worth(first(kind.weapons))", 40);
  check_line(game, "pay(unit.mortar); pay(weapon.mortar)", 100);
  check_refused(game, "out = mortar.points", "is a profile of both 'unit' and 'weapon'; say which, as in unit.mortar");
}

TEST_CASE("reading by profile takes no more code for more profiles") {
  const auto size_with = [](int profiles) {
    std::string rows;
    for (int i = 0; i < profiles; ++i) rows += fmt::format(R"("p{}": {{"skill": {}}},)", i, i * i % 7);
    const SmallGame game{.steps = R"("out = kind.skill")",
                         .attributes = R"("kind": {"one_of": "unit"})",
                         .rules = R"("profiles": {"unit": {"rows": {)" + rows + "}}}"};
    return game.program().code->instructions.size();
  };
  CHECK(size_with(200) == size_with(4));
}

TEST_CASE("measures split by profile, and by what a profile holds") {
  SmallGame game = fielding(R"("troopers": 2, "mortar": 1)");
  game.steps = R"j({"for_each": "w in kind.weapons", "do": "let harm = w.damage; announce shot(w, harm)"})j";
  game.measures = R"("harm": {"count": "shot", "add": "harm", "by": ["kind", "w", "kind.fearless"]})";
  const Solved solved(game);
  CHECK(solved["harm.troopers"] == exactly(12));
  CHECK(solved["harm.mortar"] == exactly(5));
  CHECK(solved["harm.porters"] == exactly(0));
  CHECK(solved["harm.w.carbine"] == exactly(8));
  CHECK(solved["harm.fearless.yes"] == exactly(5));
}

TEST_CASE("a mistake with profiles is told with the form to write") {
  const SmallGame game = fielding(R"("troopers": 1)");
  check_refused(game, "out = kind.qualty", "the profiles of 'unit' have no column 'qualty'; did you mean 'quality'?");
  check_refused(game, "out = quality", "say of which profile, as in kind.quality");
  check_refused(game, "out = self.quality", "as in self.kind.quality");
  check_refused(game, "out = unit.quality", "as in kind.quality");
  check_refused(game, "out = unit.trooper.quality", "did you mean 'troopers'?");
  check_refused(game, "out = kind.weapons.reach", R"({"for_each": "w in kind.weapons")");
  check_refused(game, "out = count(kind.quality)", "the column 'quality' does not hold lists");
  check_refused(game, "out = nearest(kind.weapons)", "a list takes count, any, total, first, highest and lowest");
  check_refused(game, "kind.quality = 2", "a profile cannot change during a game");
  const auto with = [&](const std::string& row) {
    const std::string text = game.with_steps(R"j("out = total(kind.weapons, it.reach) + kind.quality")j").text();
    return refusal_of([&] { rules::compile(book_from(text, {R"({"profiles": {"unit": {"rows": {)" + row + "}}}}"})); });
  };
  check_says(with(R"("porters": {"weapons": "2 carbin"})"),
             "profiles.unit.rows.porters.weapons: 'carbin' is not a "
             "profile of 'weapon', so it has no 'reach'; did you mean");
  check_says(with(R"("porters": {"qualty": 2})"), "nothing reads the column 'qualty'; did you mean 'quality'?");
  check_says(with(R"("porters": {"quality": "points", "points": "quality"})"), "is worked out from itself");
  check_says(with(R"("troopers": {"models": "d6"})"), "dice cannot be thrown before play");
}

std::string fielded_names(const rules::Program& program) {
  std::string names;
  for (const rules::FigureInfo& figure : program.figures) names += figure.name + "; ";
  return names;
}

TEST_CASE("an army's numbers may be formulas, or 0, and may be set for any profile") {
  const rules::Rulebook book =
      book_from(fielding(R"("porters": "drill - 1", "Troopers": "250 / troopers.points")").text());
  const auto names = [&](const std::vector<rules::Setting>& settings) {
    return fielded_names(rules::compile(rules::with_settings(book, settings)));
  };
  CHECK(names({}) == "red troopers 1; red troopers 2; red porters 1; ");
  CHECK(names({{"drill", "1"}, {"unit.troopers.models", "20"}}) == "red troopers 1; ");
  CHECK(names({{"red.army.troopers", "0"}, {"red.army.mortar", "1"}}) == "red mortar 1; red porters 1; ");
  CHECK(names({{"red.kind", "mortar"}}) == "red mortar 1; red mortar 2; red mortar 3; ");
  CHECK(names({{"red.army.troopers", "0"}, {"red.army.porters", "0"}}).empty());
  check_says(refusal_of([&] {
               names({{"drill", "0"}});
             }),
             "army.kind.porters: this is -1, but must be from 0 to 10000");
  check_line(fielding(R"("porters": 1)"), "out = 'red troopers 1' is nobody", 1);
}

TEST_CASE("a figure throws the same dice however many others are fielded") {
  const auto thrown = [](const std::string& army) {
    const rules::Program program = fielding(army).with_steps(R"("let n = d1000; if porters then out = n")").program();
    return played(program, 20).sums(cell_named(program, "result").top).sum;
  };
  CHECK(thrown(R"("porters": 1)") == thrown(R"("troopers": 3, "porters": 1)"));
}

TEST_CASE("copies may be a formula, or 0") {
  SmallGame game{
      .steps = R"j("out += hp + 100 * ('Guard 3' is nobody)")j",
      .attributes = R"("hp": 1)",
      .sides = R"("red": {"figures": {"Guard": {"copies": "n"}, "Guard 2": {"hp": 5}, "Cook": {"copies": 0}}})"};
  for (const auto& [n, expected] : {std::pair(0, 0), {1, 101}, {2, 206}, {3, 7}}) {
    game.rules = fmt::format(R"("params": {{"n": {}}})", n);
    check_result(game, expected);
  }
}

TEST_CASE("armies spread over their areas, facing each other, clear of water") {
  const auto deployed = [](int count, const std::string& water) {
    SmallGame game = fielding("");
    game.rules += fmt::format(R"(, "ground": {{"size": [40, 24], "water": {{{}}}, "areas": {{
        "west": {{"x": [0, 8], "y": [0, 24]}}, "east": {{"x": [32, 40], "y": [0, 24]}}}}}})",
                              water);
    game.sides = fmt::format(R"("red": {{"army": {{"kind": {{"troopers": {0}}}}}, "deploy": "west"}},
        "blue": {{"figures": {{"Chief": {{}}}}, "army": {{"kind": {{"mortar": "{0} - 1"}}}}, "deploy": "east"}})",
                             count);
    return game.program();
  };
  const rules::Program three = deployed(3, "");
  for (int i = 0; i < 3; ++i) {
    CHECK(three.figures[i].start.x == 4);
    CHECK(three.figures[i].start.y == static_cast<float>(4 + 8 * i));
  }
  const rules::Program many = deployed(25, "");
  CHECK(many.figures.front().start.x > many.figures[24].start.x);
  for (int i = 0; i < 25; ++i) {
    CHECK(many.figures[i].start.x + many.figures[25 + i].start.x == doctest::Approx(40));
    CHECK(many.figures[i].start.y == many.figures[25 + i].start.y);
  }
  const rules::Program wet = deployed(9, R"("lake": {"x": [0, 10], "y": [0, 18]})");
  for (int i = 0; i < 9; ++i) CHECK(wet.figures[i].start.y > 18);
  check_says(refusal_of([&] { deployed(2, R"("sea": {"x": [0, 10], "y": [0, 24]})"); }), "no room to deploy in 'west'");
}

}  // namespace
}  // namespace sandtable::test
