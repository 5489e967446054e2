// A study's figures, for people and for programs.
#pragma once

#include <vector>

#include "analysis/experiments/solve/study.hpp"

namespace sandtable::analysis {

// In the order of the designer's questions.
std::vector<Block> solve_blocks(const Solution& solution, const PlayStudy& study);
std::vector<FactTable> solve_fact_tables(const Solution& solution, const PlayStudy& study);

}  // namespace sandtable::analysis
