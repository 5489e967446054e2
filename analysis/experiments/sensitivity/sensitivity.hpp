// Which rules matter: the change in each measure as each factor goes from one end of its range to the other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "analysis/estimates/difference.hpp"
#include "analysis/estimates/limits_met.hpp"
#include "analysis/experiments/sensitivity/factor.hpp"
#include "analysis/writers/report.hpp"
#include "rules/compile/program.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis {

struct SensitivityRequest {
  rules::Rulebook book;
  rules::Program program;
  std::vector<Quantity> measures;
  std::vector<Factor> factors;
  std::uint64_t seed = 1;
  std::uint64_t trials = 0;  // for each end of each factor

  // With 0, the other factors stay as they are today. Otherwise all are sampled together, in so many readings of
  // the rules, and an effect is the mean over those.
  std::size_t readings = 0;
  // Today's rules with these rivals laid over them. Called on any thread, one call at a time.
  std::function<rules::Rulebook(const std::vector<std::string>&)> load_with;

  [[nodiscard]] std::uint64_t games_per_reading() const;
  [[nodiscard]] std::uint64_t pairs_per_reading() const;
  // As Runner::played counts them.
  [[nodiscard]] std::uint64_t games() const;
};

struct Effect {
  Factor factor;
  Difference difference;  // its base is the factor's first end
  bool real = false;      // allowing for every factor and measure
};

struct MeasureEffects {
  Estimate today;
  Estimate centre;                 // with no factor at an end: today, or the mean reading
  std::vector<Effect> effects;     // largest first
  std::vector<Estimate> readings;  // from low to high
};

struct Sensitivity {
  std::vector<MeasureEffects> measures;  // as in the request
  LimitsMet limits;                      // under today's rules
  std::vector<std::string> warnings;
  std::size_t finished = 0;  // factors, or readings
  bool stopped = false;
};

// Drops the factors whose basis is stated, and adds the rivals that are not already in force. Returns warnings.
std::vector<std::string> keep_to_guesses(SensitivityRequest& request);

// Throws Interrupted if stopped before anything was finished.
Sensitivity measure_sensitivity(sim::Runner& runner, const SensitivityRequest& request);

// All but the provenance and the rule sheet.
Report sensitivity_report(const SensitivityRequest& request, const Sensitivity& found);

}  // namespace sandtable::analysis
