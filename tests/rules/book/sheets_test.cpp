
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "rules/book/export.hpp"
#include "rules/book/settings.hpp"
#include "rules/text/json.hpp"
#include "tests/rules/book/books.hpp"
#include "tests/support/property.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::rules {
namespace {

using namespace test;

// The rules with an overlay in which "SHEET" names a file of this text.
Rulebook with_sheet(const std::string& scenario, std::string overlay, const std::string& sheet) {
  const Scratch scratch;
  overlay.replace(overlay.find("SHEET"), 5, scratch.write("sheet.csv", sheet));
  return book_from(scenario, {overlay});
}

Rulebook generals_with_sheet(const std::string& table, const std::string& sheet) {
  return with_sheet(R"({"include": "generals"})", R"({"tables": {")" + table + R"(": {"file": "SHEET"}}})", sheet);
}

// The scenario under an overlay that takes every table and roster from what `book` exports.
Rulebook with_exports_of(const Rulebook& book, const std::string& scenario) {
  const Scratch scratch;
  std::string tables;
  std::string sides;
  for (const Table& table : book.tables) {
    const std::optional<std::string> sheet = table_sheet(table);
    if (sheet)
      tables += fmt::format(R"("{}": {{"file": "{}"}},)", table.name, scratch.write(table.name + ".csv", *sheet));
  }
  for (const Side& side : book.sides) {
    if (side.figures.empty()) continue;  // only an army
    sides += fmt::format(R"("{}": {{"figures": "{}"}},)", side.name,
                         scratch.write(side.name + ".tsv", roster_sheet(book, side)));
  }
  return book_from(scenario, {fmt::format(R"({{"tables": {{{}}}, "sides": {{{}}}}})", tables, sides)});
}

TEST_CASE("a table's sheet gives the same rules however it is laid out") {
  const std::string clean = fingerprint(shipped_book("generals"));
  for (const char* sheet : {
           "character,d100\nrash,1-5\nbrave,6-30\naverage,31-70\ncautious,71-95\ntimid,96-100\n",
           "RASH;01\x96"
           "05\r\nBrave;06-30\r\nAverage;31 to 70\r\nCautious; 71 - 95\r\nTimid;96-00\r\n",
           "Character of a general\n\nThrow\tHe "
           "is\n1-5\tRash\n6-30\tBrave\n31-70\tAverage\n71-95\tCautious\n96-100\tTimid\n",
           "Exported,today\n,chance\nrash,5%\nbrave,25.00%\naverage,40%\ncautious,25%\ntimid,5%\nTotal,100%\n",
           "```\n| result | d100 |\n|---|:---:|\n| rash | 1-\uFF15 |\n| brave | 6-30 |\n| average | 31-70 |\n"
           "| cautious | 71-95 |\n| timid | 96-100 |\n```\n",
           "he is;chance\nrash;0,05\nbrave;0,25\naverage;0,4\ncautious;0,25\ntimid;0,05\n",
           "name,From,To,Notes\nrash,1,5,rare\nbrave,6,30\naverage,31,70\ncautious,71,95\ntimid,96,100\nThrow once a "
           "game.\n",
       }) {
    CAPTURE(std::string(sheet));
    CHECK(fingerprint(generals_with_sheet("character", sheet)) == clean);
  }
  CHECK(fingerprint(generals_with_sheet("chart",
                                        "Timid,Rash,Brave,Average,Cautious,Result\n1-10,1-35,1-30,1-20,1-15,a\n"
                                        "11-25,36-60,31-55,21-40,16-30,b\n26-45,61-80,56-75,41-60,31-50,c\n"
                                        "46-70,81-95,76-90,61-80,51-75,d\n71-00,96-00,91-00,81-00,76-00,e\n")) ==
        clean);
}

TEST_CASE("a sheet says which rows there are, and those that stay keep their steps") {
  const std::string scenario = R"({"tables": {"t": {"throw": "d6", "rows": {
      "run": {"band": "1-2", "do": "stop"}, "hide": {"band": "3-4", "do": "stop"}, "stand": {"band": "5-6", "gives": 4}}}}})";
  const Rulebook book =
      with_sheet(scenario, R"({"tables": {"t": {"file": "SHEET"}}})", "result,band\nStand,1\nnew,2\nRun,3+\n");
  const Table& table = book.tables.at(0);
  CHECK(names_of(table.rows) == "stand new run");
  CHECK(table.rows[0].gives.size() == 1);
  CHECK(table.rows[2].steps.size() == 1);
  check_says(describe(book.warnings), "no row 'hide', so its steps are dropped");
}

