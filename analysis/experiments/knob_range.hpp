// How far a knob may be turned when the user has not said.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/book/settings.hpp"

namespace sandtable::analysis {

struct Span {
  double low = 0, high = 0;
};

// The tops of the bands in one column of a table, from low to high. The last band has none.
struct BandColumn {
  std::vector<rules::Knob> edges;
  Span throws;  // the lowest and highest that the bands cover; an open end stops where the dice do

  // Today's top of the band before an edge's own, and of the band after it.
  [[nodiscard]] Span neighbours(std::size_t edge) const;
  [[nodiscard]] std::size_t index_of(const rules::Knob& edge) const;
};

// Every parameter, and every top of a band that is written as a plain number.
std::vector<rules::Knob> printed_numbers(const rules::Rulebook& book);

BandColumn column_of(const rules::Rulebook& book, const rules::Knob& edge);

// The knob of that name, or every edge of the table or column of that name. Throws BadInput.
std::vector<rules::Knob> knobs_named(const rules::Rulebook& book, std::string_view typed);

// Today's value; for an attribute in which a side's figures differ, their mean; otherwise no_value.
double todays_number(const rules::Rulebook& book, const rules::Knob& knob);

// The knob's plausible range if one is written. Otherwise a quarter of its value either way, or for a band's top
// a twentieth of the dice, short of the next band; at least 1, and within the knob's limits. Throws BadInput if
// it has no number today.
Span usual_range(const rules::Rulebook& book, const rules::Knob& knob);

}  // namespace sandtable::analysis
