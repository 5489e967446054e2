// What `tune` is asked to bring about, and how near a setting comes to it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/estimates/quantity.hpp"
#include "analysis/experiments/knob_range.hpp"

namespace sandtable::analysis {

struct Target {
  enum class Relation : std::uint8_t { equal, at_most, at_least };
  Quantity quantity;
  Relation relation = Relation::equal;
  double value = 0;
  std::optional<double> typed_tolerance;

  // Unless typed: for a rate, a point, or a tenth of the way to 0 or 100% if less; for a number, 2% of it.
  [[nodiscard]] double tolerance() const;
  // The half-width to which a setting is confirmed.
  [[nodiscard]] double resolution() const;
  // The results that meet it.
  [[nodiscard]] Span accepted() const;
  // The results that count as equally good: far enough inside the accepted ones that an error of `margin` leaves
  // them there.
  [[nodiscard]] Span aim(double margin) const;
  // "win_rate.red = 50% ± 1", "turns at most 6".
  [[nodiscard]] std::string text() const;
};

// Reads M=V, M=V+-T, M=LO:HI, M<=V and M>=V; any number may be a percentage. Throws BadInput, also for targets
// that no rules could meet.
std::vector<Target> parse_targets(const std::vector<std::string>& arguments, const rules::MeasurePlan& plan);

// Lower is better: nearest the aims first, then the smallest change from today's rules.
struct Score {
  double miss = 0;  // in tolerances
  double change = 0;

  friend bool operator<(const Score& a, const Score& b) {
    return a.miss < b.miss || (a.miss == b.miss && a.change < b.change);
  }
};

class Aims {
 public:
  Aims(const std::vector<Target>& targets, const std::vector<double>& margins);

  // There is a result for each target, first. `doubt` moves each away from its aim by so many standard errors, or
  // toward it if negative. A result with no value misses infinitely.
  [[nodiscard]] double miss(const std::vector<Estimate>& results, double doubt = 0) const;

 private:
  std::vector<Span> aims_;
  std::vector<double> tolerances_;
};

}  // namespace sandtable::analysis
