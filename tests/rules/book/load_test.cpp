#include "rules/text/limits.hpp"
#include "tests/rules/book/books.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::rules {
namespace {

using namespace test;

TEST_CASE("a scenario takes in its rule set, and every entry keeps its place") {
  const Rulebook book = load_rulebook({"opening_duel", {"cover"}, scenarios_dir()});
  CHECK(book.title == "Opening duel");
  CHECK(book.files.size() == 4);
  CHECK(entry_named(book.params, "max_turns").value == 1);
  CHECK(entry_named(book.params, "max_turns").min == 1);
  CHECK(entry_named(book.params, "woods_penalty").from_overlay);
  CHECK(entry_named(book.tests, "hit").arguments.at(1) == "rounds");
  check_says(location(entry_named(book.tests, "hit").place), "rulesets/skirmish.json:");
  CHECK(entry_named(book.sides, "indians").count == 1);
  CHECK(std::filesystem::exists(book.rivals.at(0)));
  CHECK(book.warnings.empty());
}

TEST_CASE("files are found beside the one that names them, and then in the library") {
  const Scratch scratch;
  const std::string mine =
      scratch.write("generals.json", R"({"include": ["generals.json", "parts\\one", "parts/two.json"]})");
  scratch.write("parts/one.json", R"({"params": {"ride": 1}})");
  scratch.write("parts/two.json", R"({"include": "one.json", "params": {"bounds": 2}})");
  scratch.write("variants/cover.json", R"({"params": {"reserves": 9}})");
  const Rulebook book = load_rulebook({mine, {"cover"}, scenarios_dir()});
  CHECK(entry_named(book.params, "ride").value == 1);
  CHECK(entry_named(book.params, "bounds").value == 2);
  CHECK(entry_named(book.params, "reserves").value == 9);
  check_says(refusal_of([&] { load_rulebook({mine, {"dukc"}, scenarios_dir()}); }), "did you mean 'duck'?");
  check_says(refusal_of([&] { load_rulebook({"genrals", {}, scenarios_dir()}); }), "did you mean 'generals'?");
  check_says(refusal_of([&] { load_rulebook({"variants/duck.json", {}, scenarios_dir()}); }), "add it with --with");
  scratch.write("parts/one.json", R"({"include": "two.json"})");
  check_says(refusal_of([&] { load_rulebook({mine, {}, scenarios_dir()}); }), "round in a circle");
}

TEST_CASE("a fault in a rule file is told with its place, its cause and the likely fix") {
  const std::vector<Case> cases = {
      {R"({"format": 2, "new_key": 1})", "needs a newer sandtable"},
      {R"([])", "between { and }"},
      {R"({"parms": {}})", "mine.json:1:3: parms: unknown key 'parms'; did you mean 'params'?"},
      {R"({"phases": {}})", "it belongs inside \"turn\""},
      {R"({"include": "nowhere.json"})", "1:14: include: cannot find the file 'nowhere.json'"},
      {R"({"params": {"a": 20.5}})", "1:18: params.a: '20.5' is not a whole number"},
      {R"({"params": {"a": 4294967297}})", "too large"},
      {R"({"params": {"a": [1]}})", "expected a whole number, not a list"},
      {R"({"params": {"a": {"value": -1, "min": 0}}})", "a must be at least 0"},
      {R"({"params": {"a": {"value": 1, "basis": "asumed"}}})", "did you mean 'assumed'?"},
      {R"({"params": {"per round": 1}})", "cannot name this parameter"},
      {R"({"params": ["a"]})", "with each parameter under its name"},
      {R"({"values": {"v": 0.5}})", "not a whole number"},
      {R"x({"values": {"v(a)": 1, "v(b)": 2}})x", "'v' is given twice"},
      {R"x({"values": {"v(a, a)": 1}})x", "listed twice"},
      {R"({"attributes": {"count": 1}})", "cannot name an attribute"},
      {R"({"attributes": {"s": {"one_of": ["fit", "down"], "gone": ["dwon"]}}})", "did you mean 'down'?"},
      {R"({"tests": {"t": {"throw": "d6"}}})", R"(this test needs "at_most" or "at_least")"},
      {R"({"tests": {"t": {"throw": "d6", "at_most": 1, "at_least": 2}}})", "cannot have both"},
      {R"({"actions": {"a": {"if": true, "do": "stop"}}})", "unknown key 'do' beside \"if\""},
      {R"({"actions": {"a": [{"repeet": 2, "do": "stop"}]}})", "did you mean 'repeat'?"},
      {R"({"triggers": {"t": {"on": "e", "do": "stop", "after": "t"}}})", "round in a circle"},
      {R"({"ground": {"size": [36, 5001]}})", "limit of 5000"},
      {R"({"ground": {"size": [36, 0]}})", "more than 0"},
      {R"({"ground": {"size": [9, 9], "water": {"w": {"x": [4, 2], "y": [0, 9]}}}})", "lower number comes first"},
      {R"({"ground": {"size": [9, 9]}, "sides": {"a": {"figures": {"Al": {"x": 1}}}}})", "this figure needs \"y\""},
      {R"({"sides": {"a": {"count": 2, "figures": {"Al": {}}}}})", "a.count must be from 1 to 1"},
      {R"({"sides": {"a": {"figures": {"Al": {}}}, "b": {"figures": {"Al": {}}}}})", "a name of its own"},
      {R"({"attributes": {"ammo": 0}, "sides": {"a": {"figures": {"Al": {"amo": 1}}}}})", "did you mean 'ammo'?"},
      {R"({"attributes": {"vp": {"of": "side"}}, "sides": {"a": {"figures": {"Al": {"vp": 1}}}}})",
       "belongs to a side"},
  };
  for (const Case& one : cases) check_says(refusal_of([&] { book_from(one.input); }), one.expected);
}

TEST_CASE("all findings come at once, from top to bottom, and none follows from another") {
  try {
    book_from(R"({"tests": {"t": {"throw": "d6 +", "at_mots": 3}}, "params": {"a": 1.5}, "title": []})");
    FAIL("accepted");
  } catch (const BadInput& fault) {
    REQUIRE(fault.diagnostics().size() == 4);
    check_says(fault.diagnostics()[1].message, "did you mean 'at_most'?");
  }
}

TEST_CASE("copies are written out, and one of them can be changed") {
  const Rulebook book =
      book_from(R"({"ground": {"size": [9, 9]}, "attributes": {"ammo": 0}, "sides": {"a": {"figures": {
      "Man": {"x": 1, "y": 2, "ammo": 3, "copies": 3, "spacing": [0.5, 0]}, "Man 2": {"ammo": 7}}}}})");
  const std::vector<Figure>& figures = book.sides.at(0).figures;
  CHECK(names_of(figures) == "Man 1 Man 2 Man 3");
  CHECK(figures.at(2).x->number == 2);
  REQUIRE(figures[1].attributes.size() == 1);
  CHECK(figures[1].attributes[0].value.text().value == "7");
}