TEST_CASE("a results table comes from a sheet, and takes the spelling of the formulas") {
  const Rulebook book = with_sheet(R"({"actions": {"a": "if result is no_effect then stop"}})",
                                   R"({"tables": {"t": {"throw": "d6", "by": 1, "file": "SHEET"}}})",
                                   "0 to 6,Die,7 or more\nNo Effect,1 to 2,DR\nDR,3+,1/2\u00A0DE\n");
  const Table& table = book.tables.at(0);
  CHECK(names_of(table.rows) == "1-2 3+");
  CHECK(table.results == std::vector<std::string>{"no_effect", "DR", "1/2 DE"});
  CHECK(table.columns.at(1).band->low == 7);
}

TEST_CASE("two columns are named bands, unless the second holds amounts") {
  const auto table_of = [](const char* sheet) {
    return with_sheet("{}", R"({"tables": {"t": {"throw": "d6", "file": "SHEET"}}})", sheet).tables.at(0);
  };
  CHECK(names_of(table_of("1-3,miss\n4-6,hit\n").rows) == "miss hit");
  CHECK(table_of("die,damage\n1-3,d6\n4-6,2d6+1\n").rows.at(1).gives.at(0).text().value == "2d6+1");
}

TEST_CASE("a roster takes any letter case, decimal commas, yes and no, and an overlay on one of its figures") {
  const Scratch scratch;
  const std::string roster = scratch.write(
      "r.csv", "Colonials\nX;Y;Name;AIM;Holds fire;State\n12;11,5;Al;Good_Shot;WAHR;Routing\n9;1;Bo;;no;\n21;;Total\n");
  const Rulebook book =
      shipped_book("bridge_ambush", {R"({"sides": {"colonials": {"count": 2, "figures": ")" + roster + "\"}}}",
                                     R"({"sides": {"colonials": {"figures": {"Bo": {"aim": 3}}}}})"});
  CHECK(roster_sheet(book, book.sides.at(1)) ==
        "name,x,y,aim,state,holds_fire\nAl,12,11.5,good_shot,routing,true\nBo,9,1,3,,false\n");
}

TEST_CASE("a list beside a sheet follows the columns that the rule file names, however the sheet is arranged") {
  const std::string overlay = R"({"tables": {"new": {"throw": "d6", "by": "character", "columns": ["rash", "timid"],
                                  "file": "SHEET", "rows": {"hit": {"gives": [1, 2]}, "miss": {"gives": 0}}}}})";
  const auto hash_with = [&](const std::string& sheet) {
    return fingerprint(with_sheet(R"({"include": "generals"})", overlay, sheet));
  };
  CHECK(hash_with("result,rash,timid\nhit,1-4,1-2\nmiss,5-6,3-6\n") ==
        hash_with("result,timid,rash\nhit,1-2,1-4\nmiss,3-6,5-6\n"));
}

TEST_CASE("a faulty sheet is refused at its cell") {
  const std::vector<Case> tables = {
      {"character,d100\nrash,05-Jan\nbrave,6-100\n", "sheet.csv:2:6: tables.character: '05-Jan' is a date"},
      {"character,d100\nrash,1-5\nbrave,7-100\n", "sheet.csv:3:7: tables.character: there is a gap"},
      {"character,d100\nrash,1-5\nRash,6-100\n", "given twice"},
      {"character,d100\nrash,1-5,x\nbrave,6-99\ntimid,100\n", "no heading above it"},
      {"character,d100\nrash,1-5\nOthers\nbrave,6-100\n", "this row has no band"},
      {"rash 1-5\nbrave 6-100\n", "two columns or more"},
      {"character,d100\n", "no row below them"},
  };
  for (const Case& one : tables)
    check_says(refusal_of([&] { generals_with_sheet("character", one.input); }), one.expected);
  const std::vector<Case> rosters = {
      {"name,x,y,amo\nAl,1,1,2\n", "sheet.csv:1:10: unknown column 'amo'; did you mean 'ammo'?"},
      {"name,x,y,ammo\nAl,1,1,2.5\n", "not a whole number"},
      {"name,x,y\nAl,1,1\nAl,2,2\n", "given twice"},
      {"name,x,y\nAl,1,1,5\nBo,2,2\n", "no heading above it"},
      {"name,x,x\nAl,1,1\n", "two columns are headed"},
      {"Al,1,1\nBo,2,2\n", "a row of headings"},
      {"x,y\n1,1\n2,2\n", "sheet.csv:1:1: sides.indians: a roster needs a column of names"},
  };
  const std::string overlay = R"({"sides": {"indians": {"count": 1, "figures": "SHEET"}}})";
  for (const Case& one : rosters) {
    check_says(refusal_of([&] { with_sheet(R"({"include": "bridge_ambush"})", overlay, one.input); }), one.expected);
  }
}

