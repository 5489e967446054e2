// Every setting of some dials that keeps the bands in order. No function here makes one that does not.
#pragma once

#include <cstddef>
#include <vector>

#include "analysis/experiments/tune/dial.hpp"

namespace sandtable::analysis {

// A stop for each dial.
using Candidate = std::vector<std::size_t>;

class Space {
 public:
  explicit Space(std::vector<Dial> dials);

  [[nodiscard]] const std::vector<Dial>& dials() const { return dials_; }
  // May pass any integer.
  [[nodiscard]] double size() const;
  // Smallest change first. Only for a space that is small.
  [[nodiscard]] std::vector<Candidate> all() const;
  [[nodiscard]] Candidate nearest_today() const;
  [[nodiscard]] std::size_t stop_nearest_today(std::size_t dial) const { return nearest_[dial]; }
  // For a point in the unit cube.
  [[nodiscard]] Candidate at(std::vector<double> point) const;
  // Edges that are in the way are pushed along.
  [[nodiscard]] Candidate moved(Candidate candidate, std::size_t dial, std::size_t stop) const;

  [[nodiscard]] const Dial::Stop& stop(const Candidate& candidate, std::size_t dial) const {
    return dials_[dial].stops[candidate[dial]];
  }
  [[nodiscard]] double change(const Candidate& candidate) const;
  // Only those that differ from today.
  [[nodiscard]] std::vector<rules::Setting> settings(const Candidate& candidate) const;

 private:
  [[nodiscard]] bool fits(std::size_t dial, std::size_t stop, std::size_t stop_below) const;
  [[nodiscard]] Candidate in_order(Candidate candidate) const;

  std::vector<Dial> dials_;
  std::vector<std::size_t> order_;  // each dial comes straight after the one below it
  std::vector<std::size_t> nearest_;
};

}  // namespace sandtable::analysis
