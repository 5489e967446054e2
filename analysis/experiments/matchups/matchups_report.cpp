#include "analysis/experiments/matchups/matchups_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "analysis/estimates/quantity.hpp"
#include "analysis/experiments/matchups/matchup_findings.hpp"
#include "analysis/experiments/run/run_report.hpp"
#include "rules/text/diagnostic.hpp"
#include "rules/text/numbers.hpp"

namespace sandtable::analysis {
namespace {

MatchTotals totals_of_cell(const PointResult& cell) {
  if (cell.wins.size() != 2) throw rules::BadInput("a stored match-up is damaged or edited; play it again");
  const double wins = cell.wins[0].share.value;
  const double losses = cell.wins[1].share.value;
  if (cell.met.games == 0) return {1, wins, losses};
  const auto games = static_cast<double>(cell.met.games);
  return {games, std::round(wins * games), std::round(losses * games)};
}

// Those of the rows, or of the columns, as far as the cells go.
std::vector<std::string> names_on_axis(const Job& job, const std::vector<PointResult>& cells, std::size_t axis) {
  const std::size_t stride = axis == 0 ? job.axes[1].size : 1;
  std::vector<std::string> names;
  for (std::size_t cell = 0; cell < cells.size() && names.size() < job.axes[axis].size; cell += stride)
    names.push_back(cells[cell].values[axis]);
  return names;
}

// A bare number says too little in a sentence.
std::vector<std::string> names_for_sentences(std::vector<std::string> names, const SweepAxis& axis) {
  const std::string& title = axis.names.front();
  for (std::string& name : names) {
    if (rules::parse_number(name)) name = fmt::format("{}={}", title.substr(title.rfind('.') + 1), name);
  }
  return names;
}

DisplayTable standings_table(const Standing& standing, const std::string& title, const std::string& heading) {
  constexpr std::array<const char*, 3> worth_words{"yes", "never", "unsure"};
  const ScoreTable& table = standing.table;
  std::vector<std::size_t> order(table.rows());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t row) { return table.mean_score(row).value; });
  DisplayTable shown{.title = title, .columns = {heading, "mean score", "worth taking", "share of a good mix"}};
  for (const std::size_t row : order) {
    shown.rows.push_back({standing.options[row], amount_of(table.mean_score(row), true),
                          worth_words.at(static_cast<std::size_t>(standing.worths[row])),
                          amount_of(standing.mix.shares[row], true)});
  }
  return shown;
}

std::string verdict_on_cell(const ScoreTable& table, std::size_t row, std::size_t column) {
  if (table.beats(row, column)) return "row";
  if (table.loses(row, column)) return "column";
  return table.is_exact() || (table.is_symmetric() && row == column) ? "even" : "unsure";
}

DataTable matchup_data(const std::vector<PointResult>& cells, const Standing& down, const Standing& across) {
  const ScoreTable& table = down.table;
  const auto share = [](double value) { return Amount{.value = value, .unit = Unit::percent}; };
  std::vector<DataRow> rows;
  for (const PointResult& cell : cells) {
    const std::size_t row = cell.point / table.columns();
    const std::size_t column = cell.point % table.columns();
    MatchTotals match = totals_of_cell(cell);
    Datum games = table.is_exact() ? Datum{} : Datum{static_cast<std::int64_t>(match.games)};
    if (table.is_symmetric()) {
      const MatchTotals swapped = totals_of_cell(cells[column * table.columns() + row]);
      match = {match.games + swapped.games, match.wins + swapped.losses, match.losses + swapped.wins};
      if (!table.is_exact() && row != column) games = static_cast<std::int64_t>(match.games);
    }
    const Estimate score = table.score(row, column);
    const double drawn = (match.games - match.wins - match.losses) / match.games;
    rows.push_back({label_datum(cell.values[0]), label_datum(cell.values[1]), share(score.value), share(score.low),
                    share(score.high), verdict_on_cell(table, row, column), share(match.wins / match.games),
                    share(table.is_exact() && drawn < 1e-14 ? 0 : drawn), share(match.losses / match.games), games,
                    share(down.mix.shares[row].value), share(across.mix.shares[column].value)});
  }
  return {
      {"row", "column", "score", "low", "high", "verdict", "wins", "draws", "losses", "games", "row_mix", "column_mix"},
      rows_from(std::move(rows)),
      table.is_exact() ? exact_digits : DataTable{}.digits};
}

std::string matchups_subtitle(const Job& job, std::size_t done) {
  std::string text =
      fmt::format("{} x {} {}", job.axes[0].size, job.axes[1].size, job.terms.empty() ? "options" : job.terms);
  if (done < job.points())
    text = fmt::format("INTERRUPTED after {} of {}", show_count(done), show_count(job.points(), "match-up"));
  if (job.exact) return text + ", solved exactly";
  return fmt::format("{}, {} each, seed {}; ± is the 95% interval", text,
                     show_count(job.provenance.trials.value_or(0), "game"), job.provenance.seed.value_or(0));
}

// A heat map's rows rise, and a list reads downward.
Chart blank_heat_map(const std::vector<std::string>& rows, const std::vector<std::string>& columns) {
  Chart chart{.kind = Chart::Kind::heat_map, .value_title = "Score", .labels = columns, .reference = 0.5};
  for (std::size_t row = rows.size(); row-- > 0;) chart.series.push_back({rows[row]});
  return chart;
}

