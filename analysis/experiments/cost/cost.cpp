#include "analysis/experiments/cost/cost.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/experiments/matchups/matchups.hpp"
#include "analysis/experiments/matchups/matchups_report.hpp"

namespace sandtable::analysis {
namespace {

std::optional<PureArmies> play_pure_armies(const CostRequest& request, Market market, const rules::Rulebook& priced,
                                           sim::Runner& runner, std::atomic<std::size_t>& pairs_played) {
  ArmyList list = request.list;
  for (std::size_t profile = market.prices.size(); profile-- > 0;) {
    const int price = market.prices[profile];
    if (price > 0 && price <= market.budget && market.budget / price <= market.most[profile]) continue;
    list.leave_out(profile);
    market.prices.erase(market.prices.begin() + static_cast<std::ptrdiff_t>(profile));
  }
  const std::size_t options = market.prices.size();
  if (options < 3 || options > most_pure_armies) return std::nullopt;
  const std::uint64_t trials = 5 * request.trials;
  const Matchups matchups(
      contest_of_profiles(list, market.prices, market.budget), [&](const auto&) { return priced; }, trials,
      std::nullopt, runner);
  Job job;
  matchups.describe(job);
  // These games are numbered from 1 again, so they need another seed to be fresh.
  const sim::Games games{request.pricing.seed + 1, 1, trials};
  std::vector<PointResult> cells(job.points());
  runner.for_each(cells.size(), [&](std::size_t cell) {
    cells[cell] = std::get<PointResult>(matchups.play(cell, games));
    pairs_played += 4;
  });
  return PureArmies{list.names(), table_of_scores(job, cells).from_both_seats()};
}

}  // namespace

ArmySearch CostRequest::search() const {
  return {candidates, std::max<std::size_t>(pricing.pairs / 5, 100), pricing.seed};
}

std::size_t CostRequest::pairs_in_all() const {
  const std::size_t pure = list.names().size() > most_pure_armies ? 0 : list.names().size();
  return 3 * pricing.pairs_to_settle() + pricing.pairs + 4 * pure * pure + 2 * search().pairs();
}

Costing find_costs(const CostRequest& request, sim::Runner& runner, std::atomic<std::size_t>& pairs_played) {
  Arena arena(request.list, runner, request.pricing.seed, request.trials, pairs_played);
  Costing costing;
  try {
    find_fair_prices(request.pricing, arena, costing.pricing);
    const Market& today = request.pricing.today;
    const Market fair{costing.pricing.printed(), today.most, today.budget};
    arena.set_prices(fair.prices);
    costing.pure = play_pure_armies(request, fair, arena.book(), runner, pairs_played);
    if (request.candidates > 0) {
      const StrengthGuess guess(costing.pricing.last_round);
      costing.at_today = find_strongest_army(today, guess, request.search(), arena);
      if (fair.prices != today.prices) costing.at_new = find_strongest_army(fair, guess, request.search(), arena);
    }
  } catch (const sim::Interrupted&) {
    costing.stopped = true;
  }
  costing.met = arena.met();
  return costing;
}

std::string prices_overlay(const CostRequest& request, const Costing& costing) {
  return rules::overlay_text(
      request.list.book(), request.list.pricing(costing.pricing.printed()),
      fmt::format("Fair prices for armies of {} points, with {} at {}", request.pricing.today.budget,
                  request.list.names()[costing.pricing.anchor], request.pricing.today.prices[costing.pricing.anchor]));
}

}  // namespace sandtable::analysis
