// Profiles and armies as they are read, changed and written out again.
#include <fmt/format.h>

#include "rules/book/export.hpp"
#include "rules/book/settings.hpp"
#include "rules/book/stats.hpp"
#include "tests/rules/book/books.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::rules {
namespace {

using namespace test;

std::string game_with_units(const std::string& units) {
  return R"({"params": {"drill": 3}, "attributes": {"kind": {"one_of": "unit"}},
    "sides": {"red": {"army": {"kind": {"Veterans": 2}}}},
    "profiles": {"weapon": {"rows": {"carbine": {"reach": 18}, "launcher": {"reach": 24}, "2 pounder": {"reach": 36}}},
                 "unit": )" +
         units + "}}";
}

std::string plain_game() {
  return game_with_units(R"({"rows": {
    "veterans":   {"models": 5, "quality": 3, "pierce": -1, "fearless": true, "weapons": "4 carbine, launcher"},
    "heavy_team": {"models": "d3", "quality": "drill", "fearless": false, "weapons": {"2 pounder": 2}}}})");
}

Rulebook with_unit_sheet(const std::string& sheet) {
  const Scratch scratch;
  return book_from(game_with_units(fmt::format(R"({{"file": "{}"}})", scratch.write("units.csv", sheet))));
}

Rulebook with_unit_changes(const std::string& rows) {
  return book_from(plain_game(), {R"({"profiles": {"unit": {"rows": {)" + rows + "}}}}"});
}

TEST_CASE("a sheet of profiles gives the same rules as JSON, however it is typed") {
  const std::string expected = fingerprint(book_from(plain_game()));
  for (const char* sheet : {"Unit,Models,Quality,Pierce,Fearless,Weapons\n"
                            "Veterans,5,3,-1,yes,\"4 carbine, launcher\"\nHeavy team,d3,drill,,no,2 2 pounder\n",
                            "\uFEFFArmy list;;;;;;\r\n\r\nWeapons;Name;Fearless?;Quality (d6);Models;Pierce;Notes\r\n"
                            ";Infantry;;;;;\r\n4x Carbines + 1 Launcher;VETERANS;x;3+;5,0;−1;Old hands\r\n"
                            "2 Pounder (2); Heavy-Team ;FALSCH;Drill;d3;-;\r\n",
                            "| Units | Models | Quality | Pierce | Fearless | Weapons |\n|---|---|---|---|---|---|\n"
                            "| veterans | 5 | '3+ | -1 | TRUE | carbine x3; carbine; launcher |\n"
                            "| heavy_team | d3 | drill | n/a | N | 2 × 2 pounders |\n"}) {
    INFO(sheet);
    CHECK(fingerprint(with_unit_sheet(sheet)) == expected);
  }
}

TEST_CASE("a cell that could be misread is refused at its place") {
  for (const auto& [cell, expected] : std::vector<Case>{
           {"Melee", "units.csv:3:8: profiles.unit: the column 'reach' holds numbers, so this cannot be 'Melee'"},
           {"drll", "did you mean 'drill'?"},
           {"03-Jan", "is a date"},
           {"1-3", "could be a date, a range or a sum"},
           {"\"1,000\"", "could mean 1000"},
           {"2.5", "is not a whole number"},
           {"#REF!", "a spreadsheet's error"},
           {"6,7", "no heading above it"}}) {
    check_says(
        refusal_of([&, &cell = cell] { with_unit_sheet("Unit,Reach\nVeterans,12\nScouts," + cell + "\nCooks,1\n"); }),
        expected);
  }
  check_says(refusal_of([] { with_unit_sheet("Unit,Reach\nVeterans,1\nveterans,2\n"); }), "is given twice");
  check_says(refusal_of([] { with_unit_sheet("Unit,Reach,Reach (cm)\nVeterans,1,2\n"); }), "two columns are headed");
}

TEST_CASE("an overlay changes a cell, or adds a row or a column") {
  const Rulebook book = with_unit_changes(R"("Veterans": {"Quality": 2, "save": "4+"},
      "scouts": {"models": 1, "quality": 4, "fearless": "no", "weapons": "-"})");
  CHECK(profile_sheet(entry_named(book.profiles, "unit")) ==
        "profile,models,quality,pierce,fearless,weapons,save\n"
        "veterans,5,2,-1,yes,\"4 carbine, launcher\",4\n"
        "heavy_team,d3,drill,-,no,2 2 pounder,-\n"
        "scouts,1,4,-,no,-,-\n");
  CHECK(book.attributes[0].one_of.size() == 3);
  check_says(
      refusal_of([] { with_unit_changes(R"("veteran": {"quality": 2})"); }),
      R"(there is no profile 'veteran' to change, and a new one needs "models", "fearless" and "weapons"; did you)");
  check_says(refusal_of([] { with_unit_changes(R"("veterans": null)"); }), "kind cannot be 'Veterans'");
}