Rulebook with_roster(const std::string& sheet) {
  return with_sheet(R"({"params": {"mag": 6}, "attributes": {"ammo": 0, "due": {"one_of": ["1 May", "1/2"]}},
                        "ground": {"size": [1800, 1200]}})",
                    R"({"sides": {"us": {"figures": "SHEET"}}})", sheet);
}

Rulebook with_results(const std::string& sheet) {
  return with_sheet("{}", R"({"tables": {"t": {"throw": "d6", "by": 1, "file": "SHEET"}}})", sheet);
}

TEST_CASE("every kind of sheet refuses a cell that a spreadsheet changed, or that has two readings") {
  const std::vector<Case> cells = {
      {"2026-10-15", "is a date"},       {"10/15/26", "is a date"},           {"15-Oct", "is a date"},
      {"01:02:00", "is a time"},         {"#REF!", "a spreadsheet's error"},  {"(1)", "(1) could mean 1, or -1"},
      {"1.000", "could mean 1000 or 1"}, {"1.200", "could mean 1200 or 1.2"}, {"1 000", "write '1 000' as 1000"}};
  for (const Case& cell : cells) {
    CAPTURE(cell.input);
    check_says(refusal_of([&] { with_roster("name;x;y;ammo\nAl;1;1;" + cell.input); }), cell.expected);
    check_says(refusal_of([&] { with_roster("name;y;x\nAl;1;" + cell.input); }), cell.expected);
    check_says(refusal_of([&] { with_roster("name;x;y;copies\nAl;1;1;" + cell.input); }), cell.expected);
    check_says(refusal_of([&] { with_results("die;1;2\n1-3;0;1\n4-6;1;" + cell.input); }), cell.expected);
    check_says(refusal_of([&] { with_results("row;up_to\nlow;3\nhigh;" + cell.input); }), cell.expected);
  }
  check_says(refusal_of([] { with_roster("name,x,y,ammo\nAl,1,1,10/15"); }), "could be a date, a range or a sum");
}

TEST_CASE("names, notes, labels and sums may look like dates") {
  const Rulebook book = with_roster(
      "name,x,y,ammo,due,About,Remarks\n5 May,1.125,1.000,mag - 1,1 May,2026-10-15,1 000\nBo,1,1,12 / 2,1/2,,late\n");
  CHECK(roster_sheet(book, book.sides.at(0)).find("'5 May,1.125,1,") != std::string::npos);
  CHECK(find_knob(book, "5 May.ammo").value == "mag - 1");
  CHECK(find_knob(book, "Bo.due").value == "'1/2'");
  CHECK(book.sides[0].figures.at(0).about == "2026-10-15; 1 000");
  CHECK(book.sides[0].figures.at(1).about == "late");
}

TEST_CASE("results that are spelt nearly alike are warned of") {
  for (const std::string twin : {"de", "DE.", "\uFF24\uFF25"}) {
    check_says(describe(with_results("die,1,2\n1-3,AE,DE\n4-6,DE," + twin).warnings),
               "and 'DE' are read as two results");
  }
  CHECK(with_results("die,1,2\n1-3,AE,DE\n4-6,DE,DE*").warnings.empty());
}

TEST_CASE("a sheet headed by odds may have its throws last, and a number may be typed full-width") {
  CHECK(fingerprint(with_results("1:2,3:1,die\nAE,DR,1-3\nDR,DE,4-6")) ==
        fingerprint(with_results("die,1:2,3:1\n1-3,AE,DR\n4-6,DR,DE")));
  CHECK(find_knob(with_roster("name,x,y\nAl,\uFF12\uFF0E\uFF15,1"), "Al.x").value == "2.5");
}

TEST_CASE("a last row of totals is left out, and one that may be is warned of") {
  const std::string men = "name;x;y;ammo\nAl;1;1;600\nBo;2;2;600\nCy;4;4;300\n";
  for (const char* totals : {"Summe;;;1500", "TOTAL:;7;7;1500", "Gesamt;;;1.500"}) {
    const Rulebook book = with_roster(men + totals);
    CHECK(names_of(book.sides.at(0).figures) == "Al Bo Cy");
    CHECK(book.warnings.empty());
  }
  check_says(describe(with_roster(men + "Yhteensä;7;7;1500").warnings), "this row adds up those above it");
  check_says(describe(with_roster(men + "Total;5;5;9").warnings), "adds up no column");

  const std::string results = "die,1,2\n1-3,0,1\n4-6,1,3\n";
  CHECK(fingerprint(with_results(results + "Total,1,4\n")) == fingerprint(with_results(results)));
  CHECK(fingerprint(with_results(results + "Summe,,\n")) == fingerprint(with_results(results)));
}

