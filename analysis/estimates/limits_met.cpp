#include "analysis/estimates/limits_met.hpp"

#include <fmt/format.h>

#include "analysis/estimates/evidence.hpp"
#include "analysis/writers/amount.hpp"

namespace sandtable::analysis {
namespace {

double total_of(const rules::MeasurePlan& plan, Evidence evidence, std::string_view measure) {
  for (const rules::Series& series : plan.series) {
    if (plan.measures[series.measure].name == measure) return evidence.total({series.top, 0});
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
  const auto cut_short = static_cast<std::uint64_t>(total_of(plan, tally, "limit_rate"));
  const auto unfinished = static_cast<std::uint64_t>(total_of(plan, tally, "unfinished_rate"));
  // A game that the step limit cut short is unfinished too.
  return {tally.games, cut_short, unfinished > cut_short ? unfinished - cut_short : 0};
}

LimitsMet limits_met(const rules::MeasurePlan& plan, const sim::ExactResult& result) {
  constexpr double rounding = 1e-12;
  const double cut_short = total_of(plan, result, "limit_rate");
  const double out_of_turns = total_of(plan, result, "unfinished_rate") - cut_short;
  return {.step_limit = cut_short > 0 ? 1U : 0U, .turn_limit = out_of_turns > rounding ? 1U : 0U};
}

std::vector<std::string> limit_warnings(const LimitsMet& met) {
  const auto how_many = [&](std::uint64_t games) {
    return met.games == 0 ? "some" : fmt::format("{} of {}", show_count(games), show_count(met.games));
  };
  std::vector<std::string> warnings;
  if (met.step_limit > 0) {
    warnings.push_back(how_many(met.step_limit) +
                       " games met the step limit and were cut short (limit_rate); some rule may loop for ever");
  }
  if (met.turn_limit > 0) {
    // The two are judged alike, so no count tells them apart.
    warnings.push_back(how_many(met.turn_limit) +
                       " games met the turn limit, or an 'end game', with no winner (unfinished_rate)");
  }
  return warnings;
}

}  // namespace sandtable::analysis
