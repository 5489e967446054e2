#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/estimates/rough.hpp"
#include "analysis/experiments/changed_rules.hpp"
#include "analysis/experiments/run/run_report.hpp"
#include "analysis/experiments/tune/tune.hpp"
#include "analysis/experiments/tune/tune_findings.hpp"
#include "rules/book/band.hpp"

namespace sandtable::analysis {
namespace {

// Where each criterion first stands among the results. Two targets may name the same one.
std::vector<std::size_t> distinct_results(const std::vector<Criterion>& criteria) {
  std::set<std::string> seen;
  std::vector<std::size_t> firsts;
  for (std::size_t i = 0; i < criteria.size(); ++i) {
    if (seen.insert(criteria[i].name()).second) firsts.push_back(i);
  }
  return firsts;
}

std::string meets_text(const Finalist& finalist) { return finalist.meets == Verdict::yes ? "yes" : "no"; }

DisplayTable finalists_table(const TuneRequest& request, const Tuning& tuning) {
  const std::vector<Criterion> criteria = request.criteria();
  std::vector<std::size_t> shown = distinct_results(criteria);
  std::erase_if(shown, [&](std::size_t i) { return i >= request.targets.size(); });
  DisplayTable table{.title = "Best first", .columns = {"", "change"}};
  const Target* objective = request.objective();
  table.caption = objective == nullptr ? "Among settings equally near the target, the smallest change comes first."
                                       : "Among settings with equal results, the smallest change comes first.";
  for (const std::size_t i : shown) table.columns.push_back(criteria[i].name());
  if (request.has_limits()) table.columns.emplace_back("meets");
  if (objective != nullptr) table.columns.emplace_back("best");
  for (const Finalist& finalist : tuning.finalists) {
    DataRow row{static_cast<std::int64_t>(table.rows.size() + 1),
                settings_text(request.space.settings(finalist.candidate))};
    for (const std::size_t i : shown) row.emplace_back(criteria[i].amount(finalist.results[i]));
    if (request.has_limits()) row.emplace_back(verdict_text(finalist.meets));
    if (objective != nullptr) row.emplace_back(verdict_text(finalist.is_best));
    table.rows.push_back(std::move(row));
  }
  return table;
}

DisplayTable side_effects_table(const TuneRequest& request, const Tuning& tuning) {
  const std::vector<Criterion> criteria = request.criteria();
  DisplayTable table{.title = "What the best does to the game", .columns = {"measure", "today", "best"}};
  for (const std::size_t i : distinct_results(criteria)) {
    table.rows.push_back({criteria[i].name(), criteria[i].amount(tuning.today.results[i]),
                          criteria[i].amount(tuning.finalists.front().results[i])});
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

Chart finalists_chart(const TuneRequest& request, const Tuning& tuning, std::size_t number) {
  const Target& target = request.targets[number];
  const Criterion& criterion = target.criterion;
  Chart chart{.title = (target.is_objective() ? "Looking for " : "Against the target ") + target.text(),
              .caption = "Faded settings miss a target.",
              .label_title = "setting",
              .value_title = criterion.title(),
              .labels = {"today"},
              .series = {{criterion.name(), {criterion.amount(tuning.today.results[number])}}},
              .marked = {tuning.today.meets != Verdict::no}};
  if (criterion.minus) chart.kind = Chart::Kind::differences;
  if (!target.is_objective()) chart.reference = target.value;
  for (const Finalist& finalist : tuning.finalists) {
    chart.labels.push_back(settings_text(request.space.settings(finalist.candidate)));
    chart.series.front().values.push_back(criterion.amount(finalist.results[number]));
    chart.marked.push_back(finalist.meets != Verdict::no);
  }
  if (std::ranges::count(chart.marked, false) == 0) chart.caption.clear();
  return chart;
}

std::vector<std::string> tune_warnings(const TuneRequest& request, const Tuning& tuning) {
  const Finalist& best = tuning.finalists.front();
  std::vector<std::string> warnings = tuning.warnings;
  for (const std::string& warning : limit_warnings(best.limits))
    warnings.push_back("with the best setting, " + warning);
  RoughMeasures rough;
  for (std::size_t i = 0; i < request.targets.size(); ++i) {
    rough.add(request.targets[i].criterion.name(), best.results[i], RoughMeasures::Interest::asked);
  }
  std::ranges::move(rough.warnings(" with the best setting"), std::back_inserter(warnings));
  if (tuning.stopped) {
    warnings.emplace_back("interrupted: the search was not finished, and nothing was confirmed");
  } else if (best.meets == Verdict::no) {
    warnings.emplace_back("no setting was found that meets the target; those listed are only the closest");
  } else if (best.meets == Verdict::unsure) {
    warnings.emplace_back("it is unsure whether the best setting is on target");
  }
  return warnings;
}

DataTable tune_data(const TuneRequest& request, const Tuning& tuning) {
  const std::vector<Criterion> criteria = request.criteria();
  const std::vector<std::size_t> shown = distinct_results(criteria);
  DataTable data{.digits = request.exact ? exact_digits : DataTable{}.digits};
  for (const Dial& dial : request.space.dials()) data.columns.push_back(dial.knob.name);
  for (const std::size_t i : shown) {
    for (const char* end : {"", ".low", ".high"}) data.columns.push_back(criteria[i].name() + end);
  }
  data.columns.insert(data.columns.end(), {"meets_target", "size_of_change", "verdict"});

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
        row.emplace_back(criteria[i].amount(certain(value)));
    }
    row.emplace_back(meets_text(finalist));
    row.emplace_back(std::round(request.space.change(finalist.candidate) * 1e4) / 1e4);
    row.emplace_back(verdict_text(finalist.verdict()));
  }
  data.rows = rows_from(std::move(rows));
  return data;
}

std::string tune_subtitle(const TuneRequest& request, const Tuning& tuning) {
  if (tuning.stopped) return fmt::format("INTERRUPTED after {} settings", show_count(tuning.tried));
  if (request.exact) return "Tuned on exact results";
  return fmt::format("Tuned, and the best played on {} fresh games, seed {}", show_count(tuning.plan.trials),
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
                  {"search_games", static_cast<std::int64_t>(tuning.search_games)},
                  {"verdict", verdict_text(best.verdict())}};
  report.warnings = tune_warnings(request, tuning);
  if (request.exact) mention_unsolved(report, best.unsolved);
  if (request.best_play)
    tell_of_best_play(report, search_terms(request.best_play->request()), request.best_play->methods(), "setting");
  return report;
}

}  // namespace sandtable::analysis
