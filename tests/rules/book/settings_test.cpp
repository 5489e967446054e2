#include "rules/book/settings.hpp"

#include "tests/rules/book/books.hpp"

namespace sandtable::rules {
namespace {

using namespace test;

std::vector<Setting> settings_from(const std::vector<std::string>& typed) {
  std::vector<Setting> settings(typed.size());
  std::ranges::transform(typed, settings.begin(), parse_setting);
  return settings;
}

Rulebook set_in(const Rulebook& book, const std::vector<std::string>& typed) {
  return with_settings(book, settings_from(typed));
}

const char* const odd_names = R"({
  "attributes": {"wind": {"of": "game", "start": 2}, "points": {"of": "side"}, "ammo": 1, "brave": false,
                 "state": {"one_of": ["fit", "dug in"]}},
  "tables": {"down": {"throw": "d6", "rows": {"best": "6+", "never": "-", "fair": "3-5", "poor": "2 or less"}},
             "crt": {"throw": "d6", "rows": {"1-2": "miss", "3-6": "hit"}},
             "edges": {"throw": "d6", "rows": {"a": {"up_to": 2}, "b": {"up_to": 4}, "c": {}}}},
  "sides": {"red": {"figures": {"O'Neil, \"Red\"": {"ammo": 5}, "=Lt. X.": {}, "Żółć": {"copies": 2, "ammo": 2}}}}})";

TEST_CASE("a band's top moves the start of the next band") {
  const Rulebook generals = shipped_book("generals");
  const Rulebook book = set_in(generals, {"character.rash=0", "chart.timid.C=80", "chart.timid.D=80"});
  CHECK(bands_of(entry_named(book.tables, "character")) == "none, 1-30, 31-70, 71-95, 96-100");
  CHECK(bands_of(entry_named(book.tables, "chart"), 4) == "1-10, 11-25, 26-80, none, 81-100");
  CHECK(bands_of(entry_named(book.tables, "chart"), 3) == bands_of(entry_named(generals.tables, "chart"), 3));
  CHECK(fingerprint(set_in(book, {"character.rash=5", "chart.timid.C=45", "chart.timid.D=70"})) ==
        fingerprint(generals));
  CHECK(bands_of(set_in(book_from(odd_names), {"down.poor=0", "down.never=7"}).tables[0]) == "8+, 6-7, 1-5, 0 or less");
}

TEST_CASE("bands that cross are a fault of their own kind") {
  const Rulebook generals = shipped_book("generals");
  for (const char* crossing :
       {"character.rash=31", "character.brave=4", "character.rash=-1", "character.cautious=101"}) {
    CHECK(adjust(generals, {parse_setting(crossing)}).crossing);
    CHECK_THROWS_AS(set_in(generals, {crossing}), BadInput);
  }
  CHECK(adjust(book_from(odd_names), {{"edges.a", "5"}}).crossing);
}

TEST_CASE("a value that could be thousands or a fraction is refused, unless only one reading is possible") {
  const Rulebook book = book_from(R"({"params": {"n": 1}, "attributes": {"mark": {"one_of": ["old", "1.000"]}},
      "ground": {"size": [1800, 20]}, "sides": {"us": {"figures": {"Al": {"x": 1, "y": 1}}}}})");
  for (const Case& one : std::vector<Case>{{"n=1.000", "'1.000' could mean 1000 or 1; write 1000 or 1"},
                                           {"n=-2,500", "could mean -2500 or -2.5"},
                                           {"n=12 000", "write '12 000' as 12000"},
                                           {"Al.x=1.200", "could mean 1200 or 1.2"}}) {
    check_says(refusal_of([&] { set_in(book, {one.input}); }), one.expected);
  }
  const Rulebook set = set_in(book, {"n=20.0", "Al.x=1.125", "Al.y=1.200", "Al.mark=1.000"});
  CHECK(find_knob(set, "n").value == "20");
  CHECK(find_knob(set, "Al.x").value == "1.125");
  CHECK(find_knob(set, "Al.y").value == "1.2");
  CHECK(find_knob(set, "Al.mark").value == "'1.000'");
}

