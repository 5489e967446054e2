// Playing until intervals are narrow enough. Each batch's size depends only on the totals of the games before
// it, so the number of threads cannot change where play stops.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/estimates/quantity.hpp"
#include "rules/compile/program.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis {

struct PrecisionGoal {
  std::string measure;
  double half_width = 0;
};

// Reads "M=0.002" or "M=0.2%". Throws BadInput.
PrecisionGoal parse_precision(std::string_view argument);

// How many games to play: `trials`, or with goals, as many as meet them all and at most `trials`.
struct Effort {
  std::uint64_t seed = 1;
  std::uint64_t trials = 0;
  std::vector<PrecisionGoal> goals;
};

// The quantity that a goal names. Throws BadInput if there is none, or it has no interval.
Quantity goal_quantity(const rules::MeasurePlan& plan, const PrecisionGoal& goal);

// Calls `play` with one batch after another. It returns the estimate so far for each goal, and one that is rough
// meets none. True if the goals were met. It gives up before the cap only on means that never vary.
bool play_in_batches(const Effort& effort, const std::function<std::vector<Estimate>(sim::Games)>& play);

// Why play ended short of its goals, which are as in Job::precision, after so many games.
std::string precision_warning(const std::string& goals, std::uint64_t games, std::uint64_t cap);

struct Played {
  sim::Tally tally;
  bool precise = true;   // no goal was missed
  bool stopped = false;  // the tally holds the games finished by then
};

// `expected` is kept at the best guess of how many games there will be in all, for a progress bar.
Played play_with_effort(sim::Runner& runner, const rules::Program& program, const Effort& effort,
                        std::atomic<std::uint64_t>* expected = nullptr);

}  // namespace sandtable::analysis
