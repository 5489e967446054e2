#include "analysis/experiments/knob_range.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/writers/amount.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

using rules::Knob;

std::vector<rules::Band> bands_of_column(const rules::Rulebook& book, const std::string& name) {
  std::vector<rules::Band> bands;
  for (const rules::Table& table : book.tables) {
    for (std::size_t column = 0; column < std::max<std::size_t>(table.columns.size(), 1); ++column) {
      const bool named =
          name == table.name || (!table.columns.empty() && name == table.name + "." + table.columns[column].name.value);
      for (const rules::Row& row : table.rows) {
        if (named && column < row.bands.size() && !row.bands[column].empty()) bands.push_back(row.bands[column]);
      }
    }
  }
  return bands;
}

Span throws_covered(const std::vector<rules::Band>& bands, const std::vector<Knob>& edges) {
  const double first_top = edges.front().number.value_or(0);
  const double last_top = edges.back().number.value_or(0);
  const double open_room = std::max(2.0, std::round((last_top - first_top) / 4));
  Span throws{first_top + 1, last_top};
  for (const rules::Band& band : bands) {
    throws.low = std::min(throws.low, band.low == rules::Band::open_low ? first_top - open_room : band.low);
    throws.high = std::max(throws.high, band.high == rules::Band::open_high ? last_top + 1 + open_room : band.high);
  }
  return throws;
}

Span usual_edge_range(const rules::Rulebook& book, const Knob& edge, double today) {
  const BandColumn column = column_of(book, edge);
  const Span room = column.neighbours(column.index_of(edge));
  const double reach = std::max(1.0, std::round((column.throws.high - column.throws.low + 1) / 20));
  const Span keeping_both{std::min(today, std::max(today - reach, room.low + 1)),
                          std::max(today, std::min(today + reach, room.high - 1))};
  // Between two bands of one throw each, an edge can move only by emptying one.
  return keeping_both.low < keeping_both.high ? keeping_both : room;
}

double mean_over_side(const rules::Rulebook& book, const Knob& knob) {
  for (const rules::Side& side : book.sides) {
    if (!knob.name.starts_with(side.name + ".") || side.count == 0) continue;
    const std::string attribute = knob.name.substr(side.name.size());
    double total = 0;
    for (std::size_t i = 0; i < static_cast<std::size_t>(side.count); ++i) {
      total += rules::find_knob(book, side.figures[i].name + attribute).number.value_or(no_value);
    }
    return total / side.count;
  }
  return no_value;
}

}  // namespace

Span BandColumn::neighbours(std::size_t edge) const {
  return {edge == 0 ? throws.low - 1 : edges[edge - 1].number.value_or(0),
          edge + 1 == edges.size() ? throws.high : edges[edge + 1].number.value_or(0)};
}

std::size_t BandColumn::index_of(const Knob& edge) const {
  return static_cast<std::size_t>(std::ranges::find(edges, edge.name, &Knob::name) - edges.begin());
}

BandColumn column_of(const rules::Rulebook& book, const Knob& edge) {
  BandColumn column;
  for (Knob& knob : rules::list_knobs(book)) {
    if (knob.kind == Knob::Kind::band_top && knob.column == edge.column) column.edges.push_back(std::move(knob));
  }
  column.throws = throws_covered(bands_of_column(book, edge.column), column.edges);
  return column;
}

std::vector<Knob> knobs_named(const rules::Rulebook& book, std::string_view name) {
  std::vector<Knob> edges;
  std::vector<std::string> columns;
  for (Knob& knob : rules::list_knobs(book)) {
    if (knob.name == name) return {knob};
    if (knob.kind != Knob::Kind::band_top) continue;
    columns.push_back(knob.column);
    if (knob.column == name || knob.column.starts_with(std::string(name) + ".")) edges.push_back(std::move(knob));
  }
  if (!edges.empty()) return edges;
  try {
    return {rules::find_knob(book, name)};
  } catch (const rules::BadInput&) {
    const std::string column = rules::closest(name, columns);
    if (column.empty() || name.starts_with(column + ".")) throw;
    throw rules::BadInput(
        fmt::format("--vary: unknown name {}; did you mean {}?", rules::in_quotes(name), rules::in_quotes(column)));
  }
}

double todays_number(const rules::Rulebook& book, const Knob& knob) {
  if (knob.number) return *knob.number;
  return knob.kind == Knob::Kind::attribute ? mean_over_side(book, knob) : no_value;
}

Span usual_range(const rules::Rulebook& book, const Knob& knob) {
  const double today = std::round(todays_number(book, knob));
  if (std::isnan(today)) {
    throw rules::BadInput(fmt::format("--vary {0}: it is not a plain number today, so give its values, as in {0}=A,B",
                                      rules::printable(knob.name)));
  }
  if (knob.kind == Knob::Kind::band_top) return usual_edge_range(book, knob, today);
  const double reach = std::max(1.0, std::round(std::abs(today) / 4));
  Span range{today - reach, today + reach};
  if (knob.plausible) range = {static_cast<double>((*knob.plausible)[0]), static_cast<double>((*knob.plausible)[1])};
  const double least = knob.min.value_or(range.low);
  const double most = std::max(least, knob.max.value_or(std::max(range.high, least)));
  return {std::clamp(range.low, least, most), std::clamp(range.high, least, most)};
}

}  // namespace sandtable::analysis
