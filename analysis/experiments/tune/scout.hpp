// Looks for good settings where looking is cheap: on guessed results, with no game played.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "analysis/experiments/tune/space.hpp"
#include "analysis/experiments/tune/target.hpp"

namespace sandtable::analysis {

struct Scouting {
  Candidate start;
  std::function<Score(const Candidate&)> score;
  std::size_t targets = 1;
  std::uint64_t seed = 0;
};

// Every setting that it looked at, best first.
std::vector<std::pair<Score, Candidate>> scout(const Space& space, const Scouting& scouting);

}  // namespace sandtable::analysis
