// How often a count came to each number: the shares of a histogram's bars, and its percentiles.
#pragma once

#include <cstddef>
#include <vector>

#include "analysis/estimates/evidence.hpp"

namespace sandtable::analysis {

class Distribution {
 public:
  // The series must be a share by one number.
  Distribution(const rules::Series& shares, Evidence evidence);

  [[nodiscard]] bool empty() const { return numbers_.empty(); }
  // The share of the numbers from `low` to `high`.
  [[nodiscard]] Estimate share(int low, int high) const;
  // The least number that so large a share do not pass. Its interval stays within the numbers that were seen.
  [[nodiscard]] Estimate quantile(double share) const;
  [[nodiscard]] Estimate longest() const;
  // Its interval takes each game as one observation, however many numbers it gave.
  [[nodiscard]] Estimate standard_deviation() const;

 private:
  [[nodiscard]] Estimate share_of_bins(std::size_t first, std::size_t end) const;

  std::vector<int> numbers_;           // those seen, rising
  std::vector<double> counts_before_;  // running totals, one longer than numbers_
  std::vector<double> errors_before_;  // likewise, of each bin's standard error
  std::vector<Estimate> bins_;
  bool exact_;
  bool one_in_each_game_ = false;
  double games_ = 0;
};

}  // namespace sandtable::analysis
