#include "analysis/experiments/solve/solve_wording.hpp"

#include <doctest/doctest.h>

#include "analysis/experiments/solve/verdicts.hpp"

namespace sandtable::analysis {
namespace {

TEST_CASE("orders that beat the learned play are said to gain") {
  CHECK(they_lose({.value = 0.021, .low = 0.018, .high = 0.024}, true, 0.02) == "they lose 2.1 pts ± 0.3");
  CHECK(they_lose({.value = -0.021, .low = -0.024, .high = -0.018}, true, 0.02) == "they gain 2.1 pts ± 0.3");
  CHECK(they_lose({.value = -2.1, .low = -2.4, .high = -1.8}, false, 0.1) == "they gain 2.1 ± 0.3");
}

TEST_CASE("what an exact search leaves over is not given as a loss or a gain") {
  CHECK(they_lose(certain(0), true, 0.02) == "they lose nothing");
  CHECK(they_lose(certain(-7e-7), false, 0.12) == "they lose next to nothing");
  CHECK(they_lose(certain(7e-7), true, 0.02) == "they lose next to nothing");
  CHECK(they_lose(certain(0.001), true, 0.02) == "they lose 0.1 pts");
}

TEST_CASE("learned play is unsettled if a side that was free to improve could still gain much") {
  PlayStudy study{.margin = 0.02, .replies = {{.side = 1, .gain = {.value = 0.2, .low = 0.19, .high = 0.21}}}};
  CHECK(is_unsettled(study, {true, true}));
  CHECK(!is_unsettled(study, {true, false}));
  study.replies[0].gain.low = 0.04;
  CHECK(!is_unsettled(study, {true, true}));
}

TEST_CASE("learned play is unsettled if the seeds are far apart") {
  PlayStudy study{
      .margin = 0.02,
      .by_seed = {{.value = 0.5, .low = 0.49, .high = 0.51}, {}, {.value = 0.56, .low = 0.55, .high = 0.57}}};
  CHECK(!is_unsettled(study, {true, true}));
  study.by_seed.push_back({.value = 0.58, .low = 0.57, .high = 0.59});
  CHECK(is_unsettled(study, {true, true}));
}

}  // namespace
}  // namespace sandtable::analysis
