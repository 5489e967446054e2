#include "analysis/estimates/quantity.hpp"

#include <doctest/doctest.h>

#include <map>

#include "analysis/estimates/distribution.hpp"

namespace sandtable::analysis {
namespace {

using doctest::Approx;
using doctest::Contains;
using Kind = rules::MeasureInfo::Kind;
using Names = std::vector<std::string>;

enum Counter : std::int32_t { games, wins, length, lengths };

rules::MeasurePlan race_plan() {
  const rules::Axis side{rules::Axis::Kind::side, "side", {"red", "blue"}, false, false};
  const rules::Axis number{rules::Axis::Kind::number, "laps", {}, false, false};
  return {.measures = {{.kind = Kind::outcome, .name = "win_rate", .title = "Wins", .percent = true},
                       {.name = "laps", .title = "Laps", .headline = true},
                       {.kind = Kind::distribution, .name = "laps_share", .percent = true, .mean = 1}},
          .series = {{0, wins, games, {side}}, {1, length, games}, {2, lengths, games, {number}}},
          .counters = 4};
}

// Games by their number of laps.
sim::Tally races(const std::map<int, int>& counts) {
  sim::Tally tally;
  for (const auto& [laps, count] : counts) {
    const sim::Wide many = count;
    tally.merge({static_cast<std::uint64_t>(count),
                 {{{games, 0}, {many, many}},
                  {{length, 0}, {many * laps, many * laps * laps}},
                  {{lengths, laps}, {many, many}}},
                 {{{{length, 0}, {games, 0}}, many * laps}, {{{lengths, laps}, {games, 0}}, many}}});
  }
  return tally;
}

Estimate estimate_of(std::string_view name, Evidence evidence) {
  return estimate(race_plan(), find_quantity(race_plan(), name, "--measure"), evidence);
}

Names names_of(const std::vector<Quantity>& quantities) {
  Names names;
  for (const Quantity& quantity : quantities) names.push_back(quantity.name);
  return names;
}

TEST_CASE("a distribution has its shares, percentiles and longest") {
  const sim::Tally tally = races({{1, 4000}, {2, 4000}, {3, 1700}, {7, 290}, {30, 10}});
  CHECK(names_of(list_quantities(race_plan(), Evidence(tally).seen())) ==
        Names{"win_rate.red", "win_rate.blue", "laps", "laps.median", "laps.p95", "laps.p99", "laps.longest",
              "laps_share.1", "laps_share.2", "laps_share.3", "laps_share.7", "laps_share.30"});
  CHECK(estimate_of("laps.median", tally).value == 2);
  CHECK(estimate_of("laps.p95", tally).value == 3);
  CHECK(estimate_of("laps.p99", tally).value == 7);
  CHECK(estimate_of("laps.longest", tally).low == 30);
  CHECK(estimate_of("laps_share.4", tally).value == 0);
  CHECK(estimate_of("laps_share.4", tally).high > 0);
  CHECK(Distribution(race_plan().series[2], tally).share(3, 29).value == Approx(0.199));
}

TEST_CASE("a percentile's interval spans the numbers that it could be") {
  const Estimate doubtful = estimate_of("laps.median", races({{1, 52}, {5, 48}}));
  CHECK(doubtful.value == 1);
  CHECK(doubtful.high == 5);
  CHECK(estimate_of("laps.median", races({{1, 52'000}, {5, 48'000}})).high == 1);
  CHECK_FALSE(estimate_of("laps.median", sim::Tally{}).has_value());
}

TEST_CASE("an exact result has the same names and no doubt") {
  sim::ExactResult exact;
  exact.rows = {{{games, 0}, 1}, {{length, 0}, 2.5}, {{lengths, 1}, 0.5}, {{lengths, 4}, 0.5}};
  CHECK(names_of(list_quantities(race_plan(), Evidence(exact).seen())) ==
        names_of(list_quantities(race_plan(), Evidence(races({{1, 1}, {4, 1}})).seen())));
  CHECK(estimate_of("laps", exact).low == 2.5);
  CHECK(estimate_of("laps.median", exact).high == 1);
  CHECK(estimate_of("laps.p95", exact).value == 4);
}

TEST_CASE("a name can stand for a family") {
  CHECK(names_of(select_quantities(race_plan(), {"win_rate.blue", "win_rate", "laps.p*"}, "--measure")) ==
        Names{"win_rate.blue", "win_rate.red", "laps.p95", "laps.p99"});
  CHECK(names_of(default_quantities(race_plan())) == Names{"win_rate.red", "win_rate.blue", "laps"});
  CHECK(has_numbered_cells(race_plan(), "laps_share"));
  CHECK_FALSE(has_numbered_cells(race_plan(), "win_rate"));
}

TEST_CASE("an unknown measure gets advice") {
  const auto find = [](std::string_view name) { return find_quantity(race_plan(), name, "--target"); };
  CHECK_THROWS_WITH_AS(find("win_rate.bleu"), Contains("did you mean 'win_rate.blue'"), rules::BadInput);
  CHECK_THROWS_WITH_AS(find("win_rate"), Contains("win_rate.red"), rules::BadInput);
  CHECK_THROWS_WITH_AS(find("temperature"),
                       Contains("--target: unknown measure 'temperature'; these rules have win_rate"), rules::BadInput);
}

}  // namespace
}  // namespace sandtable::analysis
