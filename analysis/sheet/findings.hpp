// What check found, as a table with each finding's place.
#pragma once

#include "analysis/experiments/proofread.hpp"
#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

// All but the title and the provenance.
Report findings_report(const rules::Diagnostics& errors, const Proof& proof);

}  // namespace sandtable::analysis
