// The section of a rule sheet that reports link to from their top.
#pragma once

#include <algorithm>
#include <string_view>

#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

inline constexpr std::string_view assumptions_title = "Assumptions";
inline constexpr std::string_view assumptions_link = "Some of the rules are assumed: see the assumptions.";

inline bool lists_assumptions(const RuleSheet& sheet) {
  return std::ranges::find(sheet.sections, assumptions_title, &SheetSection::title) != sheet.sections.end();
}

}  // namespace sandtable::analysis