Chart heat_map_so_far(const Job& job, const std::vector<PointResult>& cells) {
  Chart chart = blank_heat_map(names_on_axis(job, cells, 0), names_on_axis(job, cells, 1));
  for (const PointResult& cell : cells) {
    const ScoreSample sample = ScoreSample::of(totals_of_cell(cell));
    chart.series[chart.series.size() - 1 - cell.point / job.axes[1].size].values.push_back(
        amount_of(job.exact ? certain(sample.mean()) : sample.estimate(), true));
  }
  return chart;
}

void add_heat_map(Report& report, Chart chart, const Job& job, const std::string& title) {
  chart.title = title;
  chart.series_title = job.axes[0].names.front();
  chart.label_title = (job.seating == Seating::both_seats ? "against " : "") + job.axes[1].names.front();
  chart.shown = Shown::everywhere;
  report.blocks.emplace_back(std::move(chart));
}

void add_facts_of_seat(Report& report, const ScoreTable& table) {
  const Estimate seat = table.mean_score();
  report.facts.insert(report.facts.end(),
                      {{"seat_score", seat.value}, {"seat_score.low", seat.low}, {"seat_score.high", seat.high}});
}

void read_matchups(Report& report, const Job& job, const std::vector<PointResult>& cells) {
  const std::string& side = cells.front().wins.at(0).side;
  const std::string& opponent = cells.front().wins.at(1).side;
  const bool in_both_seats = job.seating == Seating::both_seats;
  const std::vector<std::string> rows = names_on_axis(job, cells, 0);
  const std::vector<std::string> columns = names_on_axis(job, cells, 1);
  const ScoreTable played = table_of_scores(job, cells);
  const Standing down(in_both_seats ? played.from_both_seats() : played, names_for_sentences(rows, job.axes[0]));
  const Standing across =
      in_both_seats ? down : Standing(played.for_opponent(), names_for_sentences(columns, job.axes[1]));

  report.findings = in_both_seats ? advice_from(down, "", "") : advice_from(down, side, opponent);
  add_heat_map(report, heat_map_of_scores(down.table, rows, columns), job,
               in_both_seats ? "The row's score against the column, from both seats" : side + "'s score");
  report.blocks.emplace_back(
      standings_table(down, in_both_seats ? "Each option" : side + "'s options", job.axes[0].names.front()));
  if (!in_both_seats) {
    std::ranges::move(advice_from(across, opponent, side), std::back_inserter(report.findings));
    report.blocks.emplace_back(standings_table(across, opponent + "'s options", job.axes[1].names.front()));
  }
  if (job.seating != Seating::unlike) {
    const std::string rings = finding_on_rings(played.from_both_seats(), down.options);
    if (!rings.empty()) report.findings.push_back(rings);
    report.findings.push_back(finding_on_seats(played, side, opponent));
    add_facts_of_seat(report, played);
  }
  report.facts.insert(report.facts.end(), {{"row_side", side}, {"column_side", opponent}});
  report.data = matchup_data(cells, down, across);
}

}  // namespace

ScoreTable table_of_scores(const Job& job, const std::vector<PointResult>& cells) {
  const std::size_t options = job.axes[0].size;
  std::vector<std::vector<ScoreSample>> samples(options);
  for (const PointResult& cell : cells)
    samples[cell.point / job.axes[1].size].push_back(ScoreSample::of(totals_of_cell(cell)));
  // Claims rest on the cells, or on the pairs of them that swap seats, or both; and on their mean.
  std::size_t bounds = job.seating == Seating::both_seats ? 0 : cells.size();
  if (job.seating != Seating::unlike) bounds += options * (options - 1) / 2 + 1;
  return {std::move(samples), job.exact ? 0 : z_for_all_of(bounds), false};
}

Chart heat_map_of_scores(const ScoreTable& table, const std::vector<std::string>& rows,
                         const std::vector<std::string>& columns) {
  Chart chart = blank_heat_map(rows, columns);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < columns.size(); ++column)
      chart.series[rows.size() - 1 - row].values.push_back(amount_of(table.score(row, column), true));
  }
  return chart;
}

Report matchups_report(const Job& job, const std::vector<PointResult>& cells) {
  Report report{.title = job.title,
                .subtitle = matchups_subtitle(job, cells.size()),
                .notes = {"A score is the wins and half the draws."},
                .provenance = job.provenance,
                .facts = {{"points_hash", job.points_hash}},
                .data = DataTable{},
                .rules = job.rules};
  LimitsMet met;
  double unsolved = 0;
  for (const PointResult& cell : cells) {
    totals_of_cell(cell);
    met += cell.met;
    unsolved = std::max(unsolved, cell.unsolved);
  }
  report.warnings = limit_warnings(met);
  if (met.turn_limit + met.step_limit > 0) report.notes.front() += " A game that did not finish counts as a draw.";
  if (job.exact) mention_unsolved(report, unsolved);
  if (cells.size() < job.points()) {
    add_heat_map(report, heat_map_so_far(job, cells), job, cells.at(0).wins[0].side + "'s score");
    return report;
  }
  read_matchups(report, job, cells);
  if (!job.exact) {
    report.notes.front() +=
        " The verdicts, and the intervals of the mix, allow for the dice in all the cells at once. A lead of under "
        "half "
        "a percentage point does not make an option worth taking. More --trials may settle what is unsure.";
  }
  return report;
}

}  // namespace sandtable::analysis
