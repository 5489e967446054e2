// What the intervals settle about a setting: whether it meets the targets, and whether another could do better.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/experiments/tune/target.hpp"

namespace sandtable::analysis {

// Of several claims together, the verdict is the greatest.
enum class Verdict : std::uint8_t { yes, unsure, no };

std::string verdict_text(Verdict verdict);

class Judge {
 public:
  // Both must outlive it.
  Judge(const std::vector<Target>& targets, const rules::MeasurePlan& plan, bool exact)
      : targets_(&targets), plan_(&plan), exact_(exact) {}

  // `results` begin with one for each target.
  [[nodiscard]] Verdict meets(const std::vector<Estimate>& results) const;
  // By the values alone, whatever their intervals.
  [[nodiscard]] bool looks_met(const std::vector<Estimate>& results) const;
  // Whether `ours` are better than `theirs` by the objective, which is the last target. With dice, that is by more
  // than its tolerance, since no number of games would settle a tie.
  [[nodiscard]] Verdict beats(const std::vector<Estimate>& ours, const std::vector<Estimate>& theirs) const;

 private:
  [[nodiscard]] Span bounds(const Criterion& criterion, const Estimate& result) const;

  const std::vector<Target>* targets_;
  const rules::MeasurePlan* plan_;
  bool exact_;
};

}  // namespace sandtable::analysis
