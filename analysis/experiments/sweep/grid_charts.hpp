// The curves or heat maps of a sweep in one or two directions, gathered point by point. Where the points are very
// many, only some are kept.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "analysis/experiments/jobs/job.hpp"
#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

class GridCharts {
 public:
  explicit GridCharts(const Job& job);

  [[nodiscard]] static bool suit(const Job& job);
  void add(const PointResult& result);
  [[nodiscard]] std::vector<Chart> charts() const;

 private:
  struct Direction {
    std::string title;
    std::size_t first_name = 0, names = 0, size = 1, every = 1;
    std::vector<std::string> labels{""};
    std::vector<double> positions;  // as many as the labels, if those are numbers

    [[nodiscard]] bool is_numeric() const;
  };

  [[nodiscard]] Amount at(std::size_t leader, std::size_t down, std::size_t across) const;
  [[nodiscard]] Chart blank_chart(std::size_t leader, const Direction& along) const;
  [[nodiscard]] std::vector<Chart> one_way_charts() const;
  [[nodiscard]] Chart two_way_chart(std::size_t leader) const;

  const Job* job_;
  std::vector<std::size_t> leaders_;
  Direction down_, across_;  // with one direction, `down_` has a single blank label
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Amount>> amounts_;
};

}  // namespace sandtable::analysis
