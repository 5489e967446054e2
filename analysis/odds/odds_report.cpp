#include "analysis/odds/odds_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "analysis/odds/chances.hpp"
#include "analysis/odds/given.hpp"
#include "rules/compile/code.hpp"
#include "rules/text/numbers.hpp"

namespace sandtable::analysis {
namespace {

constexpr std::size_t most_outcome_columns = 10'000;
constexpr std::size_t most_grid_cells = 10'000'000;
constexpr std::size_t most_columns_shown = 8;
constexpr double least_explosion_shown = 5e-5;

Amount exact_share(double chance) { return {.value = chance, .unit = Unit::percent}; }

bool are_numbers(const Chances& all) { return !all.empty() && all.front().number; }

double mean_of(const Chances& all) {
  return std::accumulate(all.begin(), all.end(), 0.0,
                         [](double sum, const Chance& one) { return sum + one.chance * one.number.value_or(0); });
}

double standard_deviation(const Chances& all) {
  const double mean = mean_of(all);
  double variance = 0;
  for (const Chance& one : all) variance += one.chance * std::pow(one.number.value_or(0) - mean, 2);
  return std::sqrt(variance);
}

bool has_exploding_dice(const rules::Program& program) {
  return std::ranges::any_of(program.code->pools.pools, [](const rules::DicePool& pool) {
    return std::ranges::any_of(pool.steps, &rules::PoolStep::is_open_ended);
  });
}

Chances chances_with(const rules::Rulebook& book, const rules::Question& question,
                     const std::vector<rules::Setting>& values, const sim::Runner& runner, rules::Diagnostics& warnings,
                     bool* explodes = nullptr) {
  const PosedQuestion posed = pose(book, question, values);
  const rules::Program program = compile_throw(posed.book, posed.question);
  warnings = program.warnings;
  if (explodes != nullptr) *explodes = has_exploding_dice(program);
  try {
    return chances(program, {.stop = runner.stop_flag()});
  } catch (const sim::TooManyStates&) {
    // The solver's own advice is to run the scenario, and a formula is none.
    throw rules::BadInput(
        question.subject.place,
        "this has too many outcomes to work out exactly. Ask about fewer or smaller dice; or to sample "
        "it, make it a step of a scenario, as 'sandtable new' writes one, and measure that");
  }
}

void report_one_throw(Report& report, const Chances& all, bool explodes) {
  std::vector<DataRow> rows;
  Chart chart{.kind = are_numbers(all) ? Chart::Kind::histogram : Chart::Kind::bars,
              .title = "Chance of each outcome",
              .value_title = "Chance",
              .series = {{"Chance"}}};
  // Summed from its own end, a tail keeps its digits however small it is.
  std::vector<double> at_least(all.size() + 1);
  for (std::size_t i = all.size(); i-- > 0;) at_least[i] = at_least[i + 1] + all[i].chance;
  double at_most = 0;
  for (const Chance& one : all) {
    at_most += one.chance;
    DataRow row{one.number ? Datum(std::int64_t{*one.number}) : Datum(one.outcome), exact_share(one.chance)};
    if (one.number) {
      row.insert(row.end(), {exact_share(part_of_all(at_most, rows.size() + 1 < all.size())),
                             exact_share(part_of_all(at_least[rows.size()], !rows.empty()))});
    }
    rows.push_back(std::move(row));
    chart.labels.push_back(one.outcome);
    chart.series[0].values.push_back(exact_share(one.chance));
  }
  DisplayTable table{.columns = {"outcome", "chance"}, .rows = rows};
  if (are_numbers(all)) {
    table.columns.insert(table.columns.end(), {"at most", "at least"});
    const bool is_endless = explodes && all.back().chance < 1e-9;
    report.findings = {fmt::format("From {} {}, with a mean of {}. The standard deviation is {}.", all.front().outcome,
                                   is_endless ? "upward" : "to " + all.back().outcome,
                                   show_value({.value = mean_of(all)}),
                                   show_value({.value = standard_deviation(all)}))};
    report.facts = {{"mean", mean_of(all)}, {"sd", standard_deviation(all)}};
    while (is_endless && at_least[table.rows.size() - 1] < least_explosion_shown) table.rows.pop_back();
    chart.labels.resize(table.rows.size());
    chart.series[0].values.resize(table.rows.size());
    if (is_endless) table.caption = "Exploding dice can go higher still; --csv FILE lists the rarer outcomes.";
  }
  for (DataRow& row : rows) row.resize(4);
  report.blocks = {std::move(table), std::move(chart)};
  report.data = {{"outcome", "chance", "at_most", "at_least"}, rows_from(std::move(rows)), 15};
}

// Nothing lies between two labels, so no line joins them: one list of them gets bars, and two a heat map.
Chart without_curves(Chart chart) {
  chart.kind = chart.series_title.empty() ? Chart::Kind::bars : Chart::Kind::heat_map;
  if (chart.kind == Chart::Kind::heat_map) std::ranges::reverse(chart.series);  // its rows rise
  return chart;
}

// Points run with the last name changing fastest.
class OddsGrid {
 public:
  OddsGrid(const rules::Rulebook& book, const OddsRequest& request, sim::Runner& runner, rules::Diagnostics& warnings)
      : varies_(request.varies), points_(count_points(varies_)) {
    std::vector<rules::Diagnostics> found(points_.size());
    runner.for_each(points_.size(), [&](std::size_t point) {
      std::vector<rules::Setting> values = request.values;
      for (std::size_t axis = 0; axis < varies_.size(); ++axis)
        values.push_back({varies_[axis].name, value(point, axis), "--vary"});
      points_[point] = chances_with(book, request.question, values, runner, found[point]);
    });
    for (const rules::Diagnostics& some : found) warnings.insert(warnings.end(), some.begin(), some.end());
    list_outcomes();
  }

