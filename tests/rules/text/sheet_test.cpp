#include "rules/text/sheet.hpp"

#include "rules/text/source_file.hpp"
#include "tests/rules/refusal.hpp"

namespace sandtable::rules {
namespace {

using Grid = std::vector<std::vector<std::string>>;

Grid grid_from(const std::string& bytes) {
  Grid grid;
  for (const SheetRow& row : parse_sheet(decode_source("f.csv", bytes)).rows) {
    grid.emplace_back();
    for (const Text& cell : row) grid.back().push_back(cell.value);
  }
  return grid;
}

TEST_CASE("a sheet reads the same however it was saved") {
  const Grid clean = {{"name", "x", "y"}, {"O'Neil, \"Red\"", "1", ""}, {"Ann", "2", "3"}};
  for (const char* bytes : {
           "name,x,y\n\"O'Neil, \"\"Red\"\"\",1,\nAnn,2,3\n",
           "name;x;y\r\nO'Neil, \"Red\";1\r\nAnn;2;3",
           "name\tx\ty\nO'Neil, \"Red\"\t1\t\nAnn\t2\t3\n",
           "sep=;\nname;x;y\nO'Neil, \"Red\";1;\nAnn;2;3\n",
           "The roster, by me;;;;\n;;;;\n; name ; x ;;y\n\n;O'Neil, \"Red\";\"1\" ;;\n# a note\n;Ann;=\"2\";;'3;\n",
       }) {
    CAPTURE(bytes);
    CHECK(grid_from(bytes) == clean);
  }
}

TEST_CASE("what is written is read back, and holds no formula or date") {
  const Grid grid = {{"a", "b", "c"}, {"=1+1", "1-5", "-3"}, {"'=x", "Żółć;\"", "@you"}, {"'quoted'", "-", "May 5"}};
  const std::string text = sheet_text(grid);
  test::check_says(text, "'=1+1,'1-5,-3");
  CHECK(grid_from(text) == grid);
}

TEST_CASE("a decimal comma is taken unless it could mark thousands") {
  CHECK(Sheet{{}, ';'}.number({"11,5"}) == 11.5);
  CHECK(Sheet{{}, ','}.number({"11,5"}) == 11.5);
  CHECK_FALSE(Sheet{{}, ','}.number({"1,000"}));
}

TEST_CASE("dates are known in the forms that spreadsheets give them") {
  for (const char* date : {"5-Jan", "Jan-35", "01. Mai", "1/5/2026", "2026-01-05", "05.01.26", "2026-01-05 00:00:00"}) {
    CHECK(looks_like_date(date));
  }
  for (const char* other : {"1-5", "1 to 5", "1/2 DE", "May", "1.5", "2d6"}) CHECK_FALSE(looks_like_date(other));
}

TEST_CASE("a sheet that cannot be read says why") {
  test::check_says(test::refusal_of([] { grid_from("a,b\n1,\"2\n3,4\n"); }), "f.csv:2:3: this quote is never closed");
  test::check_says(test::refusal_of([] { grid_from(" \n,,\n"); }), "the sheet is empty");
}

}  // namespace
}  // namespace sandtable::rules
