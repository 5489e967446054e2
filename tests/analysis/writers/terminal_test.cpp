#include "analysis/writers/terminal.hpp"

#include <doctest/doctest.h>

#include <sstream>

#include "analysis/writers/text_layout.hpp"
#include "tests/analysis/writers/sample_report.hpp"
#include "tests/support/process.hpp"

namespace sandtable::analysis {
namespace {

using test::contains;
using test::rate;

int widest_line(const std::string& text) {
  std::istringstream lines(text);
  int widest = 0;
  for (std::string line; std::getline(lines, line);) widest = std::max(widest, width_of(line));
  return widest;
}

std::string without_colour(std::string text) {
  for (std::size_t at = text.find('\x1b'); at != std::string::npos; at = text.find('\x1b', at)) {
    text.erase(at, text.find('m', at) - at + 1);
  }
  return text;
}

Chart resized(Chart chart, std::size_t labels, const std::string& name, double step) {
  chart.labels.assign(labels, name);
  chart.positions.clear();
  for (ChartSeries& series : chart.series) {
    series = {name, {}};
    for (std::size_t label = 0; label < labels; ++label)
      series.values.push_back(rate(step * static_cast<double>(label)));
  }
  return chart;
}

}  // namespace

TEST_CASE("columns line up by display width") {
  const DisplayTable table{.columns = {"man", "hits"},
                           .rows = {{"Żółć", rate(0.5, 0.03)}, {"武田", rate(0.051, 0.003)}, {"e\u0301", Amount{}}}};
  CHECK(terminal_text(table) ==
        "  man         hits\n"
        "  Żółć   50% ± 3\n"
        "  武田  5.1% ± 0.3\n"
        "  e\u0301      n/a\n");
}

TEST_CASE("a table too wide for the screen loses no number") {
  DisplayTable table{.columns = {"name"}, .rows = {{repeated("long name ", 12)}}};
  for (std::int64_t column = 0; column < 20; ++column) {
    table.columns.emplace_back("heading");
    table.rows.front().emplace_back(1'000'000 + column);
  }
  const std::string text = terminal_text(table);
  CHECK(widest_line(text) <= 80);
  for (int column = 0; column < 20; ++column) CHECK(contains(text, std::to_string(1'000'000 + column)));
}

TEST_CASE("bars are as long as their values") {
  const Chart chart{.labels = {"a", "b"}, .series = {{"", {{.value = 2}, {.value = 1}}}}};
  CHECK(terminal_text(chart, {.width = 28}) ==
        "  a  ████████████████████  2\n"
        "  b  ██████████            1\n");
}

TEST_CASE("a tornado's bars start at its centre") {
  const Chart chart{.kind = Chart::Kind::tornado,
                    .labels = {"a", "b"},
                    .series = {{"low", {{.value = 1}, {.value = 6}}}, {"high", {{.value = 9}, {.value = 7}}}},
                    .reference = 5};
  CHECK(terminal_text(chart, {.width = 28}) ==
        "  a  ░░░░░░░░│████████  1  9\n"
        "  b          │░░██      6  7\n"
        "  ░ low  █ high\n");
}

TEST_CASE("a heat map stars the cells nearest to its reference, if its axes are numbers") {
  Chart chart{.kind = Chart::Kind::heat_map,
              .labels = {"1", "2", "3"},
              .series = {{"4", {rate(0.1), rate(0.3), rate(0.48)}}, {"5", {rate(0.2), rate(0.53), rate(0.9)}}},
              .reference = 0.5};
  CHECK(contains(terminal_text(chart),
                 "  5  ·20  ▒53* █90\n"
                 "  4  ·10  ░30  ▒48*\n"));
  chart.labels = {"near", "far", "farther"};
  CHECK_FALSE(contains(terminal_text(chart), "*"));
}

TEST_CASE("a heat map keeps the whole of long names") {
  const std::string stem = "a_name_that_is_too_long_to_fit_";
  const Chart chart{.kind = Chart::Kind::heat_map,
                    .series_title = stem + "0",
                    .labels = {stem + "1", stem + "2"},
                    .series = {{stem + "3", {rate(0.1), rate(0.3)}}}};
  for (const char* end : {"fit_0", "fit_1", "fit_2", "fit_3"}) CHECK(contains(terminal_text(chart), end));
}

TEST_CASE("bars of several series are headed by both axes, in the order of their labels") {
  const std::string text = terminal_text(test::sample_chart(Chart::Kind::bars));
  CHECK(contains(text, "\n  name, side\n"));
  CHECK(contains(text, "\n  Żółć, first "));
}

TEST_CASE("a rising curve is drawn from the bottom left to the top right") {
  const Chart chart{.kind = Chart::Kind::curves, .labels = {"a", "b"}, .series = {{"", {rate(0.2, 0), rate(0.8, 0)}}}};
  const std::string text = terminal_text(chart);
  CHECK(text.starts_with("  80% ┤ "));
  CHECK(text.substr(0, text.find('\n')).ends_with("●"));
  CHECK(contains(text, "  20% ┤●"));
}

TEST_CASE("every chart fits 80 columns, whatever its size, names and values") {
  for (const Chart& sample : test::sample_charts()) {
    for (const std::size_t labels : {0, 1, 2, 15, 200}) {
      for (const double step : {0.0, 0.004, -300.0, 1e-9, no_value}) {
        for (const std::string& name : {std::string("1"), repeated("武田x", 30)}) {
          const std::string text = terminal_text(resized(sample, labels, name, step));
          CAPTURE(text);
          CHECK(widest_line(text) <= 80);
          CHECK_FALSE(contains(text, "nan"));
        }
      }
    }
  }
}

TEST_CASE("control characters in names never reach the terminal") {
  const std::string name = "a\x1b[2J\r\ab";
  Report report{.title = name, .findings = {name}, .blocks = {DisplayTable{name, name, {name}, {{name}}}}};
  for (const Chart& chart : test::sample_charts()) report.blocks.emplace_back(resized(chart, 3, name, 0.1));
  const RuleSheet sheet{name, name, {name}, {{name, {{name, name, name, {name}, {}}}}}};
  CHECK((terminal_text(report) + terminal_text(sheet)).find_first_of("\x1b\r\a") == std::string::npos);
}

TEST_CASE("colour changes nothing but the colour") {
  const std::string coloured = terminal_text(test::sample_report(), {.colour = true});
  CHECK(contains(coloured, "\x1b["));
  CHECK(without_colour(coloured) == terminal_text(test::sample_report()));
}

TEST_CASE("the terminal leaves out what is for files only") {
  const std::string text = terminal_text(test::sample_report());
  CHECK(contains(text, "Żółć wins."));
  CHECK_FALSE(contains(text, "Never happened"));
}

TEST_CASE("the rule sheet keeps the indents of steps and names each basis") {
  CHECK(contains(terminal_text(test::sample_rules()),
                 "hit (assumed)\n  A *guess*\n  throw d100\n    at most 2 * range\n"));
}

}  // namespace sandtable::analysis
