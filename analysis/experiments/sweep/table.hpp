// A sweep's results as rows of data, made one point at a time.
#pragma once

#include <string>
#include <vector>

#include "analysis/experiments/jobs/job.hpp"
#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

// Throws BadInput if the job cannot be laid out as it asks.
void check_layout(const Job& job);

class SweepTable {
 public:
  explicit SweepTable(const Job& job) : job_(&job) {}

  // Takes every point, in order, and hands over the rows that it completes.
  void add(const PointResult& result, const RowSink& sink);
  // A pivot's are known once it has given its first row.
  [[nodiscard]] std::vector<std::string> columns() const;
  [[nodiscard]] int digits() const;

 private:
  void add_to_pivot(const PointResult& result, const RowSink& sink);

  const Job* job_;
  std::vector<std::string> pivot_headings_;
  DataRow pivot_row_;
};

}  // namespace sandtable::analysis
