// How widely a measure ranges over the readings of the rules, and so how far it rests on guesses.
#pragma once

#include <vector>

#include "analysis/experiments/sensitivity/sensitivity.hpp"

namespace sandtable::analysis {

// Adds a finding, a table, a histogram and facts. The readings run from low to high.
void report_spread(Report& report, const rules::MeasurePlan& plan, const Quantity& quantity,
                   const MeasureEffects& measure);

}  // namespace sandtable::analysis