TEST_CASE("the fingerprint follows the rules, and not how they are written") {
  const std::string clean = fingerprint(book_from(R"({"params": {"a": 20, "b": 1}, "values": {"v": "a + 1"}})"));
  CHECK(clean.size() == 16);
  CHECK(clean == fingerprint(book_from(R"({"values": {"v": {"is": "a+1", "about": "x"}}, // note
                                           "params": {"b": "1", "a": {"value": 20.0},}})")));
  CHECK(clean != fingerprint(book_from(R"({"params": {"a": 21, "b": 1}, "values": {"v": "a + 1"}})")));
  CHECK(clean != fingerprint(book_from(R"({"params": {"a": 20, "b": 1}, "values": {"v": "a - 1"}})")));
}

TEST_CASE("past a limit a file is refused, and at it the file is read") {
  const auto entries = [](std::size_t count, const std::string& value) {
    std::string text = "{";
    for (std::size_t i = 0; i < count; ++i) text += "\"n" + std::to_string(i) + "\": " + value + ",";
    return text + "}";
  };
  const auto army = [](std::size_t size) {
    return R"({"sides": {"a": {"figures": {"M": {"copies": )" + std::to_string(size) + "}}}}}";
  };
  CHECK(book_from(army(limits::figures)).sides.at(0).figures.size() == limits::figures);
  CHECK(book_from("{\"params\": " + entries(limits::entries, "1") + "}").params.size() == limits::entries);
  const std::vector<Case> cases = {
      {army(2'000'000'000), "over the limit of 10000"},
      {"{\"params\": " + entries(limits::entries + 1, "1") + "}", "more than the limit of 2000"},
      {R"({"tables": {"t": {"rows": )" + entries(limits::table_rows + 1, "1") + "}}}", "more than the limit of 1000"},
      {R"({"params": {")" + std::string(limits::name_length + 1, 'a') + "\": 1}}", "limit of 100 characters"},
      {"{\"params\": " + entries(limits::entries, "0.5") + "}", "... and 160 more"},
  };
  for (const Case& one : cases) check_says(refusal_of([&] { book_from(one.input); }), one.expected);
}

TEST_CASE("the frozen files of format 1 read as they always did") {
  const std::string scenario = (source_dir() / "tests/frozen/rules/scenario.json").string();
  const Rulebook book = load_rulebook({scenario});
  CHECK(bands_of(entry_named(book.tables, "harm"), 0) == "1-40, 41-90, 91-100");
  CHECK(entry_named(book.tables, "harm").columns.at(1).name.value == "wild");
  CHECK(entry_named(book.tables, "harm").rows.at(1).gives.at(1).text().value == "2");
  CHECK(bands_of(entry_named(book.tables, "stride")) == "2-6, 7-12");
  CHECK(names_of(book.sides.at(1).figures) == "O'Neil, \"Red\" Żółć");
  CHECK(book.sides.at(0).figures.at(2).y->number == 5);
  const Rulebook changed = load_rulebook({scenario, {"overlay.json"}});
  CHECK(entry_named(changed.attributes, "temper").one_of == std::vector<std::string>{"calm", "wary", "wild"});
  CHECK(bands_of(entry_named(changed.tables, "harm"), 1) == "1-30, 31-90, 91-100");
  CHECK_FALSE(changed.tests.at(0).at_most);
  CHECK(changed.tests.at(0).modifiers.empty());
  CHECK(changed.sides.at(0).figures.at(1).y->number == 9);
  CHECK(changed.sides.at(1).figures.at(1).attributes.at(0).value.text().value == "5");
  CHECK(changed.warnings.empty());
}

}  // namespace
}  // namespace sandtable::rules
