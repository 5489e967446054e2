// Samples every factor at once. Each Sobol point is one reading of the rules; within it, each factor in turn is
// taken to both its ends on the same dice.
#pragma once

#include "analysis/experiments/sensitivity/sensitivity.hpp"

namespace sandtable::analysis {

// Adds the effects, unranked, and the readings.
void sample_readings(sim::Runner& runner, const SensitivityRequest& request, Sensitivity& found);

}  // namespace sandtable::analysis
