// Playing until intervals are narrow enough. Each batch's size depends only on the totals of the games before
// it, so the number of threads cannot change where play stops.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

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

// Calls `play` with one batch after another. It returns the half-width so far for each goal (no_value if there
// is none yet). True if the goals were met.
bool play_in_batches(const Effort& effort, const std::function<std::vector<double>(sim::Games)>& play);

struct Played {
  sim::Tally tally;
  bool precise = true;   // no goal was missed
  bool stopped = false;  // the tally holds the games finished by then
};

// `expected` is kept at the best guess of how many games there will be in all, for a progress bar.
Played play_with_effort(sim::Runner& runner, const rules::Program& program, const Effort& effort,
                        std::atomic<std::uint64_t>* expected = nullptr);

}  // namespace sandtable::analysis