  void fill(Report& report) const {
    std::vector<std::string> columns;
    for (const Vary& vary : varies_) columns.push_back(vary.name);
    DisplayTable table{.columns = columns};
    if (numbers_) columns.emplace_back("mean");
    if (numbers_) table.columns.emplace_back("mean");
    for (const Chance& outcome : outcomes_) {
      columns.push_back("chance." + outcome.outcome);
      if (!numbers_ || outcomes_.size() <= most_columns_shown) table.columns.push_back(outcome.outcome);
    }
    const std::size_t shown = table.columns.size();
    const std::size_t deviation = columns.size();
    if (numbers_) {
      table.columns.emplace_back("standard deviation");
      columns.emplace_back("sd");
      for (const Chance& outcome : outcomes_) columns.push_back("at_least." + outcome.outcome);
    }
    std::vector<DataRow> rows;
    for (std::size_t point = 0; point < points_.size(); ++point) {
      rows.push_back(row_for(point));
      table.rows.emplace_back(rows.back().begin(), rows.back().begin() + static_cast<std::ptrdiff_t>(shown));
      if (numbers_) table.rows.back().push_back(rows.back()[deviation]);
    }
    const bool pivots = varies_.size() == 2 && has_one_figure() && varies_[1].values.size() <= most_columns_shown;
    report.blocks = {pivots ? pivot() : std::move(table)};
    if (varies_.size() == 1 || (varies_.size() == 2 && has_one_figure())) report.blocks.emplace_back(curves());
    report.data = {std::move(columns), rows_from(std::move(rows)), 15};
  }

 private:
  static std::size_t count_points(const std::vector<Vary>& varies) {
    std::size_t count = 1;
    for (const Vary& vary : varies) {
      if (vary.values.empty()) throw rules::BadInput(fmt::format("--vary {0} needs values, as in {0}=1:6", vary.name));
      count *= vary.values.size();
      if (count > most_odds_points) {
        throw rules::BadInput(fmt::format("--vary: the grid has more than {} points", show_count(most_odds_points)));
      }
    }
    return count;
  }

  [[nodiscard]] const std::string& value(std::size_t point, std::size_t axis) const {
    for (std::size_t later = axis + 1; later < varies_.size(); ++later) point /= varies_[later].values.size();
    return varies_[axis].values[point % varies_[axis].values.size()];
  }

  [[nodiscard]] Datum datum(std::size_t point, std::size_t axis) const {
    return varies_[axis].labelled ? label_datum(value(point, axis)) : typed_datum(value(point, axis));
  }

  void list_outcomes() {
    numbers_ = are_numbers(points_.front());
    const std::size_t most = std::min(most_outcome_columns, most_grid_cells / points_.size());
    for (const Chances& point : points_) {
      for (const Chance& one : point) {
        if (columns_.emplace(one.outcome, 0).second) outcomes_.push_back(one);
      }
      if (outcomes_.size() <= most) continue;
      throw rules::BadInput(
          fmt::format("a grid of {} has a column for each outcome, and the limit is {}; ask about one thing, as in "
                      "'d1000 + n >= 900'",
                      show_count(points_.size(), "point"), show_count(most)));
    }
    std::ranges::stable_sort(outcomes_, {}, &Chance::number);
    for (std::size_t column = 0; column < outcomes_.size(); ++column) columns_[outcomes_[column].outcome] = column;
  }

  [[nodiscard]] Amount share(std::size_t point, const std::string& outcome) const {
    const auto found = std::ranges::find(points_[point], outcome, &Chance::outcome);
    return exact_share(found == points_[point].end() ? 0 : found->chance);
  }

  [[nodiscard]] bool has_outcome(const std::string& name) const {
    return std::ranges::count(outcomes_, name, &Chance::outcome) > 0;
  }

