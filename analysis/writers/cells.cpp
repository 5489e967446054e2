#include "analysis/writers/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable::analysis {

std::optional<double> number_in(const Datum& datum) {
  double number = no_value;
  if (const auto* whole = std::get_if<std::int64_t>(&datum)) number = static_cast<double>(*whole);
  if (const auto* real = std::get_if<double>(&datum)) number = *real;
  if (const auto* amount = std::get_if<Amount>(&datum)) number = amount->value;
  if (!std::isfinite(number)) return std::nullopt;
  return number == 0 ? 0.0 : number;  // never "-0"
}

std::string data_number(const Datum& datum, int digits) {
  if (const auto* whole = std::get_if<std::int64_t>(&datum)) return fmt::to_string(*whole);
  const auto number = number_in(datum);
  if (!number) return "";
  const std::string rounded = fmt::format("{:.{}g}", *number, digits);
  const auto* amount = std::get_if<Amount>(&datum);
  const bool looks_certain = amount != nullptr && amount->unit == Unit::percent && *number < 1 && rounded == "1";
  return looks_certain ? fmt::to_string(*number) : rounded;
}

ShownCell shown_cell(const Datum& datum) {
  if (const auto* text = std::get_if<std::string>(&datum)) return {*text, ""};
  if (const auto* amount = std::get_if<Amount>(&datum)) return {show_figure(*amount), show_margin(*amount)};
  return {data_number(datum, 10), ""};
}

std::size_t count_columns(const DisplayTable& table) {
  std::size_t count = table.columns.size();
  for (const DataRow& row : table.rows) count = std::max(count, row.size());
  return count;
}

const Datum& cell_at(const DataRow& row, std::size_t column) {
  static const Datum empty;
  return column < row.size() ? row[column] : empty;
}

bool holds_numbers(const DisplayTable& table, std::size_t column) {
  bool figures = false;
  bool words = false;
  for (const DataRow& row : table.rows) {
    const Datum& cell = cell_at(row, column);
    if (std::holds_alternative<Amount>(cell) || number_in(cell)) return true;
    const auto* text = std::get_if<std::string>(&cell);
    if (text == nullptr || text->empty() || *text == show_value({})) continue;
    (text->find_first_not_of("0123456789+-.,%") == std::string::npos ? figures : words) = true;
  }
  return figures && !words;
}

bool is_marked(const std::vector<bool>& marked, std::size_t index) { return index < marked.size() && marked[index]; }

bool is_faded(const Chart& chart, std::size_t label) {
  return !chart.marked.empty() && !is_marked(chart.marked, label);
}

bool is_assumed(const SheetEntry& entry) { return entry.basis == "assumed"; }

Shown where_shown(const Block& block) {
  return std::visit([](const auto& part) { return part.shown; }, block);
}

Amount amount_at(const ChartSeries& series, std::size_t label) {
  return label < series.values.size() ? series.values[label] : Amount{};
}

namespace {

std::optional<Amount> first_value(const Chart& chart) {
  for (const ChartSeries& series : chart.series) {
    for (std::size_t label = 0; label < chart.labels.size(); ++label) {
      if (const Amount amount = amount_at(series, label); amount.has_value()) return amount;
    }
  }
  return std::nullopt;
}

}  // namespace

Unit unit_of(const Chart& chart) { return first_value(chart).value_or(Amount{}).unit; }

bool has_values(const Chart& chart) { return first_value(chart).has_value(); }

bool has_positions(const Chart& chart) {
  return chart.kind == Chart::Kind::curves && chart.positions.size() == chart.labels.size() &&
         std::all_of(chart.positions.begin(), chart.positions.end(), [](double at) { return std::isfinite(at); });
}

std::string show_on_scale(const Chart& chart, double value) {
  return show_value({.value = value, .unit = unit_of(chart)});
}

void Extent::include(double value) {
  if (!std::isfinite(value)) return;
  low = std::min(low, value);
  high = std::max(high, value);
}

double Extent::fraction(double value) const {
  return high > low ? std::clamp((value - low) / (high - low), 0.0, 1.0) : 0.5;
}

Extent extent_of(const Chart& chart) {
  const auto first = first_value(chart);
  if (!first) return {};
  Extent extent{first->value, first->value};
  for (const ChartSeries& series : chart.series) {
    for (const Amount& amount : series.values) extent.include(amount.value);
  }
  return extent;
}

Extent extent_with_intervals(const Chart& chart) {
  Extent extent = extent_of(chart);
  for (const ChartSeries& series : chart.series) {
    for (const Amount& amount : series.values) {
      if (!amount.has_interval()) continue;
      extent.include(amount.low);
      extent.include(amount.high);
    }
  }
  return extent;
}

std::vector<std::size_t> evenly_picked(std::size_t count, std::size_t most) {
  const std::size_t stride = count <= most ? 1 : (count - 2) / (std::max<std::size_t>(most, 2) - 1) + 1;
  std::vector<std::size_t> picked;
  for (std::size_t index = 0; index + 1 < count; index += stride) picked.push_back(index);
  picked.push_back(count - 1);
  return picked;
}

std::vector<std::array<std::string, 2>> provenance_lines(const Provenance& provenance) {
  std::vector<std::array<std::string, 2>> lines{{"Command", provenance.command_line}};
  if (provenance.seed) lines.push_back({"Seed", std::to_string(*provenance.seed)});
  if (provenance.trials) lines.push_back({"Trials", show_count(*provenance.trials)});
  lines.push_back({"Rules hash", provenance.rules_hash});
  lines.push_back({"Version", "sandtable " + provenance.version});
  return lines;
}

}  // namespace sandtable::analysis
