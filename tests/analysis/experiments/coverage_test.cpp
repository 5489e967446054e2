// Checks sampled answers and their intervals against exact ones.
#include <doctest/doctest.h>

#include <cmath>
#include <map>

#include "analysis/experiments/changed_rules.hpp"
#include "analysis/experiments/contrast.hpp"
#include "analysis/experiments/precision.hpp"
#include "rules/book/load.hpp"
#include "tests/support/paths.hpp"

namespace sandtable::analysis {
namespace {

rules::Program shipped_program(const std::string& scenario, const std::vector<rules::Setting>& settings = {}) {
  return program_with(rules::load_rulebook({scenario, {}, test::scenarios_dir()}), settings);
}

std::vector<double> exact_values(const rules::Program& program, const std::vector<std::string>& names) {
  const sim::ExactResult solved = sim::solve_exactly(program);
  std::vector<double> values;
  values.reserve(names.size());
  for (const std::string& name : names) values.push_back(estimate_named(program, name, solved).value);
  return values;
}

bool covers(const Estimate& estimate, double truth) { return estimate.low <= truth && truth <= estimate.high; }

struct Generals {
  // A proportion, a mean and a ratio.
  std::vector<std::string> names{"left_rate", "sequence_length", "reaction_share.A"};
  rules::Program base = shipped_program("generals");
  rules::Program variant = shipped_program("generals", {{"own_rout_chance", "35"}, {"chart.average.D", "70"}});
  std::vector<double> base_truth = exact_values(base, names);
  std::vector<double> variant_truth = exact_values(variant, names);
  Contrast contrast{base, variant, names};
  sim::Runner runner;
};

TEST_CASE_FIXTURE(Generals, "over 1,000 seeds, 93% to 97% of intervals cover the exact value") {
  std::vector<std::vector<Difference>> by_seed(1000);
  runner.for_each(by_seed.size(), [&](std::size_t i) {
    by_seed[i] = contrast.differences(contrast.play(runner, {.seed = i + 1, .count = 250}));
  });
  std::map<std::string, int> covered;
  for (const std::vector<Difference>& found : by_seed) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      covered[names[i]] += covers(found[i].base, base_truth[i]) ? 1 : 0;
      covered["the change in " + names[i]] += covers(found[i].change, variant_truth[i] - base_truth[i]) ? 1 : 0;
    }
  }
  for (const auto& entry : covered) {
    INFO(entry.first);
    CHECK(entry.second >= 930);
    CHECK(entry.second <= 970);
  }
}

TEST_CASE("on 100 games, intervals that rest on few of them cover the exact value or are marked rough") {
  const std::vector<std::string> means{"rallies.rash", "rallies.timid", "charges_led.timid", "sequence_length.rash"};
  std::vector<std::string> names = means;
  names.insert(names.end(), {"sequence_length.p99", "sequence_length.p95", "reaction_share.E.rash", "rallies"});
  const rules::Program program = shipped_program("generals");
  const std::vector<double> truth = exact_values(program, names);
  sim::Runner runner;
  std::vector<sim::Tally> by_seed(1000);
  runner.for_each(by_seed.size(),
                  [&](std::size_t i) { by_seed[i] = runner.play(program, {.seed = i + 1, .count = 100}); });
  for (std::size_t i = 0; i < names.size(); ++i) {
    int given = 0;
    int missed = 0;
    int missed_unmarked = 0;
    int rough = 0;
    for (const sim::Tally& tally : by_seed) {
      const Estimate found = estimate_named(program, names[i], tally);
      if (std::isnan(found.half_width())) continue;
      ++given;
      rough += found.is_rough() ? 1 : 0;
      missed += covers(found, truth[i]) ? 0 : 1;
      missed_unmarked += covers(found, truth[i]) || found.is_rough() ? 0 : 1;
    }
    INFO(names[i], ": of ", given, " intervals ", missed, " missed, and ", rough, " were rough");
    // 5% and three standard errors.
    CHECK((i < means.size() ? missed : missed_unmarked) <= 0.071 * given);
    // Or marking everything would pass.
    if (names[i] == "rallies") CHECK(rough < 100);
  }
}

TEST_CASE("--precision waits for a rare event, and its intervals then cover") {
  const rules::Program program = rules::compile(rules::read_rulebook({"rare", R"({
    "attributes": {"lost": 0},
    "turn": {"phases": {"march": {"each": "figure", "do": "if 3d10 == 3 then lost = 50"}}},
    "measures": {"losses": {"count": "figure", "add": "lost"}},
    "sides": {"us": {"figures": {"Column": {}}}}})"}));
  sim::Runner runner;
  int covered = 0;
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    const Played played = play_with_effort(runner, program, {seed, 1'000'000, {{"losses", 0.03}}});
    const Estimate found = estimate_named(program, "losses", played.tally);
    CHECK(played.precise);
    CHECK(found.value > 0);
    covered += covers(found, 0.05) ? 1 : 0;
  }
  CHECK(covered >= 88);
}

TEST_CASE_FIXTURE(Generals, "paired, independent and exact differences agree") {
  constexpr std::uint64_t games = 20'000;
  const std::vector<Difference> paired = contrast.differences(contrast.play(runner, {.seed = 1, .count = games}));
  const sim::Tally base_alone = runner.play(base, {.seed = 2, .count = games});
  const sim::Tally variant_alone = runner.play(variant, {.seed = 3, .count = games});
  for (std::size_t i = 0; i < names.size(); ++i) {
    INFO(names[i]);
    const double exact = variant_truth[i] - base_truth[i];
    const Estimate before = estimate_named(base, names[i], base_alone);
    const Estimate after = estimate_named(variant, names[i], variant_alone);
    const double independent_error = std::hypot(before.standard_error, after.standard_error);
    CHECK(std::abs(paired[i].change.value - exact) < 4 * paired[i].change.standard_error);
    CHECK(std::abs(after.value - before.value - exact) < 4 * independent_error);
    CHECK(paired[i].change.standard_error < independent_error);
    // Or the checks above would pass with no change at all.
    CHECK(std::abs(exact) > 4 * paired[i].change.standard_error);
  }
}

TEST_CASE("pairing needs at most a third of the games for one point of hit chance") {
  const rules::Program base = shipped_program("bridge_ambush");
  const rules::Program variant = shipped_program("bridge_ambush", {{"per_round", "21"}});
  const Contrast contrast(base, variant, {"win_rate.indians"});
  sim::Runner runner;
  CHECK(contrast.differences(contrast.play(runner, {.count = 10'000})).front().pairing_gain() >= 3);
}

}  // namespace
}  // namespace sandtable::analysis
