// The chances of one throw, or of a grid of them, as a report.
#pragma once

#include <cstddef>
#include <vector>

#include "analysis/experiments/vary.hpp"
#include "analysis/writers/report.hpp"
#include "rules/book/rulebook.hpp"
#include "rules/compile/program.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis {

constexpr std::size_t most_odds_points = 10'000;

// A varied name is one that --set takes, or else one that the question is given. Throws BadInput.
Report odds_report(const rules::Rulebook& book, const rules::Question& question, const std::vector<Vary>& varies,
                   sim::Runner& runner);

}  // namespace sandtable::analysis
