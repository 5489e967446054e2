#include "rules/text/diagnostic.hpp"

#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"
#include "tests/rules/refusal.hpp"

namespace sandtable::rules {
namespace {

Place place_of_word(const std::string& text, const std::string& word) {
  return {std::make_shared<const Source>(Source{"mine.json", text}), text.find(word), word.size(), "tests.hit"};
}

TEST_CASE("a finding shows file, line, column in characters, path and an underlined excerpt") {
  CHECK(describe(Diagnostic{place_of_word("{\n    \"Żółć\": 漢 marksmenship\n}", "marksmenship"), "unknown name"}) ==
        "mine.json:2:15: tests.hit: unknown name\n"
        "   \"Żółć\": 漢 marksmenship\n"
        "              ^~~~~~~~~~~~");
}

TEST_CASE("a long line is shown only round the place") {
  const std::string shown =
      describe(Diagnostic{place_of_word(std::string(9000, 'a') + "HERE" + std::string(9000, 'b'), "HERE"), "x"});
  CHECK(shown.size() < 250);
  test::check_says(shown, "aaaHEREbbb");
  test::check_says(shown, "1:9001");
}

TEST_CASE("control characters reach no terminal") {
  const std::string shown = describe(Diagnostic{place_of_word("\x1B[2J word", "word"), "bell \a", Severity::warning});
  CHECK(shown.find_first_of("\x1B\a") == std::string::npos);
  test::check_says(shown, "warning: ");
}

TEST_CASE("of very many findings only the first are shown") {
  const BadInput fault(Diagnostics(100, {{}, "wrong"}));
  CHECK(fault.diagnostics().size() == 100);
  test::check_says(fault.what(), "... and 60 more");
}

TEST_CASE("a part of a text is found behind escapes") {
  const std::string written = R"(\"\u00e9\" + aim)";
  const Text text{"\"é\" + aim", place_of_word(written, written)};
  const Place part = text.part(text.value.find("aim"), 3);
  CHECK(written.substr(part.offset, part.length) == "aim");
}

TEST_CASE("the likely spelling") {
  const std::vector<std::string> names = {"per_round", "range", "Grit Steele", "x"};
  CHECK(closest("per_ronud", names) == "per_round");
  CHECK(closest("Per Round", names) == "per_round");
  CHECK(closest("y", names).empty());
  CHECK(suggestion("Grit", names) == "; did you mean 'Grit Steele'?");
  CHECK(suggestion("morale", {"a", "b"}) == "; the choices are 'a' and 'b'");
}

TEST_CASE("text is measured and compared as people see it") {
  CHECK(display_width("Z\u0307ółć") == 4);
  CHECK(composed("Z\u0307") == "Ż");
  CHECK(case_folded("ŻÓŁĆ") == "żółć");
  CHECK(trimmed("\u00A0 a b\t") == "a b");
  CHECK(shortened("漢字漢字漢字", 8) == "漢字...");
}

TEST_CASE("numbers are never rounded or wrapped") {
  for (const char* twenty : {"20", "+20", " 20.0 ", "2e1"}) CHECK(parse_whole_number(twenty) == 20);
  CHECK(parse_whole_number("\u22123") == -3);
  for (const char* other : {"20.5", "4294967316", "nan", "inf", "1e999", "0x14", "20 men", "--20", "1-5", ""}) {
    CHECK_FALSE(parse_whole_number(other));
  }
  CHECK(number_text(0.225) == "0.225");
}

}  // namespace
}  // namespace sandtable::rules
