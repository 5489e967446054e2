#include "analysis/writers/outputs.hpp"

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "analysis/writers/html.hpp"
#include "analysis/writers/markdown.hpp"
#include "analysis/writers/xlsx.hpp"
#include "rules/text/diagnostic.hpp"
#include "tests/analysis/writers/sample_report.hpp"
#include "tests/support/process.hpp"

namespace sandtable::analysis {
namespace {

using test::contains;

std::string written(const Report& report, std::string_view format) {
  const test::Scratch scratch;
  OutputRequest request{.quiet = true};
  request.files.push_back({find_format(format), scratch.file("out")});
  Outputs(request, {}).write(report);
  return scratch.read("out");
}

OutputRequest csv_and_json(const std::string& csv, const std::string& json) {
  return {.files = {{find_format("csv"), csv}, {find_format("json"), json}}, .quiet = true};
}

// One of the XML files inside a workbook.
std::string workbook_part(const std::string& workbook, const std::string& part) {
  const test::Scratch scratch;
  scratch.write("book.xlsx", workbook);
  REQUIRE(test::run_shell("cmake -E tar xf book.xlsx", scratch.path()).status == 0);
  return scratch.read(part);
}

}  // namespace

TEST_CASE("JSON carries the provenance and every row, with null for no value") {
  const auto json = nlohmann::json::parse(written(test::sample_report(), "json"));
  CHECK(json["format"] == 1);
  CHECK(json["seed"] == 7);
  CHECK(json["trials"] == 1000);
  CHECK(json["rules_hash"] == "abc123");
  CHECK(json["complete"] == "yes");
  CHECK(json["warnings"][0] == "3 games met a limit.");
  const std::vector<std::string> names = test::awkward_names();
  REQUIRE(json["rows"].size() == names.size() + 1);
  for (std::size_t row = 0; row < names.size(); ++row) {
    CHECK(json["rows"][row] ==
          nlohmann::json{{"measure", names[row]}, {"value", 0.25}, {"change", -1.5}, {"count", 3}});
  }
  CHECK(json["rows"].back()["value"].is_null());
  CHECK(json["rows"].back()["change"].is_null());
}

TEST_CASE("JSON stays valid with no rows and with text that is not UTF-8") {
  const auto json = nlohmann::json::parse(written({.title = "a\xFF\x1b"}, "json"));
  CHECK(json["title"] == "a\uFFFD\x1b");
  CHECK(json["rows"].empty());
  CHECK(json["seed"].is_null());
}

TEST_CASE("no name becomes markup in HTML") {
  const std::string html = report_html(test::sample_report());
  CHECK_FALSE(contains(html, "<b>"));
  CHECK(contains(html, "<td>&lt;/script&gt;&lt;b&gt;x</td>"));
  const std::string opening = R"(id="data">)";
  const std::size_t start = html.find(opening) + opening.size();
  const auto charts = nlohmann::json::parse(html.substr(start, html.find("</script>", start) - start))["charts"];
  REQUIRE(charts.size() == test::sample_charts().size());
  CHECK(charts[0]["labels"] == test::awkward_names());
  CHECK(charts[0]["series"][0]["points"][1]["text"] == "45.0% ± 1.0");
  CHECK(charts[0]["series"][0]["points"][2]["value"].is_null());
  CHECK(contains(html, "Nothing to chart"));
}

TEST_CASE("Markdown escapes what would be markup and marks assumptions") {
  const std::string text = markdown_text(test::sample_rules());
  CHECK(contains(text, "| name | value |\n|---|--:|\n| per_round | 20 |\n| **a\\|b** | 4 |\n"));
  CHECK(contains(text, "### hit (**assumed**)\n\nA \\*guess\\*\n\n    throw d100\n      at most 2 * range\n"));
  CHECK(contains(text, "By \\<nobody\\>"));
}

TEST_CASE("a note in Markdown starts no list") {
  const std::string text =
      markdown_text({.title = "$5", .about = "1. Throw", .credits = {"- nobody", "    1985 edition"}});
  CHECK(text == "# \\$5\n\n1\\. Throw\n\n\\- nobody\n\n1985 edition\n");
}

TEST_CASE("a workbook guards what it would take for an escape" * doctest::skip(!can_write_xlsx())) {
  const std::string workbook = written({.findings = {"_x0041_x0042_ zone_x_1 _x00410_"}}, "xlsx");
  CHECK(contains(workbook_part(workbook, "xl/sharedStrings.xml"), ">_x005F_x0041_x005F_x0042_ zone_x_1 _x00410_<"));
}

TEST_CASE("a workbook has no formula, no NaN and no date of its making" * doctest::skip(!can_write_xlsx())) {
  const std::string workbook = written(test::sample_report(), "xlsx");
  for (const char* sheet : {"sheet1", "sheet2", "sheet3", "sheet4"}) {
    const std::string xml = workbook_part(workbook, std::string("xl/worksheets/") + sheet + ".xml");
    CHECK_FALSE(contains(xml, "<f>"));
    CHECK_FALSE(contains(xml, "NAN"));
  }
  CHECK(contains(workbook_part(workbook, "xl/worksheets/sheet1.xml"), R"(state="frozen")"));
  CHECK(contains(workbook_part(workbook, "xl/charts/chart1.xml"), "<c:errBars>"));
  CHECK(contains(workbook_part(workbook, "xl/charts/chart1.xml"), "=Wins &lt;b&gt;&amp; losses</a:t>"));
  CHECK(contains(workbook_part(workbook, "docProps/core.xml"), "2000-01-01"));
  CHECK((workbook == written(test::sample_report(), "xlsx")));
}

TEST_CASE("a workbook shows a near certainty as a bound" * doctest::skip(!can_write_xlsx())) {
  Report report{.title = "Odds"};
  report.data = {
      {"no", "yes"},
      rows_from({{Amount{.value = 1e-9, .unit = Unit::percent}, Amount{.value = 1 - 1e-9, .unit = Unit::percent}}})};
  const std::string styles = workbook_part(written(report, "xlsx"), "xl/styles.xml");
  CHECK(contains(styles, "&lt;0.01%"));
  CHECK(contains(styles, "&gt;99.99%"));
}

TEST_CASE("a long table streams into a workbook, and a longer one is refused" * doctest::skip(!can_write_xlsx())) {
  Report report = test::sample_report();
  std::int64_t rows = 30'000;
  report.data.rows = [&rows](const RowSink& sink) {
    DataRow row(1);
    for (std::int64_t number = 0; number < rows; ++number) {
      row[0] = number;
      sink(row);
    }
  };
  const std::string workbook = written(report, "xlsx");
  CHECK(contains(workbook_part(workbook, "xl/worksheets/sheet1.xml"), "<v>29999</v>"));
  CHECK(contains(workbook_part(workbook, "xl/worksheets/sheet2.xml"), "Small print."));
  rows = 1 << 20;
  CHECK_THROWS_WITH_AS(written(report, "xlsx"), doctest::Contains("use --csv"), WriteError);
}

TEST_CASE("every format is found by its endings, and shows the rules if it says so") {
  Report without_rules = test::sample_report();
  without_rules.rules = {};
  for (const Format& format : formats()) {
    CAPTURE(format.name);
    CHECK(find_format(format.name) == &format);
    if (!format.lacks.empty()) continue;
    const bool shows_rules = written(test::sample_report(), format.name) != written(without_rules, format.name);
    CHECK(shows_rules == format.shows_everything);
  }
  CHECK(find_format("htm") == find_format("html"));
  CHECK(find_format("") == nullptr);
}

TEST_CASE("two formats cannot share a file") {
  const test::Scratch scratch;
  const OutputRequest one_file = csv_and_json(scratch.file("out"), scratch.file("./out"));
  CHECK_THROWS_WITH_AS(Outputs(one_file, {}), doctest::Contains("--csv and --json"), rules::BadInput);
  CHECK_THROWS_WITH_AS(Outputs(csv_and_json("-", "-"), {}), doctest::Contains("standard output"), rules::BadInput);
}

TEST_CASE("when one output fails the others are still written") {
  const test::Scratch scratch;
  std::filesystem::create_directory(scratch.file("gone"));
  Outputs outputs(csv_and_json(scratch.file("gone/out.csv"), scratch.file("out.json")), {});
  std::filesystem::remove(scratch.file("gone"));
  CHECK_THROWS_WITH_AS(outputs.write(test::sample_report()), doctest::Contains("out.csv"), WriteError);
  CHECK(contains(scratch.read("out.json"), "abc123"));
}

}  // namespace sandtable::analysis
