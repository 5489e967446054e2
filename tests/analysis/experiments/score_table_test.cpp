#include "analysis/experiments/matchups/score_table.hpp"

#include <doctest/doctest.h>

namespace sandtable::analysis {
namespace {

// With no games, the scores are exact.
ScoreTable table_scoring(const Payoffs& scores, double games = 0, bool symmetric = false) {
  const double size = games == 0 ? 1 : games;
  std::vector<std::vector<ScoreSample>> cells;
  for (const std::vector<double>& row : scores) {
    cells.emplace_back();
    for (const double score : row) cells.back().push_back(ScoreSample::of({size, size * score, size * (1 - score)}));
  }
  return {cells, games == 0 ? 0 : z_for_all_of(scores.size() * scores[0].size()), symmetric};
}

TEST_CASE("an option that only a mix outdoes is never worth taking, once the games show it") {
  const Payoffs scores{{0.8, 0.2}, {0.2, 0.8}, {0.45, 0.45}};
  CHECK(table_scoring(scores).worth(2) == Worth::never);
  CHECK(table_scoring(scores, 10'000).worth(2) == Worth::never);
  CHECK(table_scoring(scores, 100).worth(2) == Worth::unsure);
  CHECK(table_scoring(scores, 100).worth(0) == Worth::sometimes);
  CHECK(table_scoring({{0.8, 0.2}, {0.2, 0.8}, {0.55, 0.55}}).worth(2) == Worth::sometimes);
}

TEST_CASE("a match that every option loses hides nothing, and twins do not outdo each other") {
  CHECK(table_scoring({{0, 0.7}, {0, 0.3}}, 10'000).worth(1) == Worth::never);
  CHECK(table_scoring({{0.6, 0.4}, {0.6, 0.4}}).worth(1) == Worth::sometimes);
  CHECK(table_scoring({{0.6, 0.4}, {0.6, 0.4}}, 1e8).worth(1) == Worth::unsure);
}

TEST_CASE("a ring may be longer than three") {
  const Payoffs scores{{0.5, 0.7, 0.5, 0.3}, {0.3, 0.5, 0.7, 0.5}, {0.5, 0.3, 0.5, 0.7}, {0.7, 0.5, 0.3, 0.5}};
  CHECK(table_scoring(scores, 0, true).rings() == std::vector<Ring>{{0, 1, 2, 3}});
  CHECK(table_scoring(scores, 20, true).rings().empty());
  CHECK(table_scoring(scores, 20, true).may_have_a_ring());
  CHECK_FALSE(table_scoring({{0.5, 0.7, 0.7}, {0.3, 0.5, 0.5}, {0.3, 0.5, 0.5}}, 1000, true).may_have_a_ring());
}

TEST_CASE("a share's interval holds every mix that may be best") {
  const GoodMix twins = table_scoring({{0.8, 0.2}, {0.8, 0.2}, {0.2, 0.8}}).good_mix();
  CHECK(twins.secures == doctest::Approx(0.5));
  CHECK(twins.shares[1].low == 0);
  CHECK(twins.shares[1].high == doctest::Approx(0.5).epsilon(0.002));
  CHECK(twins.shares[2].half_width() == 0);
  // Each cell is within 0.01, so a share can be out by 0.02 over the slope of 0.6.
  const GoodMix sampled = table_scoring({{0.8, 0.2}, {0.2, 0.8}}, 10'000).good_mix();
  CHECK(sampled.shares[0].half_width() == doctest::Approx(0.02 / 0.6).epsilon(0.003));
  CHECK(sampled.secures == doctest::Approx(0.49).epsilon(0.001));
}

}  // namespace
}  // namespace sandtable::analysis
