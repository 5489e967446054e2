// Finds printable values that meet targets with the smallest change from today's rules. The search throws dice
// of its own, so the figures reported, which come from the user's seed, are not flattered by the choosing.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/estimates/limits_met.hpp"
#include "analysis/experiments/tune/space.hpp"
#include "analysis/experiments/tune/target.hpp"
#include "analysis/writers/report.hpp"
#include "rules/compile/program.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis {

constexpr std::size_t usual_candidates = 400;

struct TuneRequest {
  rules::Rulebook book;
  rules::Program program;
  Space space;
  std::vector<Target> targets;
  std::vector<Quantity> also_shown;
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> trials;    // to confirm the winner; unless given, as the targets need
  std::optional<std::size_t> candidates;  // the most to try
  std::size_t finalists = 5;
  std::optional<sim::ExactOptions> exact;

  // Those of the targets, in order, then the others.
  [[nodiscard]] std::vector<Quantity> quantities() const;
};

// How much work the request needs, found from a first look at today's rules.
struct TunePlan {
  std::uint64_t trials = 0;     // 0 if exact
  std::vector<double> margins;  // each target's half-width after so many
  std::size_t candidates = 0;
  bool one_at_a_time = false;  // exact solutions too large to hold several of

  [[nodiscard]] std::uint64_t search_games() const { return 10 * trials; }
  [[nodiscard]] std::uint64_t runner_up_trials() const { return (trials + 3) / 4; }
};

struct Finalist {
  Candidate candidate;
  std::vector<Estimate> results;  // as in TuneRequest::quantities
  bool meets = false;             // every target
  bool clearly = false;           // and each whole interval agrees
  LimitsMet limits;
  double unsolved = 0;  // what an exact solution left out
};

struct Tuning {
  TunePlan plan;
  std::vector<Finalist> finalists;  // best first; never empty
  Finalist today;                   // with no candidate
  std::size_t tried = 0;
  bool exhaustive = false;  // no setting that was left untried could have won
  std::uint64_t search_games = 0;
  std::vector<std::string> warnings;
  bool stopped = false;  // the finalists' results are the search's own, and unconfirmed
};

TunePlan plan_tuning(sim::Runner& runner, const TuneRequest& request);

// `share_done` is kept between 0 and 1. Throws BadInput if no setting can be played, and Interrupted if stopped
// before any was.
Tuning tune(sim::Runner& runner, const TuneRequest& request, const TunePlan& plan,
            std::atomic<double>* share_done = nullptr);

// All but the provenance and the rule sheet.
Report tune_report(const TuneRequest& request, const Tuning& tuning);

// The best finalist, as the text of an overlay.
std::string winner_overlay(const TuneRequest& request, const Tuning& tuning);

}  // namespace sandtable::analysis
