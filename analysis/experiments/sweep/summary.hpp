// What people read of a sweep: findings, a short table, charts and warnings. It is gathered point by point, in
// memory that does not grow with their number.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "analysis/estimates/rough.hpp"
#include "analysis/experiments/sweep/average_charts.hpp"
#include "analysis/experiments/sweep/grid_charts.hpp"
#include "analysis/experiments/sweep/most_even.hpp"
#include "analysis/play/best_play.hpp"

namespace sandtable::analysis {

class SweepSummary {
 public:
  explicit SweepSummary(const Job& job);

  // Takes every point, in order.
  void add(const PointResult& result);
  // Of the points so far, and labelled as unfinished if they are not all. It has no data.
  [[nodiscard]] Report report() const;

  [[nodiscard]] std::size_t played() const { return seen_ - left_out_; }
  // Why the first few points that were left out were.
  [[nodiscard]] const std::vector<std::string>& reasons() const { return reasons_; }

 private:
  struct Extreme {
    Amount amount;
    std::string point;
  };

  void note_rough(const PointResult& result);
  void note_extremes(const PointResult& result);
  [[nodiscard]] std::vector<std::string> findings() const;
  [[nodiscard]] std::vector<DisplayTable> tables(Shown shown) const;
  [[nodiscard]] std::vector<std::string> warnings() const;
  [[nodiscard]] std::string subtitle() const;

  const Job* job_;
  std::vector<std::size_t> leaders_;
  std::variant<GridCharts, AverageCharts> charts_;
  std::vector<PointResult> first_points_;
  std::optional<Extreme> lowest_, highest_;  // of the first leader
  MostEven most_even_;
  RoughMeasures rough_;
  std::size_t seen_ = 0, left_out_ = 0, imprecise_ = 0;
  std::uint64_t most_imprecise_games_ = 0;
  std::vector<std::string> reasons_;
  LimitsMet met_;
  MethodCounts methods_;
  double unsolved_ = 0;
};

}  // namespace sandtable::analysis
