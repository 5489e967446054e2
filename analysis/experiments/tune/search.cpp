#include "analysis/experiments/tune/search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/experiments/sobol.hpp"
#include "analysis/experiments/tune/scout.hpp"
#include "sim/streams.hpp"

namespace sandtable::analysis {
namespace {

constexpr double beyond_doubt = 2.5;  // standard errors
constexpr std::size_t scouts = 4;
constexpr std::size_t picks_per_scout = 2;
constexpr std::size_t most_observations = 400;

}  // namespace

Search::Search(sim::Runner& runner, const TuneRequest& request, const TunePlan& plan, const Aims& aims,
               std::function<void(const Field&)> on_progress)
    : runner_(&runner),
      request_(&request),
      plan_(&plan),
      aims_(&aims),
      on_progress_(std::move(on_progress)),
      field_(runner, request, plan, aims) {}

void Search::run() {
  if (exhaustive()) {
    try_everything();
  } else {
    explore();
    follow_surfaces();
  }
  const std::uint64_t last_game = std::max(plan_->search_games(), field_.games() + plan_->search_games() / 2);
  while (field_.games() < last_game) {
    const Field::Order heat = next_heat();
    if (heat.empty()) break;
    play(heat);
  }
}

void Search::play(const Field::Order& order) {
  field_.play(order);
  on_progress_(field_);
}

std::uint64_t Search::first_batch() const {
  return std::min(std::max<std::uint64_t>(plan_->trials / 128, 100), most_games());
}

// Smallest changes first, so that exact results can stop once enough of them are on target.
void Search::try_everything() {
  const std::vector<Candidate> all = request_->space.all();
  const std::size_t at_once = plan_->one_at_a_time ? 1 : 16;
  std::size_t on_target = 0;
  for (std::size_t first = 0; first < all.size() && on_target < request_->finalists; first += at_once) {
    Field::Order order;
    for (std::size_t i = first; i < std::min(first + at_once, all.size()); ++i) order[all[i]] = first_batch();
    play(order);
    if (!request_->exact || request_->objective() != nullptr) continue;
    for (const auto& entry : order) on_target += field_.score(entry.first, 0).miss == 0 ? 1 : 0;
  }
}

// Small changes lie near today's rules, so each dial is first turned alone.
void Search::explore() {
  const Space& space = request_->space;
  const std::size_t dials = space.dials().size();
  const std::size_t wanted = std::min(
      plan_->candidates / 2, (8 + 12 * dials) * std::max<std::size_t>(plan_->candidates / usual_candidates, 1));
  const Candidate today = space.nearest_today();
  Field::Order order{{today, first_batch()}};
  for (std::size_t dial = 0; dial < dials && order.size() < wanted; ++dial) {
    for (const std::size_t end : {std::size_t{0}, space.dials()[dial].stops.size() - 1}) {
      order[space.moved(today, dial, end)] = first_batch();
    }
  }
  for (std::size_t point = 0; point < 2 * wanted && order.size() < wanted; ++point) {
    order[space.at(sobol_point(point, dials))] = first_batch();
  }
  play(order);
}

void Search::follow_surfaces() {
  // Exact results end the search when it stops gaining; with dice, luck would hide that.
  const std::size_t patience = std::max<std::size_t>(plan_->candidates / 25, request_->exact ? 4 : 16);
  auto games = static_cast<double>(first_batch());
  Score best{std::numeric_limits<double>::infinity()};
  for (std::size_t round = 0, idle = 0; idle < patience && !field_.ranked(0).empty(); ++round) {
    const Field::Order order = propose(fit_surfaces(), round, static_cast<std::uint64_t>(games));
    if (order.empty()) return;
    play(order);
    // The later the round, the finer the differences that are left to tell.
    games = std::min(games * 1.2, std::max(static_cast<double>(plan_->trials) / 8, games));
    const std::vector<Candidate> ranked = field_.ranked(0);
    const Score leader = ranked.empty() ? best : field_.score(ranked.front(), 0);
    idle = request_->exact && leader < best ? 0 : idle + 1;
    best = leader;
  }
}

std::vector<Surface> Search::fit_surfaces() const {
  std::vector<Candidate> known = field_.ranked(0);
  known.resize(std::min(known.size(), most_observations));
  std::vector<Surface> surfaces;
  for (std::size_t target = 0; target < request_->targets.size(); ++target) {
    const double least_error = request_->targets[target].resolution() / 10;
    std::vector<Surface::Observation> observations;
    for (const Candidate& candidate : known) {
      const Estimate& result = field_.attempts().at(candidate).results[target];
      if (!result.has_value()) continue;
      observations.push_back({candidate, result.value, std::fmax(result.half_width() / z_95, least_error)});
    }
    surfaces.emplace_back(request_->space, observations);
  }
  return surfaces;
}

Field::Order Search::propose(const std::vector<Surface>& surfaces, std::size_t round, std::uint64_t games) const {
  const Space& space = request_->space;
  const std::vector<Candidate> leaders = field_.ranked(1);
  std::vector<std::vector<std::pair<Score, Candidate>>> found(scouts);
  runner_->for_each(scouts, [&](std::size_t i) {
    // One scout gives the surfaces the benefit of the doubt, and so finds settings that they wrongly put just outside.
    const double leeway = i == 1 ? -1 : 0;
    const auto score = [&](const Candidate& candidate) {
      std::vector<Estimate> guesses;
      for (std::size_t target = 0; target < surfaces.size(); ++target) {
        const double guess = surfaces[target].at(candidate);
        const double margin = z_95 * request_->targets[target].resolution();
        guesses.push_back({guess, guess - margin, guess + margin});
      }
      return aims_->score(guesses, leeway, space.change(candidate));
    };
    Candidate start = i < 2 ? leaders.front() : space.nearest_today();
    if (i == 3) start = space.at(sobol_point(round, start.size()));
    found[i] = scout(space, {start, score, surfaces.size(), sim::game_key(request_->seed, round * scouts + i)});
  });

  Field::Order order;
  std::size_t room = plan_->candidates - std::min(plan_->candidates, field_.attempts().size());
  for (const auto& finds : found) {
    const std::size_t wanted = order.size() + (plan_->one_at_a_time ? 1 : picks_per_scout);
    for (auto find = finds.begin(); find != finds.end() && order.size() < wanted; ++find) {
      const bool is_new = !field_.attempts().contains(find->second);
      if (is_new ? room == 0 : !worth_playing(find->second)) continue;
      if (order.emplace(find->second, games).second && is_new) --room;
    }
  }
  return order;
}

bool Search::worth_playing(const Candidate& candidate) const {
  return !field_.attempts().at(candidate).fault && !settled(candidate);
}

bool Search::settled(const Candidate& candidate) const {
  if (field_.games(candidate) >= most_games()) return true;
  return request_->objective() == nullptr && field_.score(candidate, beyond_doubt).miss == 0;
}

// The leaders are played until they are settled, and others for as long as they might beat the best settled one.
Field::Order Search::next_heat() const {
  Score bar{std::numeric_limits<double>::infinity()};
  for (const Candidate& candidate : field_.ranked(0)) {
    if (settled(candidate)) bar = std::min(bar, field_.score(candidate, 0));
  }
  Field::Order heat;
  const auto enter = [&](const Candidate& candidate) {
    const std::uint64_t played = field_.games(candidate);
    if (!settled(candidate)) heat[candidate] = std::min(played, most_games() - played);
  };
  const std::vector<Candidate> leaders = field_.ranked(1);
  for (std::size_t i = 0; i < std::min<std::size_t>(leaders.size(), 3); ++i) enter(leaders[i]);
  for (const Candidate& candidate : field_.ranked(-1)) {
    if (heat.size() < 8 && field_.score(candidate, -beyond_doubt) < bar) enter(candidate);
  }
  return heat;
}

// In turn, the safest and the most tempting of those that were played enough to be believed.
std::vector<Candidate> Search::finalists() const {
  const std::vector<Candidate> safest = field_.ranked(1);
  std::vector<Candidate> tempting = field_.ranked(0);
  std::erase_if(tempting, [&](const Candidate& one) { return !settled(one) && field_.games(one) < most_games() / 4; });
  std::vector<Candidate> chosen;
  const auto choose = [&](const std::vector<Candidate>& from, std::size_t rank) {
    if (rank >= from.size() || chosen.size() == request_->finalists) return;
    if (std::ranges::find(chosen, from[rank]) == chosen.end()) chosen.push_back(from[rank]);
  };
  for (std::size_t rank = 0; rank < request_->finalists; ++rank) {
    choose(safest, rank);
    choose(tempting, rank);
  }
  return chosen;
}

}  // namespace sandtable::analysis
