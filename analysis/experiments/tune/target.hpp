// What `tune` is asked to bring about, and how near a setting comes to it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "analysis/experiments/knob_range.hpp"
#include "analysis/experiments/tune/criterion.hpp"

namespace sandtable::analysis {

struct Target {
  // The last two are objectives: every result meets them, but some are better.
  enum class Relation : std::uint8_t { equal, at_most, at_least, highest, lowest };
  Criterion criterion;
  Relation relation = Relation::equal;
  double value = 0;
  std::optional<double> typed_tolerance;
  std::optional<double> level;  // about what its measures come to, where `value` does not say

  [[nodiscard]] bool is_objective() const { return relation == Relation::highest || relation == Relation::lowest; }
  // Unless typed: for a rate, a point, or a tenth of the way to 0 or 100% if less; for a number, 2% of it. Between
  // two measures it is twice that, as each may be so far from their middle.
  [[nodiscard]] double tolerance() const;
  // The half-width to which a setting is confirmed.
  [[nodiscard]] double resolution() const;
  // The results that meet it.
  [[nodiscard]] Span accepted() const;
  // The results that count as equally good: far enough inside the accepted ones that an error of `margin` leaves
  // them there. Unless `whole`, a tolerance that was not typed is narrowed to its middle half.
  [[nodiscard]] Span aim(double margin, bool whole = false) const;
  // "win_rate.red = 50% ± 1", "turns at most 6", "the highest hit_rate".
  [[nodiscard]] std::string text() const;
  // "1 point", "0.2".
  [[nodiscard]] std::string tolerance_text() const;
};

// Reads M=V, M=V+-T, M=LO:HI, M<=V and M>=V; any number may be a percentage, and V may be another measure.
// Throws BadInput, also for targets that no rules could meet.
std::vector<Target> parse_targets(const std::vector<std::string>& arguments, const rules::MeasurePlan& plan);

// Lower is better: nearest the aims first, then the best by any objective, then the smallest change from today's rules.
struct Score {
  double miss = 0;  // in tolerances
  double cost = 0;  // likewise
  double change = 0;

  friend bool operator<(const Score& a, const Score& b) {
    return std::tie(a.miss, a.cost, a.change) < std::tie(b.miss, b.cost, b.change);
  }
};

class Aims {
 public:
  Aims(const std::vector<Target>& targets, const std::vector<double>& margins);

  // There is a result for each target, first. `doubt` moves each away from its aim by so many standard errors, or
  // toward it if negative. A result with no value misses infinitely.
  [[nodiscard]] double miss(const std::vector<Estimate>& results, double doubt = 0) const;
  [[nodiscard]] Score score(const std::vector<Estimate>& results, double doubt, double change) const;

 private:
  std::vector<Span> aims_;
  std::vector<double> tolerances_;
  double cost_sign_ = 0;  // of the last result, if that is an objective's
};

}  // namespace sandtable::analysis
