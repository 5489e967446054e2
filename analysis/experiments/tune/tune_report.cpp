#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/experiments/changed_rules.hpp"
#include "analysis/experiments/run/run_report.hpp"
#include "analysis/experiments/tune/tune.hpp"
#include "analysis/experiments/tune/tune_findings.hpp"
#include "rules/book/band.hpp"

namespace sandtable::analysis {
namespace {

// Where each quantity first stands among the results. Two targets may name the same one.
std::vector<std::size_t> distinct_results(const std::vector<Quantity>& quantities) {
  std::set<std::string> seen;
  std::vector<std::size_t> firsts;
  for (std::size_t i = 0; i < quantities.size(); ++i) {
    if (seen.insert(quantities[i].name).second) firsts.push_back(i);
  }
  return firsts;
}

std::string meets_text(const Finalist& finalist) { return finalist.meets ? "yes" : "no"; }

DisplayTable finalists_table(const TuneRequest& request, const Tuning& tuning) {
  const std::vector<Quantity> quantities = request.quantities();
  std::vector<std::size_t> shown = distinct_results(quantities);
  std::erase_if(shown, [&](std::size_t i) { return i >= request.targets.size(); });
  DisplayTable table{.title = "Best first", .columns = {"", "change"}};
  table.caption = "Among settings equally near the target, the smallest change comes first.";
  for (const std::size_t i : shown) table.columns.push_back(quantities[i].name);
  table.columns.emplace_back("meets");
  for (const Finalist& finalist : tuning.finalists) {
    DataRow row{static_cast<std::int64_t>(table.rows.size() + 1),
                settings_text(request.space.settings(finalist.candidate))};
    for (const std::size_t i : shown) row.emplace_back(amount_of(quantities[i], finalist.results[i]));
    row.emplace_back(meets_text(finalist));
    table.rows.push_back(std::move(row));
  }
  return table;
}

DisplayTable side_effects_table(const TuneRequest& request, const Tuning& tuning) {
  const std::vector<Quantity> quantities = request.quantities();
  DisplayTable table{.title = "What the best does to the game", .columns = {"measure", "today", "best"}};
  for (const std::size_t i : distinct_results(quantities)) {
    table.rows.push_back({quantities[i].name, amount_of(quantities[i], tuning.today.results[i]),
                          amount_of(quantities[i], tuning.finalists.front().results[i])});
  }
  return table;
}

// The changed columns of a table, ready for the rulebook. It has no rows if there are none.
DisplayTable reprinted_table(const rules::Table& today, const rules::Table& tuned) {
  DisplayTable table{.title = "The new bands of " + today.name, .columns = {"row"}};
  std::vector<DataRow> rows;
  for (const rules::Row& row : today.rows) rows.push_back({row.name});
  const std::size_t columns = today.rows.empty() ? 0 : today.rows.front().bands.size();
  for (std::size_t column = 0; column < columns; ++column) {
    const auto band = [&](const rules::Row& row) {
      return rules::band_text(row.bands[std::min(column, row.bands.size() - 1)]);
    };
    if (std::ranges::equal(today.rows, tuned.rows, {}, band, band)) continue;
    const std::string name = columns > 1 ? today.columns[column].name.value + " " : "";
    table.columns.insert(table.columns.end(), {name + "today", name + "tuned"});
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row].insert(rows[row].end(), {band(today.rows[row]), band(tuned.rows[row])});
    }
  }
  if (table.columns.size() > 1) table.rows = std::move(rows);
  return table;
}

Chart finalists_chart(const TuneRequest& request, const Tuning& tuning, std::size_t target) {
  const Quantity& quantity = request.targets[target].quantity;
  Chart chart{.title = "Against the target " + request.targets[target].text(),
              .label_title = "setting",
              .value_title = quantity.title,
              .labels = {"today"},
              .series = {{quantity.name, {amount_of(quantity, tuning.today.results[target])}}},
              .reference = request.targets[target].value,
              .marked = {tuning.today.meets}};
  for (const Finalist& finalist : tuning.finalists) {
    chart.labels.push_back(settings_text(request.space.settings(finalist.candidate)));
    chart.series.front().values.push_back(amount_of(quantity, finalist.results[target]));
    chart.marked.push_back(finalist.meets);
  }
  return chart;
}

