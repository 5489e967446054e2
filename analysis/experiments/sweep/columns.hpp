// Which measures a sweep reports, and their estimates at each point. Points may differ in what they count: a
// figure may not be fielded, or a measure may come with an overlay. Where one is absent it has no value.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/estimates/quantity.hpp"
#include "analysis/experiments/jobs/job.hpp"
#include "rules/compile/program.hpp"

namespace sandtable::analysis {

// The rows that a program's games meet. It is asked only when a name stands for a family that a number splits.
using RowsMet = std::function<std::vector<rules::RowId>(const rules::Program&)>;

// Those named, or else the default ones, of any of the programs. Throws BadInput for a name that none has.
std::vector<SweepColumn> choose_columns(const std::vector<rules::Program>& programs, std::vector<std::string> names,
                                        const RowsMet& rows_met);

class ColumnReader {
 public:
  // Finding cells by name is slow, so it is done once for the plan that most points will have.
  ColumnReader(std::vector<SweepColumn> columns, rules::MeasurePlan usual);

  [[nodiscard]] std::vector<Estimate> read(const rules::MeasurePlan& plan, Evidence evidence) const;

 private:
  using Found = std::vector<std::optional<Quantity>>;

  [[nodiscard]] Found find_in(const rules::MeasurePlan& plan) const;

  std::vector<SweepColumn> columns_;
  rules::MeasurePlan usual_;
  Found usual_quantities_;
};

// None, if the rules have no victory.
std::vector<SideWins> wins_of_sides(const rules::MeasurePlan& plan, Evidence evidence);

// The result of a point, from all its games.
PointResult conclude_point(const PointPart& whole, const ColumnReader& reader);

}  // namespace sandtable::analysis
