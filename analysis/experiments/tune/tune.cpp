#include "analysis/experiments/tune/tune.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

#include "analysis/experiments/changed_rules.hpp"
#include "analysis/experiments/exact_solution.hpp"
#include "analysis/experiments/tune/search.hpp"
#include "sim/streams.hpp"

namespace sandtable::analysis {
namespace {

constexpr std::uint64_t pilot_games = 4'000;
constexpr double least_trials = 10'000;
constexpr double most_trials = 5'000'000;

// A target between two measures, or an objective, names no value that could scale its tolerance.
void set_levels(TuneRequest& request, Evidence today) {
  const rules::MeasurePlan& plan = request.program.plan;
  for (Target& target : request.targets) {
    if (!target.criterion.minus && !target.is_objective()) continue;
    const std::vector<Quantity> quantities = target.criterion.quantities();
    double sum = 0;
    for (const Quantity& quantity : quantities) {
      const bool is_outcome = measure_of(plan, quantity).kind == rules::MeasureInfo::Kind::outcome;
      sum += is_outcome ? 0.5 : std::fmax(std::abs(estimate(plan, quantity, today).value), 0);
    }
    target.level = sum / static_cast<double>(quantities.size());
  }
}

// The variance that one game adds to a measure, when it is at that level. A rate varies most near a half, and
// today's may be far from it.
double variance_per_game(const rules::MeasurePlan& plan, const Quantity& quantity, double level,
                         const sim::Tally& pilot) {
  if (quantity.kind != Quantity::Kind::ratio) return 0;
  const auto games = static_cast<double>(pilot.games);
  const Estimate today = estimate(plan, quantity, pilot);
  const double seen = today.standard_error * today.standard_error * games;
  if (!quantity.percent) return std::fmax(seen, 0);
  const double chances = std::max(Evidence(pilot).total(quantity.cell.bottom), 1.0) / games;
  const double at_level = level * (1 - level);
  const double spread_today = today.value * (1 - today.value);
  return std::fmax(std::max(at_level, 0.0) / chances, spread_today > 0.01 ? seen * at_level / spread_today : 0);
}

TunePlan plan_exact_tuning(TuneRequest& request) {
  const sim::ExactResult today = exact_solution(request.program, *request.exact);
  set_levels(request, today);
  constexpr std::uint64_t affordable_states = 20'000'000;
  const auto affordable = static_cast<std::size_t>(affordable_states / std::max<std::uint64_t>(today.states, 1));
  const std::size_t most = request.candidates.value_or(std::clamp<std::size_t>(affordable, 24, 10 * usual_candidates));
  return {.margins = std::vector<double>(request.targets.size()),
          .candidates = static_cast<std::size_t>(std::min(static_cast<double>(most), request.space.size())),
          .one_at_a_time = today.states > 300'000};
}

TunePlan plan_sampled_tuning(sim::Runner& runner, TuneRequest& request) {
  const sim::Tally pilot = runner.play(request.program, {sim::scramble(~request.seed), 1, pilot_games});
  set_levels(request, pilot);
  std::vector<double> variances;
  double needed = least_trials;
  for (const Target& target : request.targets) {
    double spread = 0;
    for (const Quantity& quantity : target.criterion.quantities()) {
      spread +=
          std::sqrt(variance_per_game(request.program.plan, quantity, target.level.value_or(target.value), pilot));
    }
    variances.push_back(spread * spread);
    needed = std::max(needed, variances.back() * std::pow(z_95 / target.resolution(), 2));
  }
  const auto rounded =
      static_cast<std::uint64_t>(std::ceil(std::min(needed, most_trials) / least_trials) * least_trials);
  TunePlan plan{.trials = request.trials.value_or(rounded),
                .trials_needed = rounded,
                .candidates = request.candidates.value_or(usual_candidates)};
  for (const double variance : variances)
    plan.margins.push_back(z_95 * std::sqrt(variance / static_cast<double>(plan.trials)));
  return plan;
}

// Puts back each dial that makes no difference to any target.
Candidate without_idle_changes(sim::Runner& runner, const TuneRequest& request, const TunePlan& plan, Candidate best) {
  const Space& space = request.space;
  const sim::Games games{sim::scramble(~request.seed), 1, plan.trials / 16 + 1};
  const auto results = [&](const Candidate& candidate) {
    Attempt attempt;
    attempt_setting(runner, request, space.settings(candidate), games, attempt);
    attempt.results.resize(request.targets.size());
    return attempt.results;
  };
  const auto same = [](const Estimate& a, const Estimate& b) { return std::abs(a.value - b.value) < 1e-12; };
  const std::vector<Estimate> before = results(best);
  for (std::size_t dial = 0; dial < best.size(); ++dial) {
    const Candidate simpler = space.moved(best, dial, space.stop_nearest_today(dial));
    if (space.change(simpler) < space.change(best) && std::ranges::equal(before, results(simpler), same))
      best = simpler;
  }
  return best;
}

Finalist finalist_of(const TuneRequest& request, const Candidate& candidate, const Attempt& attempt) {
  Finalist finalist{.candidate = candidate,
                    .results = attempt.results,
                    .meets = request.judge().meets(attempt.results),
                    .looks_met = request.judge().looks_met(attempt.results),
                    .limits = attempt.limits,
                    .unsolved = attempt.unsolved};
  finalist.results.resize(request.criteria().size());
  return finalist;
}

// Lower is better. One that is `hopeful` has games left to play, and is given the benefit of the doubt.
std::tuple<Verdict, bool, Score> standing(const TuneRequest& request, const Aims& aims, const Finalist& finalist,
                                          bool hopeful) {
  Score score = aims.score(finalist.results, hopeful ? -1 : 0, request.space.change(finalist.candidate));
  if (finalist.meets == Verdict::no) return {Verdict::no, true, score};
  const bool looks_met = hopeful || finalist.looks_met;
  if (looks_met && request.objective() != nullptr) score.miss = 0;
  return {hopeful ? Verdict::yes : finalist.meets, !looks_met, score};
}

// Where the target is out of reach, or there is an objective, luck alone would leave an idle dial anywhere.
std::vector<Candidate> simplest_finalists(sim::Runner& runner, const TuneRequest& request, const TunePlan& plan,
                                          const Search& search) {
  std::vector<Candidate> finalists = search.finalists();
  if (request.objective() != nullptr && !request.exact) {
    std::vector<Candidate> distinct;
    for (const Candidate& finalist : finalists) {
      Candidate simplest = without_idle_changes(runner, request, plan, finalist);
      if (std::ranges::find(distinct, simplest) == distinct.end()) distinct.push_back(std::move(simplest));
    }
    return distinct;
  }
  if (request.objective() != nullptr || search.field().score(finalists.front(), 0).miss > 0) {
    const Candidate simplest = without_idle_changes(runner, request, plan, finalists.front());
    if (std::ranges::find(finalists, simplest) == finalists.end()) finalists.back() = simplest;
  }
  return finalists;
}

// A claim about every setting in range needs each of them ruled out by its own interval.
void judge_against_the_field(const TuneRequest& request, const Field& field, Tuning& tuning) {
  const Judge judge = request.judge();
  std::map<Candidate, const std::vector<Estimate>*> rivals;
  for (const auto& [candidate, attempt] : field.attempts()) rivals[candidate] = &attempt.results;
  for (const Finalist& finalist : tuning.finalists) rivals[finalist.candidate] = &finalist.results;
  std::erase_if(rivals, [&](const auto& rival) { return judge.meets(*rival.second) == Verdict::no; });
  tuning.hopeless = tuning.exhaustive && rivals.empty();
  if (request.objective() == nullptr) return;
  for (Finalist& finalist : tuning.finalists) {
    const auto beaten_by = [&](const Finalist& other) {
      return other.meets == Verdict::yes && judge.beats(other.results, finalist.results) == Verdict::yes;
    };
    const auto safe_from = [&](const auto& rival) {
      return rival.first == finalist.candidate || judge.beats(*rival.second, finalist.results) == Verdict::no;
    };
    finalist.is_best = tuning.exhaustive && std::ranges::all_of(rivals, safe_from) ? finalist.meets : Verdict::unsure;
    if (finalist.meets == Verdict::no || std::ranges::any_of(tuning.finalists, beaten_by))
      finalist.is_best = Verdict::no;
  }
}

// On the user's own seed, as `run` would play them. Today's rules and all the finalists play a quarter of the games;
// the rest go to whichever looks best, until that is one that has played them all.
void confirm(sim::Runner& runner, const TuneRequest& request, const Aims& aims, const Field& field,
             std::vector<Candidate> candidates, Tuning& tuning) {
  candidates.emplace_back();
  std::vector<Attempt> attempts(candidates.size());
  const auto play_up_to = [&](std::size_t i, std::uint64_t games) {
    const auto settings = candidates[i].empty() ? std::vector<rules::Setting>{} : request.space.settings(candidates[i]);
    const std::uint64_t played = attempts[i].tally.games;
    attempt_setting(runner, request, settings, {request.seed, played + 1, games - played}, attempts[i]);
    if (const std::optional<rules::BadInput>& fault = attempts[i].fault) {
      refuse_under(*fault, "with " + settings_text(settings));
    }
  };
  attempt_each(runner, tuning.plan, candidates.size(), [&](std::size_t i) {
    if (request.exact && field.attempts().contains(candidates[i])) {
      attempts[i] = field.attempts().at(candidates[i]);
    } else {
      play_up_to(i, tuning.plan.runner_up_trials());
    }
  });
  const auto finished = [&](std::size_t i) { return attempts[i].tally.games == tuning.plan.trials; };
  const auto hope = [&](std::size_t i) {
    return standing(request, aims, finalist_of(request, candidates[i], attempts[i]), !finished(i));
  };
  std::vector<std::size_t> finalists(candidates.size() - 1);
  std::iota(finalists.begin(), finalists.end(), 0);
  const auto likeliest = [&] { return *std::ranges::min_element(finalists, std::less<>(), hope); };
  while (!finished(likeliest())) play_up_to(likeliest(), tuning.plan.trials);

  tuning.today = finalist_of(request, {}, attempts.back());
  for (const std::size_t i : finalists) tuning.finalists.push_back(finalist_of(request, candidates[i], attempts[i]));
}

void note_unplayable(const TuneRequest& request, const Field& field, Tuning& tuning) {
  const auto faulty = [](const auto& entry) { return entry.second.fault.has_value(); };
  const auto first = std::ranges::find_if(field.attempts(), faulty);
  if (first == field.attempts().end()) return;
  const auto count = static_cast<std::size_t>(std::ranges::count_if(field.attempts(), faulty));
  const std::string settings = settings_text(request.space.settings(first->first));
  if (count == field.attempts().size()) {
    refuse_under(*first->second.fault, "with " + settings + ", and no setting that was tried could be played");
  }
  tuning.warnings.push_back(fmt::format("{} of the settings tried could not be played, and are left out. With {}: {}",
                                        count, settings, cause_of(*first->second.fault)));
}

}  // namespace

std::vector<Criterion> TuneRequest::criteria() const {
  std::vector<Criterion> all;
  all.reserve(3 * targets.size() + also_shown.size());
  for (const Target& target : targets) all.push_back(target.criterion);
  for (const Target& target : targets) {
    if (!target.criterion.minus) continue;
    for (const Quantity& quantity : target.criterion.quantities()) all.push_back({quantity});
  }
  for (const Quantity& quantity : also_shown) all.push_back({quantity});
  return all;
}

rules::Program TuneRequest::program_at(const std::vector<rules::Setting>& settings, sim::Runner& runner) const {
  if (!best_play) return program_with(book, settings);
  return rules::compile(best_play->played_well(rules::with_settings(book, settings), runner));
}

TunePlan plan_tuning(sim::Runner& runner, TuneRequest& request) {
  if (request.best_play) request.program = request.program_at({}, runner);
  TunePlan plan = request.exact ? plan_exact_tuning(request) : plan_sampled_tuning(runner, request);
  if (!request.best_play) return plan;
  plan.one_at_a_time = true;
  if (request.candidates) return plan;
  // Each setting costs a search, which for a large game takes far longer than its games.
  constexpr std::uint64_t affordable_states = 4'000'000;
  constexpr std::uint64_t least_candidates = 16;
  const std::uint64_t states = request.best_play->most_states();
  const std::uint64_t most = std::max(states == 0 ? 0 : affordable_states / states, least_candidates);
  plan.candidates = static_cast<std::size_t>(std::min<std::uint64_t>(plan.candidates, most));
  return plan;
}

Tuning tune(sim::Runner& runner, const TuneRequest& request, const TunePlan& plan, std::atomic<double>* share_done) {
  const Aims aims(request.targets, plan.margins);
  Search search(runner, request, plan, aims, [&](const Field& field) {
    if (share_done != nullptr)
      *share_done = static_cast<double>(field.attempts().size()) / static_cast<double>(plan.candidates);
  });
  const Field& field = search.field();
  Tuning tuning{.plan = plan, .today = finalist_of(request, {}, {})};
  try {
    search.run();
    note_unplayable(request, field, tuning);
    confirm(runner, request, aims, field, simplest_finalists(runner, request, plan, search), tuning);
  } catch (const sim::Interrupted&) {
    tuning.stopped = true;
    for (const Candidate& candidate : search.finalists()) {
      tuning.finalists.push_back(finalist_of(request, candidate, field.attempts().at(candidate)));
    }
    if (tuning.finalists.empty()) throw;
  }
  std::ranges::stable_sort(tuning.finalists, std::less<>(),
                           [&](const Finalist& one) { return standing(request, aims, one, false); });
  tuning.tried = field.attempts().size();
  tuning.exhaustive = search.exhaustive() && !tuning.stopped;
  tuning.search_games = field.games();
  judge_against_the_field(request, field, tuning);
  if (tuning.stopped && !request.exact) {
    // These were picked for their luck on the search's own dice.
    for (Finalist& finalist : tuning.finalists) finalist.meets = finalist.is_best = Verdict::unsure;
  }
  return tuning;
}

}  // namespace sandtable::analysis
