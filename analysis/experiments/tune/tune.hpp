// Finds printable values that meet targets with the smallest change from today's rules, or with the highest or lowest
// result. The search throws dice of its own, so the figures reported, which come from the user's seed, are not
// flattered by the choosing.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/estimates/limits_met.hpp"
#include "analysis/experiments/tune/space.hpp"
#include "analysis/experiments/tune/verdict.hpp"
#include "analysis/play/best_play.hpp"
#include "analysis/writers/report.hpp"
#include "rules/compile/program.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis {

constexpr std::size_t usual_candidates = 400;

struct TuneRequest {
  rules::Rulebook book;
  rules::Program program;
  Space space;
  std::vector<Target> targets;  // an objective comes last
  std::vector<Quantity> also_shown;
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> trials;    // to confirm the winner; unless given, as the targets need
  std::optional<std::size_t> candidates;  // the most to try
  std::size_t finalists = 5;
  std::optional<sim::ExactOptions> exact;
  std::shared_ptr<RememberedPlay> best_play;  // if each setting is to be played well

  // The rules with those settings, as they are to be played. Throws BadInput.
  [[nodiscard]] rules::Program program_at(const std::vector<rules::Setting>& settings, sim::Runner& runner) const;
  // Those of the targets, in order; then the measures of any that has two; then the others.
  [[nodiscard]] std::vector<Criterion> criteria() const;
  // Null if there is none.
  [[nodiscard]] const Target* objective() const { return targets.back().is_objective() ? &targets.back() : nullptr; }
  // Whether there is any target but an objective.
  [[nodiscard]] bool has_limits() const { return !targets.front().is_objective(); }
  [[nodiscard]] Judge judge() const { return {targets, program.plan, exact.has_value()}; }
};

// How much work the request needs, found from a first look at today's rules.
struct TunePlan {
  std::uint64_t trials = 0;         // 0 if exact
  std::uint64_t trials_needed = 0;  // what `trials` would be if it had not been given
  std::vector<double> margins;      // each target's half-width after so many
  std::size_t candidates = 0;
  bool one_at_a_time = false;  // exact solutions too large to hold several of, or searches for play

  [[nodiscard]] std::uint64_t search_games() const { return 10 * trials; }
  [[nodiscard]] std::uint64_t runner_up_trials() const { return (trials + 3) / 4; }
};

struct Finalist {
  Candidate candidate;
  std::vector<Estimate> results;    // as in TuneRequest::criteria
  Verdict meets = Verdict::unsure;  // every target
  Verdict is_best = Verdict::yes;   // by the objective, of the settings that meet them
  bool looks_met = false;           // by its values alone
  LimitsMet limits;
  double unsolved = 0;  // what an exact solution left out

  [[nodiscard]] Verdict verdict() const { return std::max(meets, is_best); }
};

struct Tuning {
  TunePlan plan;
  std::vector<Finalist> finalists;  // best first; never empty
  Finalist today;                   // with no candidate
  std::size_t tried = 0;
  bool exhaustive = false;  // no setting that was left untried could have won
  bool hopeless = false;    // every setting in range is known to miss
  std::uint64_t search_games = 0;
  std::vector<std::string> warnings;
  bool stopped = false;  // the finalists' results are the search's own, and unconfirmed
};

// It also fills in the targets' levels.
TunePlan plan_tuning(sim::Runner& runner, TuneRequest& request);

// `share_done` is kept between 0 and 1. Throws BadInput if no setting can be played, and Interrupted if stopped
// before any was.
Tuning tune(sim::Runner& runner, const TuneRequest& request, const TunePlan& plan,
            std::atomic<double>* share_done = nullptr);

// All but the provenance and the rule sheet.
Report tune_report(const TuneRequest& request, const Tuning& tuning);

// The best finalist, as the text of an overlay.
std::string winner_overlay(const TuneRequest& request, const Tuning& tuning);

}  // namespace sandtable::analysis
