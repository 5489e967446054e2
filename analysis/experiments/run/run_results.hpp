// Every quantity of one run or exact solution, estimated once, for a report to pick from.
#pragma once

#include <vector>

#include "analysis/estimates/quantity.hpp"

namespace sandtable::analysis {

struct Measured {
  Quantity quantity;
  Estimate estimate;

  [[nodiscard]] Amount amount() const { return amount_of(quantity, estimate); }
};

std::vector<Measured> measure_each(const rules::MeasurePlan& plan, std::vector<Quantity> quantities, Evidence evidence);

// The plan and the evidence must outlive it.
class RunResults {
 public:
  RunResults(const rules::MeasurePlan& measure_plan, Evidence known);

  // The cells of a series, the first axis changing fastest.
  [[nodiscard]] std::vector<const Measured*> cells(const rules::Series& series) const;
  // A distribution's median, percentiles and longest.
  [[nodiscard]] std::vector<const Measured*> statistics(const rules::Series& series) const;
  [[nodiscard]] const rules::MeasureInfo& measure(const rules::Series& series) const {
    return plan.measures[series.measure];
  }
  // Of a distribution, its mean counts.
  [[nodiscard]] bool is_headline(const rules::Series& series) const;

  const rules::MeasurePlan& plan;
  const Evidence evidence;
  const std::vector<Measured> all;
};

}  // namespace sandtable::analysis
