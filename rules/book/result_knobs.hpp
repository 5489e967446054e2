// The knobs for what a table's rows give: TABLE.ROW.gives, or TABLE.COLUMN.ROW.gives.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rules/book/knob_site.hpp"
#include "rules/book/settings.hpp"

namespace sandtable::rules {

void add_result_sites(const Rulebook& book, std::size_t table, std::vector<KnobSite>& sites);
std::string result_knob_name(const Table& table, std::size_t row, std::size_t column);
// All but its name and number.
Knob result_knob(const Rulebook& book, const KnobSite& site);
void set_result_knob(Rulebook& book, const KnobSite& site, const Text& value);

}  // namespace sandtable::rules
