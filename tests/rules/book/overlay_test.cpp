#include "tests/rules/book/books.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::rules {
namespace {

using namespace test;

Rulebook ambush_with(const std::vector<std::string>& overlays) { return shipped_book("bridge_ambush", overlays); }

TEST_CASE("the order of overlays changes nothing") {
  std::vector<std::string> names = {"duck", "leader", "reload", "cover", "card_order", "friend_routs", "fire_back"};
  const Rulebook first = load_rulebook({"bridge_ambush", names, scenarios_dir()});
  CHECK(first.warnings.empty());
  CHECK(names_of(entry_named(first.tests, "hit").modifiers) == "woods prone");
  CHECK(names_of(entry_named(first.tables, "reaction").rows) == "zone_1 zone_2 duck zone_3");
  for (int turn = 0; turn < 4; ++turn) {
    std::rotate(names.begin(), names.begin() + turn, names.end());
    std::ranges::reverse(names);
    CHECK(fingerprint(load_rulebook({"bridge_ambush", names, scenarios_dir()})) == fingerprint(first));
  }
}

TEST_CASE("the same overlay twice, however it is named, applies once") {
  const std::string path = (scenarios_dir() / "rulesets/../variants/cover.json").string();
  const Rulebook book = load_rulebook({"bridge_ambush", {"cover", path}, scenarios_dir()});
  CHECK(entry_named(book.tests, "hit").modifiers.size() == 1);
  CHECK(book.warnings.empty());
}

TEST_CASE("two overlays that set one thing say so, and the later wins") {
  const std::string thirty = R"({"params": {"per_round": 30}})";
  const Rulebook book = ambush_with({R"({"params": {"per_round": {"value": 10}}})", thirty});
  CHECK(entry_named(book.params, "per_round").value == 30);
  check_says(describe(book.warnings), "b.json:1:26: warning: params.per_round: two overlays set this");
  check_says(describe(book.warnings), "overrides a.json:1:36");
  check_says(describe(ambush_with({thirty, thirty}).warnings), "to the same value");
}

TEST_CASE("a plain value wins over the overlay that defines the parameter, in either order") {
  const std::string defines = R"({"params": {"bonus": {"value": 1, "min": 0}}})";
  const std::string sets = R"({"params": {"bonus": 5}})";
  for (const Rulebook& book : {ambush_with({defines, sets}), ambush_with({sets, defines})}) {
    CHECK(entry_named(book.params, "bonus").value == 5);
    CHECK(entry_named(book.params, "bonus").min == 0);
    CHECK(book.warnings.empty());
  }
}

TEST_CASE("two different modifiers of one name are refused, unless one overlay includes the other") {
  const std::string mine = R"("tests": {"hit": {"modifiers": {"woods": {"add": -5}}}}})";
  check_says(refusal_of([&] {
               ambush_with({R"({"include": "cover"})", "{" + mine});
             }),
             "different modifier named 'woods'");
  const Rulebook book = ambush_with({R"({"include": "cover"})", R"({"include": "cover", )" + mine});
  REQUIRE(entry_named(book.tests, "hit").modifiers.size() == 1);
  CHECK(entry_named(book.tests, "hit").modifiers[0].amount.text().value == "-5");
  CHECK(book.warnings.empty());
}

TEST_CASE("null removes an entry, and a clash over that is told in either order") {
  const std::string removes = R"({"measures": {"shots": null}})";
  const std::string changes = R"({"measures": {"shots": {"title": "Volleys"}}})";
  CHECK(ambush_with({removes}).measures.size() + 1 == ambush_with({}).measures.size());
  check_says(describe(ambush_with({changes, removes}).warnings), "removes what another sets");
  const Rulebook kept = ambush_with({removes, changes});
  check_says(describe(kept.warnings), "keeps what another removes");
  CHECK(entry_named(kept.measures, "shots").count.value == "hit");
}

TEST_CASE("some lists are joined, steps are replaced, and a key drops its rival") {
  const Rulebook book = ambush_with(
      {R"x({"title": "Not this", "headline": "shots", "attributes": {"state": {"one_of": ["pinned", "out"]}},
      "actions": {"give_ground(far)": "stop"}, "tests": {"morale": {"at_least": 3}}})x"});
  CHECK(book.title == "Bridge ambush");
  CHECK(book.headline.back().value == "shots");
  CHECK(entry_named(book.attributes, "state").one_of ==
        std::vector<std::string>{"steady", "routing", "fled", "out", "pinned"});
  CHECK(entry_named(book.actions, "give_ground").steps.size() == 1);
  CHECK(entry_named(book.actions, "give_ground").arguments.size() == 1);
  CHECK_FALSE(entry_named(book.tests, "morale").at_most);
}

TEST_CASE("a misspelt name in an overlay gets the likely spelling") {
  const std::vector<Case> cases = {
      {R"({"tests": {"moral": {"at_most": 3}}})", "morale"},
      {R"({"values": {"voley": {"modifiers": {"m": {"cap": 1}}}}})", "volley"},
      {R"({"tables": {"reacton": {"rows": {"zone_1": {"gives": "hold"}}}}})", "reaction"},
      {R"({"tables": {"reaction": {"rows": {"zone1": {"up_to": 3}}}}})", "zone_1"},
      {R"({"tables": {"reaction": {"rows": {"new": {"up_to": 3, "before": "zone3"}}}}})", "zone_3"},
      {R"({"tables": {"wound_place": {"rows": {"agilty": "34-67"}}}})", "agility"},
      {R"({"tables": {"wound_place": {"rows": {"agilty": {"do": "stop"}}}}})", "agility"},
      {R"({"turn": {"phases": {"acts": {"order": "random"}}}})", "act"},
      {R"({"sides": {"indains": {"count": 2}}})", "indians"},
      {R"({"sides": {"indains": {"figures": {"Pythagoras": {"ammo": 2}}}}})", "indians"},
      {R"({"sides": {"indians": {"figures": {"Pythagorus": {"ammo": 2}}}}})", "Pythagoras"},
      {R"({"measures": {"shot": null}})", "shots"},
      {R"({"ground": {"water": {"creak": {"x": [9, 14]}}}})", "creek"},
  };
  for (const Case& one : cases)
    check_says(refusal_of([&] { ambush_with({one.input}); }), "did you mean '" + one.expected + "'?");
  const Rulebook book = shipped_book("generals", {R"({"sides": {"army": {"figures": {"The genral": {}}}}})"});
  check_says(describe(book.warnings), "did you mean 'The general'?");
}

TEST_CASE("an overlay that would change nothing in play says so") {
  const Rulebook book = ambush_with({R"({"sides": {"indians": {"figures": {"Scout": {"x": 30, "y": 3}}}}})"});
  check_says(describe(book.warnings), "not fielded");
  const Scratch scratch;
  const std::string mine = scratch.write("mine.json", R"({"include": ["bridge_ambush", "cover"]})");
  check_says(describe(load_rulebook({mine, {"cover"}, scenarios_dir()}).warnings), "part of the scenario already");
}

}  // namespace
}  // namespace sandtable::rules
