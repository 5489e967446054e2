#include "rules/book/odds.hpp"
#include "tests/rules/book/books.hpp"

namespace sandtable::rules {
namespace {

using namespace test;

Table table_from(const std::string& keys) {
  return book_from(R"x({"params": {"bonus": 1}, "tables": {"t(n)": {)x" + keys + "}}}").tables.at(0);
}

std::string gives_of(const Table& table) {
  std::string all;
  for (const Row& row : table.rows) {
    for (const Formula& gives : row.gives) all += gives.text().value + '|';
  }
  return all;
}

TEST_CASE("rounding stretches bands over the gaps between them") {
  const std::string rows = R"("rows": {"2": 0, "5": 1, "9": 2})";
  CHECK(bands_of(table_from(R"("on": "n", "round": "down", )" + rows)) == "2-4, 5-8, 9");
  CHECK(bands_of(table_from(R"("on": "n", "round": "up", )" + rows)) == "2, 3-5, 6-9");
  CHECK(bands_of(table_from(R"("throw": "2d6", "round": "down", )" + rows)) == "2-4, 5-8, 9+");
  CHECK(bands_of(table_from(R"("on": "n", "round": "down", "rows": {"6+": 1, "1-2": 0})")) == "6+, 1-5");
  check_says(refusal_of([&] { table_from(R"("on": "n", "round": "nearest", )" + rows); }), "cannot be 'nearest'");
}

TEST_CASE("odds are read as rulebooks print them") {
  const auto read = [](std::string_view heading) { return band_text(parse_odds(heading).value_or(Band{})); };
  CHECK(read("1:1") == "0");
  CHECK(read("3:2") == "600");
  for (const char* same : {"1.5:1", "1,5 : 1", "03:02"}) CHECK(read(same) == read("3:2"));
  CHECK(read("1:2") == "-1200");
  CHECK(read("2:1+") == "1200+");
  CHECK(read("<1:2") == "-1201 or less");
  CHECK(read("1:3 to 1:1") == "-2400 to 0");
  for (const char* other : {"3", "1:0", "a:b", "1:2:3", "2:1 to 4", "zone 1:2"}) CHECK_FALSE(parse_odds(other));
}

TEST_CASE("bands are read as rulebooks print them") {
  const std::vector<Case> cases = {{"2-", "2 or less"},   {"1-35", "1-35"},
                                   {"1 To 35", "1-35"},   {" 01 – 35 ", "1-35"},
                                   {"1..35", "1-35"},     {"96-00", "96-100"},
                                   {"00", "100"},         {"9-0", "9-10"},
                                   {"0-6", "0-6"},        {"7", "7"},
                                   {"7.0", "7"},          {"6+", "6+"},
                                   {"6 or more", "6+"},   {">5", "6+"},
                                   {"≥ 6", "6+"},         {"2 or less", "2 or less"},
                                   {"<3", "2 or less"},   {"up to 2", "2 or less"},
                                   {"-3--1", "-3 to -1"}, {"−2 to 0", "-2 to 0"},
                                   {"-", "none"},         {"", "none"}};
  for (const Case& one : cases) {
    CAPTURE(one.input);
    CHECK(band_text(parse_band(one.input).value_or(Band{-9, -9})) == one.expected);
  }
  for (const char* other : {"35-1", "1 5", "1.5", "1,5", "1-2-3", "99999999999", "d6", "1.05"}) {
    CAPTURE(other);
    CHECK_FALSE(parse_band(other));
  }
}

TEST_CASE("the cells of short rows are bands or results, as the page would have them") {
  CHECK(bands_of(table_from(R"("throw": "d6", "rows": {"low": "1-5", "high": 6})")) == "1-5, 6");
  CHECK(bands_of(table_from(R"("throw": "d6", "rows": {"1": "1-5", "2": "6"})")) == "1-5, 6");
  CHECK(gives_of(table_from(R"("on": "n", "rows": {"green": 1, "veteran": "bonus"})")) == "1|bonus|");
  CHECK(gives_of(table_from(R"("throw": "d3", "rows": {"1": "-", "2": 1, "3": "d6"})")) == "0|1|d6|");
  const Table results = table_from(R"("throw": "d6", "by": "n", "columns": ["0-6", "7+"],
                                      "rows": {"1-2": ["AE", "1/2"], "3+": ["No effect", "D2"]})");
  CHECK(bands_of(results) == "1-2, 3+");
  CHECK(results.columns.at(1).band->low == 7);
  CHECK(gives_of(results) == "AE|'1/2'|'No effect'|'D2'|");
  CHECK(results.results.size() == 4);
}

TEST_CASE("percentages are widths") {
  CHECK(bands_of(table_from(R"("throw": "d20", "rows": {"a": "25%", "b": "0%", "c": "75 %"})")) == "1-5, none, 6-20");
  CHECK(bands_of(table_from(R"("throw": "d6", "rows": {"a": "16.7%", "b": "83.3%"})")) == "1, 2-6");
  CHECK(bands_of(table_from(R"("throw": "d100", "rows": {"a": 35, "b": 65})")) == "1-35, 36-100");
}

TEST_CASE("dice with holes may leave gaps") {
  CHECK(table_from(R"("throw": "10 * d2 + d6", "rows": {"a": "11-16", "b": "21-26"})").rows.size() == 2);
}

TEST_CASE("a faulty table is refused at the cell") {
  const std::vector<Case> cases = {
      {R"("throw": "d6", "rows": {"a": "1-2", "b": "5-6"})", "gap: no band holds 3-4, between 'a' (1-2) and 'b' (5-6)"},
      {R"("throw": "d6", "rows": {"a": "1-4", "b": "4-6"})", "bands overlap: 4 is in both"},
      {R"("throw": "d6", "rows": {"1-4": 1, "4-6": 2})", "bands overlap"},
      {R"("throw": "d6", "rows": {"1-2": 1, "3-4": 2, "5-6x": 3})", "'5-6x' is not a band"},
      {R"("throw": "d6", "rows": {"a": "3-1", "b": "4-6"})", "'3-1' is not a band"},
      {R"("throw": "d6", "rows": {"a": "1-3", "b": {"up_to": 6}})", "none can have \"up_to\""},
      {R"("throw": "d100", "rows": {"a": "5-Jan", "b": "6-100"})", "'5-Jan' is a date"},
      {R"("throw": "d100", "rows": {"a": "46027", "b": "6-100"})", "looks like a date"},
      {R"("throw": "d100", "rows": {"a": "30%", "b": "60%"})", "add up to 90, not 100"},
      {R"("throw": "d100", "rows": {"a": "30%", "b": "31-100"})", "not some of each"},
      {R"("throw": "d6", "rows": {"a": "25%", "b": "75%"})", "not a whole number of throws"},
      {R"("throw": "2d6", "rows": {"a": "50%", "b": "50%"})", "only with a single die"},
      {R"("throw": "d6", "by": "n", "columns": ["x", "y"], "rows": {"a": ["1-6"]})", "the table has 2 columns"},
      {R"("throw": "d6", "by": "n", "columns": ["x", "y"], "rows": {"a": ["1-3", "1-2"], "b": "4-6"})",
       "gap in column 'y'"},
      {R"("throw": "d6", "by": "n", "columns": ["0-6", "6+"], "rows": {"a": "1-6"})", "overlap in the columns"},
      {R"("throw": "d6", "columns": ["x", "y"], "rows": {"a": "1-6"})", "needs \"by\""},
      {R"("rows": {"a": "1-6"})", R"(needs "throw" or "on")"},
      {R"("throw": "d6")", R"(needs "rows" or "file")"},
  };
  for (const Case& one : cases) check_says(refusal_of([&] { table_from(one.input); }), one.expected);
}

}  // namespace
}  // namespace sandtable::rules
