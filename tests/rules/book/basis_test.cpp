#include <doctest/doctest.h>

#include <fmt/format.h>

#include "rules/book/load.hpp"
#include "rules/book/settings.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::rules {
namespace {

Rulebook sourced_rules(const std::string& overlay = "") {
  const test::Scratch scratch;
  scratch.write("game.json", R"({"format": 1,
    "params": {"reach": {"value": 6, "basis": "stated"}, "pace": {"value": 4, "basis": "inferred"}},
    "tests": {"hit": {"basis": "stated", "throw": "d6", "at_most": 3}},
    "tables": {"mood": {"basis": "stated", "throw": "d6", "rows": {"low": "1-2", "high": "3-6"}}},
    "victory": {"basis": "stated", "about": "From page 3", "score": 1},
    "ground": {"basis": "assumed", "size": [10, 10]},
    "sides": {"red": {"figures": {"Ann": {"x": 1, "y": 1, "basis": "stated"}}}}})");
  scratch.write("overlay.json", fmt::format(R"({{"format": 1, {}}})", overlay));
  return load_rulebook({scratch.file("game.json"), {scratch.file("overlay.json")}});
}

}  // namespace

TEST_CASE("victory and the ground take a basis and a note, which leave the hash alone") {
  const Rulebook book = sourced_rules();
  CHECK(book.victory.basis == Basis::stated);
  CHECK(book.victory.about == "From page 3");
  CHECK(book.ground.value_or(Ground{}).basis == Basis::assumed);
  CHECK(fingerprint(sourced_rules(R"("victory": {"basis": null}, "ground": {"about": "Flat"})")) == fingerprint(book));
}

TEST_CASE("a rule that a setting alters is no longer stated or inferred") {
  const Rulebook book =
      with_settings(sourced_rules(), {{"reach", "7"}, {"pace", "5"}, {"mood.low", "3"}, {"Ann.x", "2"}});
  CHECK(find_knob(book, "reach").basis == Basis::changed);
  CHECK(find_knob(book, "pace").basis == Basis::assumed);
  CHECK(book.tables[0].basis == Basis::changed);
  CHECK(book.sides[0].figures[0].basis == Basis::changed);
  CHECK(book.tests[0].basis == Basis::stated);

  const Rulebook same = with_settings(sourced_rules(), {{"reach", "6"}, {"mood.low", "2"}});
  CHECK(find_knob(same, "reach").basis == Basis::stated);
  CHECK(same.tables[0].basis == Basis::stated);
}

TEST_CASE("nor is one that an overlay alters, unless the overlay says where the change comes from") {
  CHECK(find_knob(sourced_rules(R"("params": {"reach": 7})"), "reach").basis == Basis::changed);
  CHECK(sourced_rules(R"("victory": {"score": 2})").victory.basis == Basis::changed);
  CHECK(sourced_rules(R"("tables": {"mood": {"rows": {"low": "1-3", "high": "4-6"}}})").tables[0].basis ==
        Basis::changed);
  for (const char* overlay : {R"("params": {"reach": 6})", R"("params": {"reach": {"plausible": [1, 9]}})",
                              R"("params": {"reach": {"value": 7, "basis": "stated"}})"}) {
    CHECK(find_knob(sourced_rules(overlay), "reach").basis == Basis::stated);
  }
  CHECK(sourced_rules(R"("tests": {"hit": {"modifiers": {"rain": {"add": -1}}}})").tests[0].basis == Basis::stated);
  CHECK(sourced_rules(R"("tables": {"mood": {"rows": {"low": ["1 to 2"]}}})").tables[0].basis == Basis::stated);
}

}  // namespace sandtable::rules
