#include "analysis/experiments/knob_range.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/odds/chances.hpp"
#include "analysis/writers/amount.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/spelling.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

using rules::Knob;

const rules::Table& table_of_edge(const rules::Rulebook& book, const Knob& edge) {
  return *std::ranges::find_if(book.tables, [&](const rules::Table& table) {
    return edge.column == table.name || edge.column.starts_with(table.name + ".");
  });
}

// An edge that is written as a formula moves with its parameters, and the last row's ends where the dice do.
bool is_printed_edge(const rules::Rulebook& book, const Knob& knob) {
  if (knob.kind != Knob::Kind::band_top || !rules::parse_whole_number(knob.value)) return false;
  const rules::Row& last = table_of_edge(book, knob).rows.back();
  return !last.up_to || knob.name != knob.column + "." + last.name;
}

bool is_printed_stat(const Knob& knob) {
  return knob.kind == Knob::Kind::stat && rules::parse_whole_number(knob.value);
}

// All the plain numbers of "unit", of the profile "unit.veterans", of the column "unit.points", or of "red.army".
std::vector<Knob> profile_numbers_named(const rules::Rulebook& book, const std::string& name) {
  if (rules::look_up_knob(book, name)) return {};
  const std::string loose = rules::loosely_spelt(name);
  const std::size_t dot = std::min(loose.find('.'), loose.size());
  std::vector<Knob> knobs = rules::list_knobs(book);
  std::erase_if(knobs, [&](const Knob& knob) {
    const std::string own = rules::loosely_spelt(knob.name);
    if (knob.kind == Knob::Kind::army) return !loose.ends_with(".army") || !own.starts_with(loose + '.');
    const bool in_column = own.starts_with(loose.substr(0, dot) + '.') && own.ends_with(loose.substr(dot));
    return !is_printed_stat(knob) || !(in_column || own.starts_with(loose + '.'));
  });
  return knobs;
}

std::optional<Span> range_of_dice(const rules::Rulebook& book, const rules::Table& table) {
  if (!table.dice) return std::nullopt;
  rules::Rulebook plain = bare_rulebook();
  plain.params = book.params;
  const std::optional<Chances> throws = quick_chances(plain, {table.dice.text()});
  if (!throws || throws->empty() || !throws->front().number) return std::nullopt;
  return Span{static_cast<double>(throws->front().number.value_or(0)),
              static_cast<double>(throws->back().number.value_or(0))};
}

Span throws_covered(const rules::Rulebook& book, const std::vector<Knob>& edges) {
  const Knob& first = edges.front();
  if (first.min && first.max) return {*first.min + 1, *first.max};
  const double first_top = first.number.value_or(0);
  const double last_top = edges.back().number.value_or(0);
  const double room = std::max(2.0, std::round((last_top - first_top) / 4));
  const Span dice =
      range_of_dice(book, table_of_edge(book, first)).value_or(Span{first_top - room, last_top + 1 + room});
  return {first.min ? *first.min + 1 : std::min(dice.low, first_top),
          first.max.value_or(std::max(dice.high, last_top + 1))};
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

std::vector<Knob> printed_numbers(const rules::Rulebook& book) {
  std::vector<Knob> knobs = rules::list_knobs(book);
  std::erase_if(knobs, [&](const Knob& knob) {
    return knob.kind != Knob::Kind::param && !is_printed_stat(knob) && !is_printed_edge(book, knob);
  });
  return knobs;
}

BandColumn column_of(const rules::Rulebook& book, const Knob& edge) {
  BandColumn column{printed_numbers(book)};
  std::erase_if(column.edges, [&](const Knob& knob) { return knob.column != edge.column; });
  column.throws = throws_covered(book, column.edges);
  return column;
}

std::vector<Knob> knobs_named(const rules::Rulebook& book, std::string_view typed) {
  const std::string name = rules::composed(typed);
  std::vector<Knob> edges;
  std::vector<std::string> columns;
  for (Knob& knob : printed_numbers(book)) {
    if (knob.name == name) return {knob};
    if (knob.kind != Knob::Kind::band_top) continue;
    columns.push_back(knob.column);
    if (knob.column == name || knob.column.starts_with(name + ".")) edges.push_back(std::move(knob));
  }
  if (edges.empty()) edges = profile_numbers_named(book, name);
  if (!edges.empty()) return edges;
  const std::string column = rules::closest(name, columns);
  if (!column.empty() && !name.starts_with(column + ".") && !rules::look_up_knob(book, name)) {
    throw rules::BadInput(
        fmt::format("--vary: unknown name {}; did you mean {}?", rules::in_quotes(name), rules::in_quotes(column)));
  }
  Knob knob = rules::find_knob(book, name, "--vary");
  // Any other edge has no fixed neighbours to keep between, so it is turned like a parameter.
  if (knob.kind == Knob::Kind::band_top) knob.kind = Knob::Kind::param;
  knob.column.clear();
  return {knob};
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
  if (knob.kind == Knob::Kind::stat && today >= 0) range.low = std::max(range.low, std::min(today, 1.0));
  if (knob.plausible) range = {static_cast<double>((*knob.plausible)[0]), static_cast<double>((*knob.plausible)[1])};
  const double least = knob.min.value_or(range.low);
  const double most = std::max(least, knob.max.value_or(std::max(range.high, least)));
  return {std::clamp(range.low, least, most), std::clamp(range.high, least, most)};
}

}  // namespace sandtable::analysis