DataTable tune_data(const TuneRequest& request, const Tuning& tuning) {
  const std::vector<Quantity> quantities = request.quantities();
  const std::vector<std::size_t> shown = distinct_results(quantities);
  DataTable data{.digits = request.exact ? exact_digits : DataTable{}.digits};
  for (const Dial& dial : request.space.dials()) data.columns.push_back(dial.knob.name);
  for (const std::size_t i : shown) {
    for (const char* end : {"", ".low", ".high"}) data.columns.push_back(quantities[i].name + end);
  }
  data.columns.insert(data.columns.end(), {"meets_target", "size_of_change"});

  std::vector<DataRow> rows;
  for (const Finalist& finalist : tuning.finalists) {
    DataRow& row = rows.emplace_back();
    for (std::size_t dial = 0; dial < finalist.candidate.size(); ++dial) {
      const std::string& value = request.space.stop(finalist.candidate, dial).text;
      row.push_back(request.space.dials()[dial].knob.labels.empty() ? typed_datum(value) : label_datum(value));
    }
    for (const std::size_t i : shown) {
      const Estimate& result = finalist.results[i];
      for (const double value : {result.value, result.low, result.high})
        row.emplace_back(amount_of(quantities[i], certain(value)));
    }
    row.emplace_back(meets_text(finalist));
    row.emplace_back(std::round(request.space.change(finalist.candidate) * 1e4) / 1e4);
  }
  data.rows = rows_from(std::move(rows));
  return data;
}

std::string tune_subtitle(const TuneRequest& request, const Tuning& tuning) {
  if (tuning.stopped) return fmt::format("INTERRUPTED after {} settings", show_count(tuning.tried));
  if (request.exact) return "Tuned on exact results";
  return fmt::format("Tuned, and the best confirmed on {} fresh games, seed {}", show_count(tuning.plan.trials),
                     request.seed);
}

}  // namespace

Report tune_report(const TuneRequest& request, const Tuning& tuning) {
  const Finalist& best = tuning.finalists.front();
  Report report{request.program.title, tune_subtitle(request, tuning), tune_findings(request, tuning)};
  report.blocks.emplace_back(finalists_table(request, tuning));
  const rules::Rulebook tuned = rules::with_settings(request.book, request.space.settings(best.candidate));
  for (std::size_t i = 0; i < tuned.tables.size(); ++i) {
    DisplayTable table = reprinted_table(request.book.tables[i], tuned.tables[i]);
    if (!table.rows.empty()) report.blocks.emplace_back(std::move(table));
  }
  for (std::size_t i = 0; i < request.targets.size(); ++i)
    report.blocks.emplace_back(finalists_chart(request, tuning, i));
  if (!tuning.stopped) report.blocks.emplace_back(side_effects_table(request, tuning));
  report.notes = tune_notes(request, tuning);
  report.data = tune_data(request, tuning);
  report.facts = {{"target_met", meets_text(best)},
                  {"settings_tried", static_cast<std::int64_t>(tuning.tried)},
                  {"settings_in_range", request.space.size()},
                  {"search_games", static_cast<std::int64_t>(tuning.search_games)}};
  report.warnings = tuning.warnings;
  for (const std::string& warning : limit_warnings(best.limits))
    report.warnings.push_back("with the best setting, " + warning);
  if (request.exact) mention_unsolved(report, best.unsolved);
  if (tuning.stopped) {
    report.warnings.emplace_back("interrupted: the search was not finished, and nothing was confirmed");
  } else if (!best.meets) {
    report.warnings.emplace_back("no setting was found that meets the target; those listed are only the closest");
  }
  return report;
}

}  // namespace sandtable::analysis
