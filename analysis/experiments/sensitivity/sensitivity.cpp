#include "analysis/experiments/sensitivity/sensitivity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "analysis/experiments/changed_rules.hpp"
#include "analysis/experiments/contrast.hpp"
#include "analysis/experiments/sensitivity/readings.hpp"
#include "rules/book/load.hpp"

namespace sandtable::analysis {
namespace {

struct FactorTrial {
  Factor factor;                         // with the range that could be played
  std::vector<Difference> differences;   // one for each measure
  std::optional<rules::BadInput> fault;  // if it could not be played
  std::string warning;
};

FactorTrial play_both_ends(sim::Runner& runner, const SensitivityRequest& request, const Factor& factor) {
  FactorTrial trial{factor, std::vector<Difference>(request.measures.size())};
  try {
    const ChangedRules from(request.book, {{factor.name, factor.from(), "--vary"}});
    const ChangedRules to(request.book, {{factor.name, factor.to(), "--vary"}});
    trial.differences = from.change_to(to, names_of(request.measures), runner, {request.seed, 1, request.trials});
  } catch (const rules::BadInput& fault) {
    trial.fault = fault;
  }
  return trial;
}

// A range that we chose may reach a value that the rules cannot bear, such as a divisor of 0. Half of it may do.
FactorTrial try_factor(sim::Runner& runner, const SensitivityRequest& request, const Factor& factor) {
  FactorTrial whole = play_both_ends(runner, request, factor);
  if (!whole.fault) return whole;
  if (factor.source == Factor::Source::typed) throw rules::BadInput(*whole.fault);
  const std::string trouble = fmt::format("{} cannot go from {} to {}", factor.name, factor.from(), factor.to());
  const std::string cause = cause_of(*whole.fault);
  Factor half = factor;
  for (const std::string& end : {factor.to(), factor.from()}) {
    if (end == factor.today) continue;
    half.listed = end == factor.to() ? std::vector{factor.today, end} : std::vector{end, factor.today};
    FactorTrial trial = play_both_ends(runner, request, half);
    if (trial.fault) continue;
    trial.warning = fmt::format("{}, so it went from {} to {}: {}", trouble, half.from(), half.to(), cause);
    return trial;
  }
  whole.warning = fmt::format("{}; give it a \"plausible\" range: {}", trouble, cause);
  return whole;
}

void move_one_at_a_time(sim::Runner& runner, const SensitivityRequest& request, Sensitivity& found) {
  std::vector<std::optional<FactorTrial>> trials(request.factors.size());
  try {
    runner.for_each(trials.size(), [&](std::size_t i) { trials[i] = try_factor(runner, request, request.factors[i]); });
  } catch (const sim::Interrupted&) {
    found.stopped = true;
  }
  for (const std::optional<FactorTrial>& trial : trials) {
    if (!trial) continue;
    ++found.finished;
    if (!trial->warning.empty()) found.warnings.push_back(trial->warning);
    for (std::size_t i = 0; i < found.measures.size(); ++i) {
      found.measures[i].effects.push_back({trial->factor, trial->differences[i]});
    }
  }
}

void judge_and_rank(Sensitivity& found) {
  std::vector<double> p_values;
  for (const MeasureEffects& measure : found.measures) {
    for (const Effect& effect : measure.effects) p_values.push_back(effect.difference.p_value);
  }
  const std::vector<bool> real = real_among(p_values);
  std::size_t next = 0;
  for (MeasureEffects& measure : found.measures) {
    for (Effect& effect : measure.effects) effect.real = real[next++];
    std::ranges::stable_sort(measure.effects, {}, [](const Effect& effect) {
      return effect.difference.change.has_value() ? -std::abs(effect.difference.change.value) : 1;
    });
  }
}

}  // namespace

std::uint64_t SensitivityRequest::games_per_reading() const { return (trials + 9) / 10; }

std::uint64_t SensitivityRequest::pairs_per_reading() const { return (trials + readings - 1) / readings; }

std::uint64_t SensitivityRequest::games() const {
  if (readings == 0) return trials * (1 + factors.size());
  return trials + readings * (games_per_reading() + pairs_per_reading() * (1 + factors.size()));
}

std::vector<std::string> keep_to_guesses(SensitivityRequest& request) {
  std::erase_if(request.factors, [](const Factor& factor) { return factor.basis == rules::Basis::stated; });
  std::vector<std::string> warnings;
  const std::string today = rules::fingerprint(request.book);
  for (const std::string& file : request.book.rivals) {
    Factor rival = rival_factor(file);
    try {
      const rules::Rulebook book = request.load_with({file});
      program_with(book, {});
      if (rules::fingerprint(book) != today) request.factors.push_back(std::move(rival));
    } catch (const rules::BadInput& fault) {
      warnings.push_back(
          fmt::format("the rival {} does not fit these rules, and is left out: {}", rival.name, cause_of(fault)));
    }
  }
  return warnings;
}

Sensitivity measure_sensitivity(sim::Runner& runner, const SensitivityRequest& request) {
  const sim::Tally today = runner.play(request.program, {request.seed, 1, request.trials});
  Sensitivity found{.limits = limits_met(request.program.plan, today)};
  for (const Quantity& quantity : request.measures) {
    const Estimate value = estimate(request.program.plan, quantity, today);
    found.measures.push_back({.today = value, .centre = value});
  }
  if (request.readings == 0) {
    move_one_at_a_time(runner, request, found);
  } else {
    sample_readings(runner, request, found);
  }
  if (found.stopped && found.finished == 0) throw sim::Interrupted();
  judge_and_rank(found);
  return found;
}

}  // namespace sandtable::analysis
