// What `run` and `exact` report: a screen that leads with who wins, the charts, and every measure as data.
#pragma once

#include "analysis/experiments/jobs/job.hpp"
#include "analysis/experiments/precision.hpp"
#include "analysis/writers/report.hpp"
#include "sim/exact.hpp"

namespace sandtable::analysis {

// Throws BadInput for a name in Job::measures that no game could give. Call it before playing.
void check_measures(const Job& job, const rules::MeasurePlan& plan);

Report run_report(const Job& job, const rules::MeasurePlan& plan, const Played& played);
Report exact_report(const Job& job, const rules::MeasurePlan& plan, const sim::ExactResult& result);
// With run's columns, and no subtitle. What `exact` holds, which may be null or only some rows, replaces the games.
Report mixed_report(const Job& job, const rules::MeasurePlan& plan, const sim::Tally& tally,
                    const sim::ExactResult* exact, bool has_every_row);

// What to tell the user of the chance that an exact solution did not follow.
void mention_unsolved(Report& report, double chance);

// Any more would show the rounding of millions of sums.
constexpr int exact_digits = 13;

}  // namespace sandtable::analysis