  // Whether one number says it all: a mean, or the chance of a test or a condition.
  [[nodiscard]] bool has_one_figure() const {
    return numbers_ || (outcomes_.size() == 2 && (has_outcome("passed") || has_outcome("yes")));
  }
  [[nodiscard]] std::string figure_title() const { return numbers_ ? "Mean" : "Chance of success"; }
  [[nodiscard]] Amount figure(std::size_t point) const {
    if (numbers_) return {.value = mean_of(points_[point])};
    return share(point, has_outcome("yes") ? "yes" : "passed");
  }

  [[nodiscard]] DataRow row_for(std::size_t point) const {
    DataRow row;
    for (std::size_t axis = 0; axis < varies_.size(); ++axis) row.push_back(datum(point, axis));
    if (numbers_) row.emplace_back(figure(point));
    const std::size_t first = row.size();
    row.resize(first + outcomes_.size(), exact_share(0));
    for (const Chance& one : points_[point]) row[first + columns_.at(one.outcome)] = exact_share(one.chance);
    if (numbers_) add_spread(points_[point], row);
    return row;
  }

  void add_spread(const Chances& all, DataRow& row) const {
    row.emplace_back(Amount{.value = standard_deviation(all)});
    const std::size_t first = row.size();
    row.resize(first + outcomes_.size());
    double tail = 0;
    auto next = all.rbegin();
    for (std::size_t column = outcomes_.size(); column-- > 0;) {
      if (next != all.rend() && next->number == outcomes_[column].number) tail += next++->chance;
      row[first + column] = exact_share(part_of_all(tail, next != all.rend()));
    }
  }

  [[nodiscard]] DisplayTable pivot() const {
    DisplayTable table{.title = fmt::format("{}, by {} and {}", figure_title(), varies_[0].name, varies_[1].name),
                       .columns = {varies_[0].name}};
    for (const std::string& across : varies_[1].values) table.columns.push_back(varies_[1].name + "=" + across);
    for (std::size_t point = 0; point < points_.size(); ++point) {
      if (point % varies_[1].values.size() == 0) table.rows.push_back({datum(point, 0)});
      table.rows.back().emplace_back(figure(point));
    }
    return table;
  }

  [[nodiscard]] Chart curves() const {
    Chart chart{.kind = Chart::Kind::curves,
                .label_title = varies_[0].name,
                .value_title = has_one_figure() ? figure_title() : "Chance",
                .labels = varies_[0].values};
    chart.title = chart.value_title + " by " + chart.label_title;
    for (const std::string& label : chart.labels) {
      if (const std::optional<double> number = rules::parse_number(label)) chart.positions.push_back(*number);
    }
    if (chart.positions.size() != chart.labels.size()) chart.positions.clear();
    if (varies_.size() == 2) {
      chart.title += " and " + varies_[1].name;
      chart.series_title = varies_[1].name;
      for (const std::string& across : varies_[1].values) chart.series.push_back({across});
    } else if (has_one_figure()) {
      chart.series.push_back({figure_title()});
    } else {
      for (const Chance& outcome : outcomes_) chart.series.push_back({outcome.outcome});
    }
    for (std::size_t point = 0; point < points_.size(); ++point) {
      if (has_one_figure()) {
        chart.series[point % chart.series.size()].values.push_back(figure(point));
      } else {
        for (ChartSeries& series : chart.series) series.values.push_back(share(point, series.name));
      }
    }
    if (chart.positions.empty()) return without_curves(std::move(chart));
    return chart;
  }

  const std::vector<Vary>& varies_;
  std::vector<Chances> points_;
  Chances outcomes_;                            // of all points together
  std::map<std::string, std::size_t> columns_;  // where each is among them
  bool numbers_ = false;
};

}  // namespace

Report odds_report(const rules::Rulebook& book, const OddsRequest& request, sim::Runner& runner,
                   rules::Diagnostics& warnings) {
  Report report{.title = "Odds of " + request.question.subject.value, .subtitle = "Exact"};
  if (!request.question.figure.empty()) report.subtitle += ", for " + request.question.figure;
  for (const rules::Setting& one : request.values) report.subtitle += fmt::format(", {} = {}", one.name, one.value);
  const rules::Question posed = pose(book, request.question, request.values).question;
  if (posed.after) report.title += fmt::format(": {}{}", posed.after->value, posed.as_loss ? " lost" : " afterwards");
  if (request.varies.empty()) {
    bool explodes = false;
    const Chances all = chances_with(book, request.question, request.values, runner, warnings, &explodes);
    report_one_throw(report, all, explodes);
  } else {
    OddsGrid(book, request, runner, warnings).fill(report);
  }
  return report;
}

}  // namespace sandtable::analysis
