// The part of a run's report that people read: its findings and small tables.
#pragma once

#include <string>
#include <vector>

#include "analysis/experiments/run/run_results.hpp"
#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

// Who wins, then the headline measures.
std::vector<std::string> run_findings(const RunResults& results);

// The headline measures side by side, in all and by the first split that one of them has.
std::vector<DisplayTable> headline_tables(const RunResults& results);

// A line for each, with the name that --measure takes.
DisplayTable listing(std::string title, const std::vector<Measured>& measured, Shown shown);

}  // namespace sandtable::analysis
