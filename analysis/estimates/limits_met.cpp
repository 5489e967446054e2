#include "analysis/estimates/limits_met.hpp"

#include <fmt/format.h>

#include "analysis/writers/amount.hpp"

namespace sandtable::analysis {
namespace {

std::uint64_t games_counted_by(const rules::MeasurePlan& plan, const sim::Tally& tally, std::string_view measure) {
  for (const rules::Series& series : plan.series) {
    if (plan.measures[series.measure].name == measure) {
      return static_cast<std::uint64_t>(tally.moments({series.top, 0}).sum);
    }
  }
  return 0;
}

}  // namespace

LimitsMet& LimitsMet::operator+=(const LimitsMet& other) {
  games += other.games;
  step_limit += other.step_limit;
  turn_limit += other.turn_limit;
  return *this;
}

LimitsMet limits_met(const rules::MeasurePlan& plan, const sim::Tally& tally) {
  const std::uint64_t cut_short = games_counted_by(plan, tally, "limit_rate");
  const std::uint64_t unfinished = games_counted_by(plan, tally, "unfinished_rate");
  // A game that the step limit cut short is unfinished too.
  return {tally.games, cut_short, unfinished > cut_short ? unfinished - cut_short : 0};
}

std::vector<std::string> limit_warnings(const LimitsMet& met) {
  std::vector<std::string> warnings;
  if (met.step_limit > 0) {
    warnings.push_back(
        fmt::format("{} of {} games met the step limit and were cut short (limit_rate); some rule may loop for ever",
                    show_count(met.step_limit), show_count(met.games)));
  }
  if (met.turn_limit > 0) {
    warnings.push_back(fmt::format("{} of {} games met the turn limit with no winner (unfinished_rate)",
                                   show_count(met.turn_limit), show_count(met.games)));
  }
  return warnings;
}

}  // namespace sandtable::analysis
