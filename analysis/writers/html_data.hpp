// The charts' numbers as JSON for web/charts.js, with each amount's text ready made so that it reads as everywhere
// else.
#pragma once

#include <string>
#include <vector>

#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

std::string charts_json(const std::vector<const Chart*>& charts);

}  // namespace sandtable::analysis