TEST_CASE("export then import changes no shipped scenario, and carries settings") {
  for (const auto& file : std::filesystem::directory_iterator(scenarios_dir())) {
    if (file.path().extension() != ".json") continue;
    const std::string scenario = R"({"include": ")" + file.path().filename().string() + "\"}";
    CAPTURE(scenario);
    CHECK(fingerprint(with_exports_of(book_from(scenario), scenario)) == fingerprint(book_from(scenario)));
  }
  const Rulebook tuned = with_settings(shipped_book("generals"), {{"chart.timid.D", "100"}, {"character.rash", "0"}});
  CHECK(fingerprint(with_exports_of(tuned, R"({"include": "generals"})")) == fingerprint(tuned));
}

int any_below(int end) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, end)); }

std::string any_of_these(const std::vector<std::string>& choices) { return json_quoted(*rc::gen::elementOf(choices)); }

std::vector<std::string> any_bands(int rows, bool may_be_empty) {
  std::vector<std::string> bands;
  int top = any_below(8) - 4;
  for (int row = 0; row < rows; ++row) {
    const int low = top + 1;
    top += any_below(4) + (may_be_empty && row > 0 ? 0 : 1);
    const bool is_open = row + 1 == rows && top >= low && any_below(2) == 0;
    bands.push_back(json_quoted(band_text({low, is_open ? Band::open_high : top})));
  }
  return bands;
}

std::string any_table() {
  const int rows = 1 + any_below(5);
  const int columns = 2 + any_below(3);
  const int kind = any_below(4);
  const std::vector<std::string> names = {"A", "b", "No effect", "=x", "Żółć, \"5\""};
  const std::vector<std::string> cells = {"AE", "1/2", "-3", "-bonus", "d6 + 1", "No effect", "min(1, 2)", "2"};
  const std::vector<std::string> formulas = {"-bonus", "d6 + 1", "'No effect'", "min(1, 2)", "2"};
  std::vector<std::vector<std::string>> bands(columns);
  for (auto& column : bands) column = any_bands(rows, kind != 1);
  std::string text = fmt::format(R"({{"throw": "d6", "by": 1, "columns": [{}], "rows": {{)",
                                 fmt::join(any_bands(columns, false), ","));
  for (int row = 0; row < rows; ++row) {
    std::vector<std::string> list;
    list.reserve(bands.size());
    for (const auto& column : bands)
      list.push_back(kind == 0 ? column[row] : any_of_these(kind == 1 ? cells : formulas));
    const std::string listed = fmt::format("[{}]", fmt::join(list, ","));
    const std::string name = kind == 1 ? bands[0][row] : json_quoted(names[row]);
    const std::string edge =
        kind == 2 ? "\"band\": " + bands[0][row] : "\"up_to\": " + any_of_these({"bonus", "-1", "3 * bonus"});
    text += kind < 2 ? fmt::format("{}: {},", name, listed)
                     : fmt::format(R"({}: {{{}, "gives": {}, "do": "stop"}},)", name, edge, listed);
  }
  return text + "}}";
}

std::string any_roster() {
  std::string text = "{";
  for (const char* name : {"O'Neil, \"Red\"", "Żółć", "=1+1", "1-3", "@home;", "name", "7", "# 1"}) {
    if (any_below(2) == 0 && text.size() > 1) continue;
    text += fmt::format(R"({}: {{"x": {}, "y": "bonus", {}}},)", json_quoted(name), any_below(80) / 8.0,
                        *rc::gen::element<std::string>("", R"("ammo": -2)", R"("ammo": "-bonus", "brave": true)",
                                                       R"("state": "dug in")"));
  }
  return text + "}";
}

TEST_CASE("export then import changes no random table or roster") {
  const auto property = [] {
    const std::string scenario = fmt::format(
        R"({{"params": {{"bonus": 1}}, "attributes": {{"ammo": 0, "brave": false, "state": {{"one_of": ["fit", "dug in"]}}}},
            "ground": {{"size": [10, 10]}}, "tables": {{"t": {}}}, "sides": {{"a": {{"figures": {}}}}}}})",
        any_table(), any_roster());
    RC_LOG(scenario);
    const Rulebook book = book_from(scenario);
    RC_ASSERT(fingerprint(with_exports_of(book, scenario)) == fingerprint(book));
  };
  check_property(1, 200, property);
}

}  // namespace
}  // namespace sandtable::rules
