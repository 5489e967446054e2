#include "analysis/experiments/tune/verdict.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace sandtable::analysis {

std::string verdict_text(Verdict verdict) {
  if (verdict == Verdict::unsure) return "unsure";
  return verdict == Verdict::yes ? "yes" : "no";
}

// Where the truth lies. That is the interval, unless it is rough or only a record.
Span Judge::bounds(const Criterion& criterion, const Estimate& result) const {
  constexpr double unbounded = std::numeric_limits<double>::infinity();
  constexpr double rough_stretch = 100;  // a rare game may add far more than any that was seen
  if (exact_) return {result.value, result.value};
  if (std::isnan(result.half_width())) return {-unbounded, unbounded};
  const bool can_fall = criterion.minus || !measure_of(*plan_, criterion.quantity).never_negative;
  const bool is_open = std::ranges::any_of(criterion.quantities(), [&](const Quantity& one) {
    return one.kind == Quantity::Kind::longest || (one.kind != Quantity::Kind::ratio && result.is_rough());
  });
  if (is_open) return {criterion.minus ? -unbounded : result.low, unbounded};
  if (!result.is_rough()) return {result.low, result.high};
  return {can_fall ? result.value - rough_stretch * (result.value - result.low) : result.low,
          result.value + rough_stretch * (result.high - result.value)};
}

Verdict Judge::meets(const std::vector<Estimate>& results) const {
  Verdict verdict = Verdict::yes;
  for (std::size_t i = 0; i < targets_->size(); ++i) {
    if (i >= results.size() || !results[i].has_value()) return Verdict::no;
    const Span accepted = (*targets_)[i].accepted();
    const Span truth = bounds((*targets_)[i].criterion, results[i]);
    if (truth.high < accepted.low || truth.low > accepted.high) return Verdict::no;
    if (truth.low < accepted.low || truth.high > accepted.high) verdict = Verdict::unsure;
  }
  return verdict;
}

bool Judge::looks_met(const std::vector<Estimate>& results) const {
  return Judge(*targets_, *plan_, true).meets(results) == Verdict::yes;
}

Verdict Judge::beats(const std::vector<Estimate>& ours, const std::vector<Estimate>& theirs) const {
  const Target& objective = targets_->back();
  const Span our_truth = bounds(objective.criterion, ours[targets_->size() - 1]);
  const Span their_truth = bounds(objective.criterion, theirs[targets_->size() - 1]);
  const bool upward = objective.relation == Target::Relation::highest;
  const Span& higher = upward ? our_truth : their_truth;
  const Span& lower = upward ? their_truth : our_truth;
  const double enough = objective.tolerance() * (exact_ ? 1e-8 : 1);
  if (higher.low - lower.high > enough) return Verdict::yes;
  return higher.high - lower.low <= enough ? Verdict::no : Verdict::unsure;
}

}  // namespace sandtable::analysis
