// Games that did not end by the rules' own victory conditions are counted, and the user is told.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rules/compile/measure_plan.hpp"
#include "sim/exact.hpp"
#include "sim/tally.hpp"

namespace sandtable::analysis {

struct LimitsMet {
  std::uint64_t games = 0;                       // all that were played; none, for exact results
  std::uint64_t step_limit = 0, turn_limit = 0;  // games; or exact results in which some games meet it

  LimitsMet& operator+=(const LimitsMet& other);
};

LimitsMet limits_met(const rules::MeasurePlan& plan, const sim::Tally& tally);
LimitsMet limits_met(const rules::MeasurePlan& plan, const sim::ExactResult& result);

// A sentence for each limit that any game met.
std::vector<std::string> limit_warnings(const LimitsMet& met);

}  // namespace sandtable::analysis
