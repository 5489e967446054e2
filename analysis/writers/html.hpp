// The report as one HTML file that needs no network. Chart.js draws its charts (see web/).
#pragma once

#include <string>

#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

// False in a build without SANDTABLE_HTML.
bool can_write_html();

std::string report_html(const Report& report);

}  // namespace sandtable::analysis
