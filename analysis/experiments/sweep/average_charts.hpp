// Charts for a sweep that no grid can show: against each varied name, the average over all the others.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "analysis/experiments/jobs/job.hpp"
#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

class AverageCharts {
 public:
  explicit AverageCharts(const Job& job);

  void add(const PointResult& result);
  [[nodiscard]] std::vector<Chart> charts() const;

 private:
  struct Sum {
    double value = 0, low = 0, high = 0, points = 0;
  };
  struct Level {
    std::string value;
    std::vector<Sum> sums;  // one for each leader
  };

  [[nodiscard]] Chart chart_against(std::size_t name, std::size_t leader) const;

  const Job* job_;
  std::vector<std::size_t> leaders_;
  std::vector<std::vector<Level>> levels_;  // for each name; one more than can be drawn, at most
};

}  // namespace sandtable::analysis
