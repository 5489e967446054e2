// A report with every kind of chart, awkward names and measures that have no value.
#pragma once

#include <string>
#include <vector>

#include "analysis/writers/report.hpp"

namespace sandtable::test {

inline std::vector<std::string> awkward_names() { return {"O'Neil, \"Red\"", "Żółć", "</script><b>x", "=1+1", "武田"}; }

inline analysis::Amount rate(double value, double margin = 0.01) {
  return {value, value - margin, value + margin, analysis::Unit::percent};
}

inline analysis::Chart sample_chart(analysis::Chart::Kind kind) {
  using Kind = analysis::Chart::Kind;
  analysis::Chart chart{.kind = kind,
                        .title = "=Wins <b>& losses",
                        .caption = "A caption.",
                        .label_title = "name",
                        .value_title = "Win rate",
                        .labels = awkward_names(),
                        .series = {{"first", {rate(0.2), rate(0.45), {}, rate(0.6), rate(0.7)}}},
                        .shown = analysis::Shown::everywhere};
  if (kind == Kind::differences) {
    for (analysis::Amount& amount : chart.series.front().values) {
      amount = {amount.value - 0.44, amount.low - 0.47, amount.high - 0.41, analysis::Unit::points};
    }
    chart.marked = {true, false, false, true, true};
  } else if (kind != Kind::histogram) {
    chart.series.push_back({"</script>", {rate(0.8), rate(0.55), rate(0.52), rate(0.4), rate(0.3)}});
    chart.series_title = "side";
    chart.reference = 0.5;
  }
  if (kind == Kind::curves) {
    chart.labels = {"10", "15", "20", "25", "40"};
    chart.positions = {10, 15, 20, 25, 40};
  }
  return chart;
}

inline std::vector<analysis::Chart> sample_charts() {
  using Kind = analysis::Chart::Kind;
  std::vector<analysis::Chart> charts;
  for (const Kind kind :
       {Kind::bars, Kind::shares, Kind::histogram, Kind::curves, Kind::heat_map, Kind::differences, Kind::tornado}) {
    charts.push_back(sample_chart(kind));
  }
  return charts;
}

inline analysis::RuleSheet sample_rules() {
  const analysis::DisplayTable table{.columns = {"name", "value"},
                                     .rows = {{"per_round", std::int64_t{20}}, {"a|b", std::int64_t{4}}},
                                     .marked = {false, true}};
  return {.title = "Duel",
          .credits = {"By <nobody>"},
          .sections = {{"Parameters", {{.table = table}}},
                       {"Tests", {{"hit", "assumed", "A *guess*", {"throw d100", "  at most 2 * range"}, {}}}}}};
}

inline analysis::Report sample_report() {
  analysis::Report report{.title = "</title><b>Duel",
                          .subtitle = "1,000 games",
                          .findings = {"Żółć wins."},
                          .notes = {"Small print."},
                          .warnings = {"3 games met a limit."},
                          .provenance = {"run", "sandtable run duel.json", "1.0.0", "abc123", 7, 1000},
                          .facts = {{"complete", "yes"}},
                          .rules = sample_rules()};
  std::vector<analysis::DataRow> rows;
  for (const std::string& name : awkward_names()) rows.push_back({name, rate(0.25), -1.5, std::int64_t{3}});
  rows.push_back({"nothing", analysis::Amount{}, analysis::no_value, {}});
  report.data = {{"measure", "value", "change", "count"}, analysis::rows_from(rows)};
  report.blocks.emplace_back(analysis::DisplayTable{.title = "Men", .columns = report.data.columns, .rows = rows});
  for (const analysis::Chart& chart : sample_charts()) report.blocks.emplace_back(chart);
  report.blocks.emplace_back(analysis::Chart{.title = "Never happened", .labels = {"a"}, .series = {{"x", {{}}}}});
  return report;
}

}  // namespace sandtable::test
