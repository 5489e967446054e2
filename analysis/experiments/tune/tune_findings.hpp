// What a tuning found, in sentences.
#pragma once

#include <string>
#include <vector>

#include "analysis/experiments/tune/tune.hpp"

namespace sandtable::analysis {

std::vector<std::string> tune_findings(const TuneRequest& request, const Tuning& tuning);

// How the search was made, and over what.
std::vector<std::string> tune_notes(const TuneRequest& request, const Tuning& tuning);

}  // namespace sandtable::analysis
