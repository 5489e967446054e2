// The point of a sweep at which the sides are most even. Draws favour nobody, so evenness goes by the games that
// were won: the gap between the best side's wins and the worst's, as a share of them all.
#pragma once

#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/experiments/jobs/job.hpp"

namespace sandtable::analysis {

class MostEven {
 public:
  explicit MostEven(const Job& job) : job_(&job) {}

  void add(const PointResult& result);
  // Nothing, unless some game was won.
  [[nodiscard]] std::optional<std::string> finding() const;

 private:
  struct Best {
    Estimate gap;
    std::vector<std::string> values;
    std::vector<SideWins> wins;
    double others_least = std::numeric_limits<double>::infinity();  // the least that any other point's gap may be
  };

  const Job* job_;
  // A side that wins nowhere, such as civilians, is left out. Which those are is known only at the end, so the best
  // point is kept for each number of contending sides.
  std::map<std::size_t, Best> best_;
  std::set<std::string> winners_;
};

}  // namespace sandtable::analysis
