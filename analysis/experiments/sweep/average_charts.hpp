// Charts for a sweep that no grid can show: against each thing varied, the average over all the others. A thing whose
// effect the points cannot tell from another's gets a note in place of a chart.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "analysis/experiments/jobs/job.hpp"
#include "analysis/experiments/sweep/groupings.hpp"
#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

class AverageCharts {
 public:
  struct Drawn {
    std::vector<Chart> charts;
    std::vector<std::string> notes;
  };

  explicit AverageCharts(const Job& job);

  void add(const PointResult& result);
  [[nodiscard]] Drawn draw() const;

 private:
  // Of one measure, over some points.
  struct Sum {
    double value = 0, squares = 0, low = 0, high = 0, points = 0;
    bool rough = false;

    void add(const Estimate& estimate);
    // The points share their dice, so their errors do not cancel: the interval is the average of theirs.
    [[nodiscard]] Estimate mean() const;
    [[nodiscard]] double variance() const;
  };
  // One place along an axis.
  struct Step {
    std::vector<std::string> values;  // of the axis's names; empty if no point was played there
    std::vector<Sum> sums;            // one for each leader
  };
  // A name, or several that move in step.
  struct Thing {
    std::string title;
    std::size_t axis = 0;
    std::vector<std::size_t> steps;  // those played
    SampledValues values;            // at each of them
    Grouping grouping;
  };

  [[nodiscard]] Thing thing_of(std::size_t axis, std::size_t first_name, std::size_t end_name) const;
  [[nodiscard]] std::vector<Thing> things_along(std::size_t axis) const;
  [[nodiscard]] bool is_sampled(std::size_t axis) const;
  [[nodiscard]] bool is_balanced(const Thing& thing, std::size_t leader) const;
  [[nodiscard]] std::vector<Estimate> averages(const Thing& thing, std::size_t leader) const;
  [[nodiscard]] Chart chart_against(const Thing& thing, std::size_t leader) const;

  const Job* job_;
  std::vector<std::size_t> leaders_;
  std::vector<std::vector<Step>> steps_;  // for each axis; none if it has too many to draw
};

}  // namespace sandtable::analysis
