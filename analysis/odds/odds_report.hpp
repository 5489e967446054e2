// The chances of one throw, or of a grid of them, as a report.
#pragma once

#include <cstddef>
#include <vector>

#include "analysis/experiments/vary.hpp"
#include "analysis/writers/report.hpp"
#include "rules/book/settings.hpp"
#include "rules/compile/program.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis {

constexpr std::size_t most_odds_points = 10'000;

struct OddsRequest {
  rules::Question question;
  std::vector<rules::Setting> values;  // their names, and those varied, are as pose() takes them
  std::vector<Vary> varies;
};

// `warnings` are those about the rules that the throw uses. Throws BadInput.
Report odds_report(const rules::Rulebook& book, const OddsRequest& request, sim::Runner& runner,
                   rules::Diagnostics& warnings);

}  // namespace sandtable::analysis
