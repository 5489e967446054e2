#include "analysis/experiments/tune/field.hpp"

#include <algorithm>
#include <set>

#include "sim/streams.hpp"

namespace sandtable::analysis {
namespace {

// Hundreds of tallies are held at once, and each needs only a few of its rows.
void keep_what_is_asked(sim::Tally& tally, const rules::Program& program, const std::vector<Criterion>& criteria) {
  std::set<std::int32_t> counters;
  for (const Criterion& criterion : criteria) {
    for (const Quantity& quantity : criterion.quantities()) {
      const std::optional<Quantity> here = quantity_named(program.plan, quantity.name);
      if (!here) continue;
      const rules::Series& series = program.plan.series[here->cell.series];
      counters.insert({series.top, series.bottom});
    }
  }
  std::erase_if(tally.rows, [&](const auto& row) { return !counters.contains(row.first.counter); });
  std::erase_if(tally.products, [&](const auto& product) { return !counters.contains(product.first.first.counter); });
}

std::uint64_t seed_of_candidate(std::uint64_t seed, const Candidate& candidate) {
  for (const std::size_t stop : candidate) seed = sim::game_key(seed, stop);
  return seed;
}

}  // namespace

void attempt_setting(sim::Runner& runner, const TuneRequest& request, const std::vector<rules::Setting>& settings,
                     sim::Games games, Attempt& attempt) {
  const std::vector<Criterion> criteria = request.criteria();
  attempt.results.clear();
  try {
    const rules::Program program = request.program_at(settings, runner);
    sim::ExactResult solved;
    if (request.exact) {
      solved = sim::solve_exactly(program, *request.exact);
      if (solved.stopped) throw sim::Interrupted();
      attempt.limits = limits_met(program.plan, solved);
      attempt.unsolved = solved.left_out;
    } else {
      const sim::Tally played = runner.play(program, games);
      attempt.limits += limits_met(program.plan, played);
      attempt.tally.merge(played);
      keep_what_is_asked(attempt.tally, program, criteria);
    }
    const Evidence evidence = request.exact ? Evidence(solved) : Evidence(attempt.tally);
    for (const Criterion& criterion : criteria) attempt.results.push_back(criterion.estimate(program, evidence));
  } catch (const sim::TooManyStates&) {
    throw;
  } catch (const rules::BadInput& fault) {
    attempt.fault = fault;
  }
}

void attempt_each(sim::Runner& runner, const TunePlan& plan, std::size_t count,
                  const std::function<void(std::size_t)>& job) {
  if (!plan.one_at_a_time) return runner.for_each(count, job);
  for (std::size_t i = 0; i < count; ++i) job(i);
}

Field::Field(sim::Runner& runner, const TuneRequest& request, const TunePlan& plan, const Aims& aims)
    : runner_(&runner), request_(&request), plan_(&plan), aims_(&aims) {}

void Field::play(const Order& order) {
  const std::vector<std::pair<Candidate, std::uint64_t>> jobs(order.begin(), order.end());
  std::vector<std::optional<Attempt>> finished(jobs.size());
  const auto keep_finished = [&] {
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      if (!finished[i]) continue;
      attempts_[jobs[i].first] = std::move(*finished[i]);
      games_ += jobs[i].second;
    }
  };
  try {
    attempt_each(*runner_, *plan_, jobs.size(), [&](std::size_t i) {
      const auto& [candidate, more] = jobs[i];
      const auto earlier = attempts_.find(candidate);
      Attempt attempt = earlier == attempts_.end() ? Attempt{} : earlier->second;
      const sim::Games next{seed_of_candidate(request_->seed, candidate), attempt.tally.games + 1, more};
      attempt_setting(*runner_, *request_, request_->space.settings(candidate), next, attempt);
      finished[i] = std::move(attempt);
    });
  } catch (const sim::Interrupted&) {
    keep_finished();
    throw;
  }
  keep_finished();
}

Score Field::score(const Candidate& candidate, double doubt) const {
  return aims_->score(attempts_.at(candidate).results, doubt, request_->space.change(candidate));
}

std::vector<Candidate> Field::ranked(double doubt) const {
  std::vector<std::pair<Score, const Candidate*>> scored;
  for (const auto& [candidate, attempt] : attempts_) {
    if (!attempt.fault) scored.emplace_back(score(candidate, doubt), &candidate);
  }
  std::stable_sort(scored.begin(), scored.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<Candidate> candidates;
  candidates.reserve(scored.size());
  for (const auto& entry : scored) candidates.push_back(*entry.second);
  return candidates;
}

}  // namespace sandtable::analysis