TEST_CASE("one figure's value outlasts its side's, in either order") {
  const Rulebook ambush = shipped_book("bridge_ambush");
  const Rulebook book = set_in(ambush, {"Sgt. Mushe.ammo=4", "colonials.ammo=9"});
  CHECK(find_knob(book, "Sgt. Mushe.ammo").number == 4);
  CHECK(find_knob(book, "Grit Steele.ammo").number == 9);
  CHECK(find_knob(book, "colonials.ammo").value.empty());
  CHECK(fingerprint(book) == fingerprint(set_in(ambush, {"colonials.ammo=9", "Sgt. Mushe.ammo=4"})));
}

TEST_CASE("knobs tell their values and bounds") {
  const Rulebook book = shipped_book("bridge_ambush");
  CHECK(find_knob(book, "per_round").plausible == std::array{15, 25});
  CHECK(find_knob(book, "Pythagoras.aim").number == 25);
  CHECK(find_knob(book, "Lt. Hambone.y").number == 11.5);
  CHECK(find_knob(book, "indians.count").max == 8);
  CHECK(find_knob(book, "wound_place.agility").column == "wound_place");
  CHECK(find_knob(book, "wound_place.agility").basis == Basis::stated);
  CHECK_FALSE(find_knob(book, "reaction.zone_1").number);
}

TEST_CASE("every knob listed can be set to the value that it has") {
  for (const Rulebook& book : {shipped_book("opening_duel"), shipped_book("generals"), book_from(odd_names)}) {
    for (const Knob& knob : list_knobs(book)) {
      CAPTURE(knob.name);
      if (!knob.value.empty())
        CHECK(find_knob(set_in(book, {knob.name + '=' + knob.value}), knob.name).value == knob.value);
    }
  }
}

TEST_CASE("the overlay written for some settings makes the same rules") {
  const auto check_overlay = [](const std::string& scenario, const std::vector<std::string>& typed) {
    const Rulebook book = book_from(scenario);
    const std::string overlay = overlay_text(book, settings_from(typed), "\"tuned\"");
    CAPTURE(overlay);
    const Rulebook from_overlay = book_from(scenario, {overlay});
    const Rulebook from_settings = set_in(book, typed);
    CHECK(fingerprint(from_settings) != fingerprint(book));
    for (const Knob& knob : list_knobs(from_settings)) CHECK(find_knob(from_overlay, knob.name).value == knob.value);
  };
  check_overlay(R"({"include": "generals"})", {"ride=3", "chart.timid.D=80", "character.rash=0"});
  check_overlay(R"({"include": "bridge_ambush"})",
                {"indians.count=4", "indians.ammo=9", "Pythagoras.ammo=1", "Pythagoras.x=20.5", "reaction.zone_1=40"});
  check_overlay(odd_names, {"wind=3", "red.points=2", "red.ammo=7", "Z\u0307ółć 2.state=Dug In", "=Lt. X..brave=yes",
                            "O'Neil, \"Red\".ammo=4", "crt.1-2=3", "down.never=6"});
}

TEST_CASE("a bad setting is refused, naming the option") {
  const Rulebook book = shipped_book("bridge_ambush");
  const std::vector<Case> cases = {
      {"per_rond=1", "--set: unknown name 'per_rond'; did you mean 'per_round'?"},
      {"Sgt Mushe.ammo=1", "did you mean 'Sgt. Mushe.ammo'?"},
      {"ammo=1", "as in indians.ammo"},
      {"wound_place.combat=90", "the last band"},
      {"per_round", "expected NAME=VALUE"},
      {"per_round=", "no value"},
      {"per_round=20.5", "not a whole number"},
      {"per_round=many", "expected a whole number"},
      {"per_round=-1", "must be at least 0"},
      {"indians.count=9", "from 1 to 8"},
      {"indians.ammo=-1", "must be at least 0"},
      {"indians.ammo=1.5", "not a whole number"},
      {"indians.state=routng", "did you mean 'routing'?"},
      {"indians.holds_fire=3", "true or false"},
      {"boxes=9", "set twice"},
  };
  for (const Case& one : cases) check_says(refusal_of([&] { set_in(book, {"boxes=8", one.input}); }), one.expected);
}

}  // namespace
}  // namespace sandtable::rules