TEST_CASE("a mortar team's mortar is the weapon, and not the team") {
  const Rulebook book = book_from(R"({"profiles": {"unit": {"rows": {"mortar": {"arm": "mortar"}}},
                                                   "weapon": {"rows": {"mortar": {"reach": 48}}}}})");
  CHECK(book.profiles[0].columns[0].profiles == "weapon");
}

TEST_CASE("exported profiles change nothing") {
  const Rulebook book = book_from(plain_game());
  const Scratch scratch;
  std::string sets;
  for (const ProfileSet& set : book.profiles)
    sets += fmt::format(R"("{}": {{"file": "{}"}},)", set.name, scratch.write(set.name + ".csv", profile_sheet(set)));
  CHECK(fingerprint(book_from(plain_game(), {R"({"profiles": {)" + sets + "}}"})) == fingerprint(book));
}

TEST_CASE("every cell and every army's number can be set, and an overlay written for it") {
  const Rulebook book = book_from(plain_game());
  for (const Setting& setting : std::vector<Setting>{{"unit.veterans.quality", "2"},
                                                     {"unit.Heavy team.pierce", "d3 + 1"},
                                                     {"unit.veterans.pierce", "-"},
                                                     {"unit.veterans.fearless", "no"},
                                                     {"unit.veterans.weapons", "launcher x2"},
                                                     {"unit.veterans.weapons.carbine", "0"},
                                                     {"unit.heavy_team.weapons.launcher", "3"},
                                                     {"weapon.2 pounder.reach", "40"},
                                                     {"red.army.veterans", "drill"},
                                                     {"red.army.heavy_team", "1"},
                                                     {"red.kind", "heavy_team"}}) {
    INFO(setting.name);
    const std::string changed = fingerprint(with_settings(book, {setting}));
    CHECK(changed != fingerprint(book));
    CHECK(fingerprint(book_from(plain_game(), {overlay_text(book, {setting}, "")})) == changed);
  }
  CHECK(find_knob(book, "unit.heavy_team.quality").number == 3);
  CHECK(find_knob(book, "unit.veterans.weapons.carbine").number == 4);
  CHECK(find_knob(book, "red.army.heavy_team").number == 0);
  const auto told = [&](const Setting& setting) { return refusal_of([&] { with_settings(book, {setting}); }); };
  check_says(told({"unit.veteran.quality", "2"}), "did you mean 'unit.veterans.quality'?");
  check_says(told({"unit.veterans.weapons", "2 carbin"}), "weapons cannot be 'carbin'; did you mean 'carbine'?");
  check_says(told({"unit.veterans.weapons.carbine", "1000"}), "over the limit of 1000");
  check_says(told({"unit.veterans.fearless", "3"}), "is yes or no");
  check_says(told({"red.army.veterans", "-1"}), "must be at least 0");
  check_says(told({"red.count", "1"}), "as in red.army.veterans");
}

TEST_CASE("a mistake in an army is told with the form to write") {
  for (const auto& [overlay, expected] :
       std::vector<Case>{{R"("sides": {"red": {"army": {"veterans": 2}}})", R"(as in "army": {"kind": {"veterans": 2)"},
                         {R"("sides": {"red": {"army": "2 veterans"}})", R"(as in "army": {"kind": {"veterans": 2)"},
                         {R"("sides": {"red": {"army": {"unit": {"veterans": 2}}}})", "the only choice is 'kind'"},
                         {R"("sides": {"red": {"army": {"kind": {"veterens": 2}}}})", "did you mean 'veterans'?"},
                         {R"("sides": {"red": {"count": 1}})", R"(give an army's numbers under "army")"},
                         {R"("sides": {"red": {"deploy": "west"}})", "there is no area 'west'"},
                         {R"("ground": {"size": [9, 9]})", R"(add "deploy": "AREA")"},
                         {R"("profiles": {"unit": {"scouts": {"models": 1}}})", R"(a profile belongs inside "rows")"},
                         {R"("profiles": {"unit": {"rows": {"scouts": 4}}})", "expected { } here, as in"}}) {
    check_says(refusal_of([&overlay = overlay] { book_from(plain_game(), {'{' + overlay + '}'}); }), expected);
  }
}

TEST_CASE("a format-1 file keeps its own army, deploy, kind and unit, and its hash") {
  const Rulebook book = book_from(R"({
    "tables": {"unit": {"throw": "d6", "rows": {"veterans": "1-3", "recruits": "4-6"}}},
    "attributes": {"kind": {"one_of": "unit"}, "army": {"of": "side", "start": 1}, "deploy": false},
    "sides": {"red": {"army": 3, "deploy": true, "figures": {"Ann": {"kind": "recruits", "deploy": false}}}}})");
  CHECK(fingerprint(book) == "5ceaf29702b4162d");
  CHECK(find_knob(book, "red.army").value == "3");
  CHECK(find_knob(book, "unit.veterans").kind == Knob::Kind::band_top);
}

}  // namespace
}  // namespace sandtable::rules
