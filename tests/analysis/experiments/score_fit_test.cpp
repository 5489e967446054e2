#include "analysis/experiments/cost/score_fit.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "sim/streams.hpp"

namespace sandtable::analysis {
namespace {

// Each pair's true score is up to 0.1 from the model's, as when units counter each other, and has far less noise from
// dice.
ScoreFit fit_with_counters(std::uint64_t seed) {
  std::uint64_t position = 0;
  const auto uniform = [&] {
    return static_cast<double>(sim::next_bits(position, sim::game_key(seed, 0)) >> 11U) * 0x1p-52 - 1;
  };
  std::vector<Features> rows;
  std::vector<ScoreSample> scores;
  while (rows.size() < 100) {
    const Features& row = rows.emplace_back(Features{uniform(), uniform()});
    const double score = 1 / (1 + std::exp(-0.6 * row[0] - 1.2 * row[1])) + 0.1 * uniform();
    scores.push_back(ScoreSample::of({1e6, 1e6 * score, 1e6 * (1 - score)}));
  }
  return {rows, scores, 1e-3};
}

TEST_CASE("a fit's intervals allow for the choice of armies, and not only for the dice") {
  constexpr int seeds = 400;
  int ratios = 0;
  int misfits = 0;
  const auto covers = [](const Estimate& found, double truth) {
    return found.low <= truth && truth <= found.high ? 1 : 0;
  };
  for (int seed = 1; seed <= seeds; ++seed) {
    const ScoreFit fit = fit_with_counters(seed);
    ratios += covers(ratio_of_weights(fit.weights(), fit.covariance(), 0, 1, z_95), 0.5);
    misfits += covers(fit.misfit().typical, 0.1 / std::sqrt(3));
  }
  const double three_errors = 3 * std::sqrt(seeds * 0.95 * 0.05);
  CHECK(std::abs(ratios - 0.95 * seeds) < three_errors);
  CHECK(std::abs(misfits - 0.95 * seeds) < three_errors);
}

TEST_CASE("weights that the scores cannot tell apart have no ratio") {
  std::vector<Features> rows;
  std::vector<ScoreSample> scores;
  for (const double gap : {-1.0, -0.5, 0.5, 1.0}) {
    rows.push_back({gap, gap});
    scores.push_back(ScoreSample::of({100, 50 + 20 * gap, 50 - 20 * gap}));
  }
  const ScoreFit fit(rows, scores, 1e-3);
  CHECK_FALSE(ratio_of_weights(fit.weights(), fit.covariance(), 0, 1, z_95).has_value());
}

}  // namespace
}  // namespace sandtable::analysis
