#include "analysis/experiments/tune/dial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "analysis/experiments/knob_range.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

using rules::Knob;

[[noreturn]] void refuse_dial(const Vary& vary, std::string_view cause) {
  throw rules::BadInput(fmt::format("--vary {}: {}", rules::printable(vary.typed), cause));
}

Span range_to_search(const rules::Rulebook& book, const Knob& knob) {
  if (knob.kind == Knob::Kind::band_top) return column_of(book, knob).throws;
  if (knob.kind == Knob::Kind::strength && knob.max) return {std::max(1.0, knob.min.value_or(1)), *knob.max};
  const Span usual = usual_range(book, knob);
  const double today = std::round(todays_number(book, knob));
  return {std::min(usual.low, today), std::max(usual.high, today)};
}

std::vector<std::string> multiples_within(Span range, int step, const Vary& vary) {
  const auto first = static_cast<std::int64_t>(std::ceil(range.low / step));
  const auto last = static_cast<std::int64_t>(std::floor(range.high / step));
  if (first > last) {
    refuse_dial(vary, fmt::format("no multiple of {} lies from {} to {}; give it a step of its own, as LO:HI:STEP",
                                  step, rules::number_text(range.low), rules::number_text(range.high)));
  }
  if (last - first >= static_cast<std::int64_t>(max_points)) refuse_dial(vary, "too many values; give LO:HI:STEP");
  std::vector<std::string> values;
  for (std::int64_t multiple = first; multiple <= last; ++multiple) values.push_back(std::to_string(multiple * step));
  return values;
}

std::vector<std::string> dial_values(const rules::Rulebook& book, const Knob& knob, const Vary& vary,
                                     std::optional<int> step) {
  if (knob.kind == Knob::Kind::strength || knob.kind == Knob::Kind::army) step.reset();
  if (vary.values.empty()) return multiples_within(range_to_search(book, knob), step.value_or(1), vary);
  if (step && vary.range && !vary.range->step)
    return multiples_within({vary.range->low, vary.range->high}, *step, vary);
  return vary.values;
}

std::vector<Dial::Stop> dial_stops(const rules::Rulebook& book, const Knob& knob,
                                   const std::vector<std::string>& values) {
  const bool numbers = knob.labels.empty() && std::ranges::all_of(values, [](const auto& text) {
                         return rules::parse_number(text).has_value();
                       });
  std::vector<Dial::Stop> stops;
  for (const std::string& text : values) {
    const auto place = static_cast<double>(stops.size());
    stops.push_back({text, numbers ? rules::parse_number(text).value_or(0) : place, text == knob.value ? 0.0 : 1.0});
  }
  std::ranges::stable_sort(stops, {}, &Dial::Stop::number);
  const auto same = [](const Dial::Stop& a, const Dial::Stop& b) { return a.number == b.number; };
  stops.erase(std::unique(stops.begin(), stops.end(), same), stops.end());
  const double today = todays_number(book, knob);
  if (!numbers || std::isnan(today)) return stops;

  double span = std::max(stops.back().number, today) - std::min(stops.front().number, today);
  if (knob.kind == Knob::Kind::band_top) {
    const Span throws = column_of(book, knob).throws;
    span = throws.high - throws.low + 1;
  }
  for (Dial::Stop& stop : stops) {
    if (span > 0) stop.change = std::abs(stop.number - today) / span;
    // Giving every figure their mean is still a change.
    if (!knob.number) stop.change = std::max(stop.change, 0.01);
  }
  return stops;
}

// A value that the knob cannot take is the user's to mend. Crossed bands are not: other edges may move too.
void check_ends(const rules::Rulebook& book, const Dial& dial) {
  for (const Dial::Stop* end : {&dial.stops.front(), &dial.stops.back()}) {
    rules::adjust(book, {{dial.knob.name, end->text, "--vary"}});
  }
}

// Links the dials of one column, and drops the stops that would cross a band or empty one. A top that is named
// with its own values may empty its band, as the user asked for those.
void keep_column_in_order(const BandColumn& column, std::vector<Dial>& dials, const std::set<std::string>& may_empty) {
  const std::size_t edges = column.edges.size();
  std::vector<std::optional<std::size_t>> dial_of(edges);
  for (std::size_t i = 0; i < dials.size(); ++i) {
    if (dials[i].knob.column == column.edges.front().column) dial_of[column.index_of(dials[i].knob)] = i;
  }
  const auto top_today = [&](std::size_t band) {
    return band == edges ? column.throws.high : column.edges[band].number.value_or(0);
  };
  const auto least_width = [&](std::size_t band) {
    const auto named = [&](std::size_t edge) { return edge < edges && may_empty.contains(column.edges[edge].name); };
    const bool empty_today = top_today(band) == (band == 0 ? column.throws.low - 1 : top_today(band - 1));
    return empty_today || named(band) || (band > 0 && named(band - 1)) ? 0 : 1;
  };
  const auto keep = [&](std::size_t edge, auto fits) {
    std::vector<Dial::Stop>& stops = dials[*dial_of[edge]].stops;
    std::erase_if(stops, [&](const Dial::Stop& stop) { return !fits(stop.number); });
    if (!stops.empty()) return Span{stops.front().number, stops.back().number};
    throw rules::BadInput(
        fmt::format("--vary: no value of {} keeps the bands of {} in order; widen its range or use "
                    "a smaller step",
                    rules::in_quotes(column.edges[edge].name), rules::in_quotes(column.edges[edge].column)));
  };

  double floor = column.throws.low - 1;
  for (std::size_t edge = 0; edge < edges; ++edge) {
    floor =
        dial_of[edge] ? keep(edge, [&](double top) { return top >= floor + least_width(edge); }).low : top_today(edge);
    if (!dial_of[edge] || edge == 0 || !dial_of[edge - 1]) continue;
    dials[*dial_of[edge]].below = dial_of[edge - 1];
    dials[*dial_of[edge]].least_width = least_width(edge);
    dials[*dial_of[edge - 1]].above = dial_of[edge];
  }
  double ceiling = column.throws.high;
  for (std::size_t edge = edges; edge-- > 0;) {
    const auto fits = [&](double top) { return top <= ceiling - least_width(edge + 1); };
    ceiling = dial_of[edge] ? keep(edge, fits).high : top_today(edge);
  }
}

}  // namespace

std::vector<Dial> make_dials(const rules::Rulebook& book, const std::vector<Vary>& varies, std::optional<int> step) {
  std::vector<Dial> dials;
  std::set<std::string> names;
  std::set<std::string> may_empty;
  std::map<std::string, Knob> columns;
  for (const Vary& vary : varies) {
    const std::vector<Knob> knobs = knobs_named(book, vary.name);
    for (const Knob& knob : knobs) {
      if (!names.insert(knob.name).second) refuse_dial(vary, rules::in_quotes(knob.name) + " is varied twice");
      dials.push_back({knob, dial_stops(book, knob, dial_values(book, knob, vary, step))});
      check_ends(book, dials.back());
      if (knob.kind != Knob::Kind::band_top) continue;
      columns.emplace(knob.column, knob);
      if (knobs.size() == 1 && !vary.values.empty()) may_empty.insert(knob.name);
    }
  }
  for (const auto& [name, edge] : columns) keep_column_in_order(column_of(book, edge), dials, may_empty);
  return dials;
}

}  // namespace sandtable::analysis
