// What people and programs read of a job of match-ups, whether it was played, resumed or merged.
#pragma once

#include <string>
#include <vector>

#include "analysis/experiments/jobs/job.hpp"
#include "analysis/experiments/matchups/score_table.hpp"

namespace sandtable::analysis {

// The scores of the rows' side, from every cell in order.
ScoreTable table_of_scores(const Job& job, const std::vector<PointResult>& cells);

Chart heat_map_of_scores(const ScoreTable& table, const std::vector<std::string>& rows,
                         const std::vector<std::string>& columns);

// With only the first cells, it is marked as unfinished, and has just the heat map of those.
Report matchups_report(const Job& job, const std::vector<PointResult>& cells);

}  // namespace sandtable::analysis
