#include "analysis/experiments/armies/match.hpp"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <cmath>

#include "rules/text/diagnostic.hpp"

namespace sandtable::analysis {

MatchTotals match_totals(const rules::MeasurePlan& plan, Evidence evidence, std::array<std::size_t, 2> sides) {
  const auto wins = std::ranges::find_if(plan.series, [&](const rules::Series& one) {
    return plan.measures[one.measure].kind == rules::MeasureInfo::Kind::outcome && one.axes.size() == 1;
  });
  if (wins == plan.series.end()) {
    throw rules::BadInput(R"x(no side can win under these rules; say how one does, as in )x"
                          R"x("victory": {"loses": "not any(standing members)"})x");
  }
  const auto won_by = [&](std::size_t side) { return evidence.total({wins->top, static_cast<std::int32_t>(side)}); };
  return {evidence.total(rules::bottom_row(*wins, 0)), won_by(sides[0]), won_by(sides[1])};
}

ScoreSample ScoreSample::of(const MatchTotals& match) {
  const double draws = match.games - match.wins - match.losses;
  const double total = match.wins + draws / 2;
  return {match.games, total, std::max(0.0, match.wins + draws / 4 - total * total / match.games)};
}

ScoreSample& ScoreSample::operator+=(const ScoreSample& other) {
  size += other.size;
  total += other.total;
  scatter += other.scatter;
  return *this;
}

Estimate ScoreSample::estimate(double z) const {
  const double score = std::clamp(mean(), 0.0, 1.0);
  // A few wins and losses are added to the scatter, as they may have been missed by chance.
  const double trials = std::max(size, score * (1 - score) * size * size / (scatter + z * z / 4));
  // Wilson's interval depends on z only through the trials over its square.
  Estimate found = estimate_proportion(score, trials * (z_95 / z) * (z_95 / z));
  found.standard_error = std::sqrt(scatter) / size;
  return found;
}

double z_for_all_of(std::size_t intervals) {
  const double tail = 0.025 / static_cast<double>(std::max<std::size_t>(intervals, 1));
  // Rounded, since the last digits differ between machines.
  return std::ceil(1000 * boost::math::quantile(boost::math::normal(), 1 - tail)) / 1000;
}

}  // namespace sandtable::analysis
