#include "analysis/writers/csv.hpp"

#include <doctest/doctest.h>

#include "rules/text/diagnostic.hpp"
#include "tests/analysis/writers/sample_report.hpp"
#include "tests/support/csv.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::analysis {
namespace {

std::string csv_file(const DataTable& table, CsvDialect dialect) {
  const test::Scratch scratch;
  OutputFile file(scratch.file("out.csv"));
  write_csv(table, dialect, file);
  file.commit();
  return scratch.read("out.csv");
}

}  // namespace

TEST_CASE("CSV numbers have ten digits, and a missing value is an empty cell") {
  const DataRow row{1.0 / 3, -1.5, std::int64_t{123456789012}, Amount{}, no_value, -0.0, 0.1 + 0.2};
  CHECK(csv_line(row, CsvDialect::comma) == "0.3333333333,-1.5,123456789012,,,0,0.3\n");
  CHECK(csv_line(row, CsvDialect::semicolon) == "0,3333333333;-1,5;123456789012;;;0;0,3\n");
  CHECK(csv_line({1.0 / 3}, CsvDialect::comma, 15) == "0.333333333333333\n");
}

TEST_CASE("CSV text is quoted once, and keeps its dots in any dialect") {
  CHECK(csv_line({"O'Neil, \"Red\"", "a\nb", "a;b"}, CsvDialect::comma) ==
        "\"O'Neil, \"\"Red\"\"\",\"a\nb\",\"a;b\"\n");
  CHECK(csv_header({"win_rate.low", "Sgt. Mushe"}, CsvDialect::semicolon) == "win_rate.low;Sgt. Mushe\n");
}

TEST_CASE("text that a spreadsheet would change is guarded, except in the raw dialect") {
  for (const std::string text : {"=1+1", "+x", "-x", "@x", "1-35", "3/4", "007", "1e5", "6+", "March 2", "12:30"}) {
    CHECK(csv_line({text}, CsvDialect::comma) == "'" + text + "\n");
    CHECK(csv_line({text}, CsvDialect::raw) == text + "\n");
  }
  for (const std::string text : {"8", "-3", "0", "2d6", "1 to 35", "zone_1", "May", "Marksman 2", "E1", "a-b"}) {
    CHECK(csv_line({text}, CsvDialect::comma) == text + "\n");
  }
}

TEST_CASE("so are yes and no, errors, dates, times and money, in other languages too") {
  for (const std::string text : {"TRUE",
                                 "False",
                                 "WAHR",
                                 "vrai",
                                 "#N/A",
                                 "#DIV/0!",
                                 "#NV",
                                 "#¡VALOR!",
                                 "1 Mai",
                                 "3. März 2026",
                                 "2 févr.",
                                 "1 de enero",
                                 "Mon 5 Jan",
                                 "1月2日",
                                 "5 pm",
                                 "5PM",
                                 "5 p",
                                 "11:30 a.m.",
                                 "2026-01-02T10:30",
                                 "£5",
                                 "5 €",
                                 "¥100",
                                 "R$ 5",
                                 "20 kr",
                                 "CHF 5",
                                 "1e-5",
                                 "1 1/2",
                                 "１２"}) {
    CHECK(csv_line({text}, CsvDialect::comma) == "'" + text + "\n");
    CHECK(csv_line({text}, CsvDialect::raw) == text + "\n");
  }
  for (const std::string text : {"true", "false", "yes", "truly", "#1", "Mai", "pm", "A1", "1a", "T34", "5 m", "Sun 2",
                                 "Warrior 3", "3 of 5", "hit_rate.range.5", "£", "Sgt. Mushe", "5 pikemen"}) {
    CHECK(csv_line({text}, CsvDialect::comma) == text + "\n");
  }
}

TEST_CASE("no two columns have one name") {
  CHECK(csv_header({"a", "a.low", "a.low", "a.low (2)", "a.low"}, CsvDialect::raw) ==
        "a,a.low,a.low (3),a.low (2),a.low (4)\n");
}

TEST_CASE("only a file with accents opens with a byte order mark") {
  const DataTable plain{{"measure"}, rows_from({{"Red"}})};
  const DataTable accented{{"measure"}, rows_from({{"Red"}, {"Żółć"}})};
  CHECK(csv_file(plain, CsvDialect::comma) == "measure\nRed\n");
  CHECK(csv_file(accented, CsvDialect::comma) == "\xEF\xBB\xBFmeasure\nRed\nŻółć\n");
  CHECK(csv_file(accented, CsvDialect::raw) == "measure\nRed\nŻółć\n");
}

TEST_CASE("awkward names come back from CSV as they went in") {
  const test::Csv csv = test::parse_csv(csv_file(test::sample_report().data, CsvDialect::raw));
  for (const std::string& name : test::awkward_names()) CHECK(csv.number(name, "value") == 0.25);
}

TEST_CASE("a misspelt dialect gets a suggestion") {
  CHECK(parse_csv_dialect("semicolon") == CsvDialect::semicolon);
  CHECK_THROWS_WITH_AS(parse_csv_dialect("semicolons"), doctest::Contains("did you mean 'semicolon'"), rules::BadInput);
}

}  // namespace sandtable::analysis
