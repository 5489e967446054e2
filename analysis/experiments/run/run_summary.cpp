#include "analysis/experiments/run/run_summary.hpp"
#include "analysis/writers/names_apart.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace sandtable::analysis {
namespace {

struct Leaders {
  std::vector<Measured> sides, measures;
};

Leaders find_leaders(const RunResults& results) {
  Leaders leaders;
  for (Measured& measured : measure_each(results.plan, leading_quantities(results.plan), results.evidence)) {
    const bool is_side = measure_of(results.plan, measured.quantity).kind == rules::MeasureInfo::Kind::outcome;
    (is_side ? leaders.sides : leaders.measures).push_back(std::move(measured));
  }
  return leaders;
}

// Sides' names may be singular or plural, so no verb agrees with them.
std::string who_wins(std::vector<Measured> sides) {
  std::ranges::stable_sort(sides, std::greater{}, [](const Measured& side) { return side.estimate.value; });
  const auto name = [&](std::size_t place) { return sides[place].quantity.cell.labels.front(); };
  if (!(sides[0].estimate.value > 0)) return "No side won a game.";
  if (sides.size() == 1) return fmt::format("{} of games go to {}.", show(sides[0].amount()), name(0));
  const bool is_clear = sides[0].estimate.low > sides[1].estimate.high;
  return fmt::format("{}{} of games go to {} and {} to {}.",
                     is_clear ? "" : "No clear favourite: ", show_value(sides[0].amount()), name(0),
                     show_value(sides[1].amount()), name(1));
}

// The leader's own cells under one more axis, of that name.
std::vector<const Measured*> cells_split_by(const RunResults& results, const Quantity& leader,
                                            const std::string& axis) {
  const rules::Series& own = results.plan.series[leader.cell.series];
  std::vector<const Measured*> found;
  for (const rules::Series& series : results.plan.series) {
    if (series.measure != own.measure || series.axes.size() != own.axes.size() + 1) continue;
    if (series.axes.back().name != axis) continue;
    for (const Measured* cell : results.cells(series)) {
      const auto& labels = cell->quantity.cell.labels;
      if (std::equal(labels.begin(), labels.end() - 1, leader.cell.labels.begin())) found.push_back(cell);
    }
  }
  return found;
}

// By side or by label, with few enough rows for the screen. Null if there is none.
const rules::Axis* first_short_split(const RunResults& results, const std::vector<Measured>& leaders) {
  constexpr std::size_t most_rows = 8;
  for (const Measured& leader : leaders) {
    const rules::Series& own = results.plan.series[leader.quantity.cell.series];
    for (const rules::Series& series : results.plan.series) {
      if (series.measure != own.measure || series.axes.size() != own.axes.size() + 1) continue;
      const rules::Axis& axis = series.axes.back();
      if (axis.kind != rules::Axis::Kind::figure && axis.labels.size() > 1 && axis.labels.size() <= most_rows) {
        return &axis;
      }
    }
  }
  return nullptr;
}

DisplayTable headline_table(const RunResults& results, const std::vector<Measured>& leaders) {
  const rules::Axis* axis = first_short_split(results, leaders);
  DisplayTable table{.columns = {""}, .rows = {{std::string("all")}}};
  if (axis != nullptr) {
    if (std::ranges::count(axis->labels, "all") > 0) table.rows[0][0] = apart_from("overall", axis->labels);
    for (const std::string& label : axis->labels) table.rows.push_back({label});
  }
  for (const Measured& leader : leaders) {
    table.columns.push_back(leader.quantity.title);
    for (DataRow& row : table.rows) row.emplace_back();
    table.rows.front().back() = leader.amount();
    if (axis == nullptr) continue;
    for (const Measured* cell : cells_split_by(results, leader.quantity, axis->name)) {
      const auto label = std::ranges::find(axis->labels, cell->quantity.cell.labels.back());
      if (label != axis->labels.end()) table.rows[1 + (label - axis->labels.begin())].back() = cell->amount();
    }
  }
  return table;
}

}  // namespace

std::vector<std::string> run_findings(const RunResults& results) {
  constexpr std::size_t most_in_a_sentence = 5;
  const Leaders leaders = find_leaders(results);
  std::vector<std::string> findings;
  if (!leaders.sides.empty()) findings.push_back(who_wins(leaders.sides));
  std::vector<std::string> parts;
  for (const Measured& leader : leaders.measures) {
    if (parts.size() == most_in_a_sentence) break;
    parts.push_back(leader.quantity.title + ": " + show_value(leader.amount()));
    if (leader.estimate.is_rough()) parts.back() += " (rough)";
  }
  if (!parts.empty()) findings.push_back(fmt::format("{}.", fmt::join(parts, ". ")));
  return findings;
}

std::vector<DisplayTable> headline_tables(const RunResults& results) {
  constexpr std::ptrdiff_t side_by_side = 3;
  const std::vector<Measured> leaders = find_leaders(results).measures;
  std::vector<DisplayTable> tables;
  for (auto first = leaders.begin(); first != leaders.end();) {
    const auto end = first + std::min(side_by_side, leaders.end() - first);
    tables.push_back(headline_table(results, {first, end}));
    first = end;
  }
  return tables;
}

DisplayTable listing(std::string title, const std::vector<Measured>& measured, Shown shown) {
  DisplayTable table{.title = std::move(title), .shown = shown};
  for (const Measured& one : measured) {
    const bool needs_title = one.quantity.cell.labels.empty() && one.quantity.title != one.quantity.name;
    table.rows.push_back({one.quantity.name, one.amount(), needs_title ? one.quantity.title : ""});
  }
  return table;
}

}  // namespace sandtable::analysis
