#include "analysis/play/learning/coach.hpp"

#include <algorithm>
#include <array>

namespace sandtable::analysis {

Coach::Coach(sim::Arena& arena, const sim::Lineup& lineup, const std::vector<bool>& free, sim::Work allowed)
    : arena_(arena), survey_(arena.watch(lineup, allowed, [&](std::vector<sim::Seat>& seats, std::uint64_t game) {
        constexpr std::array strayings{0.0F, 0.1F, 0.5F, 1.0F};
        for (std::size_t side = 0; side < seats.size(); ++side) {
          if (!free[side]) continue;
          const std::uint64_t luck = sim::game_key(game, side);
          seats[side].straying = strayings[luck % strayings.size()];
          seats[side].stubborn = sim::fraction_of(luck) < 0.5F;
          seats[side].recorded = true;
        }
      })) {}

bool Coach::decides(int side) const { return !std::ranges::all_of(survey_.decisions[side], &sim::Records::empty); }

double Coach::highest_payoff(int side) const { return std::ranges::max(survey_.returns.payoffs[side]); }

double Coach::per_margin(int side) const {
  const std::vector<double>& payoffs = survey_.returns.payoffs[side];
  const std::vector<double>& margins = survey_.returns.margins[side];
  const SampleMean payoff = sample_mean(payoffs);
  const SampleMean margin = sample_mean(margins);
  if (margin.spread == 0) return 0;
  if (payoff.spread == 0) return 1;  // no game has shown the way, so fewer losses are the best guess
  double products = 0;
  for (std::size_t game = 0; game < payoffs.size(); ++game) {
    products += (payoffs[game] - payoff.mean) * (margins[game] - margin.mean);
  }
  return 2 * products / static_cast<double>(payoffs.size()) / (margin.spread * margin.spread);
}

sim::Tactics Coach::best_rules_of_thumb(const Tryout& tryout, sim::Work allowed) const {
  constexpr int passes = 2;
  constexpr sim::Work least_for_each = 1e6;
  std::vector<std::vector<std::shared_ptr<const rules::Network>>> thumbs(arena_.choices().size());
  double count = 0;
  for (std::size_t choice = 0; choice < thumbs.size(); ++choice) {
    const rules::ChoiceInfo& info = arena_.choices()[choice];
    for (rules::Network& thumb :
         sim::rules_of_thumb(info, sim::inputs_met(info, survey_.decisions[tryout.side][choice]))) {
      thumbs[choice].push_back(std::make_shared<const rules::Network>(std::move(thumb)));
      ++count;
    }
  }
  const sim::Work end = arena_.work() + std::max(allowed, count * least_for_each);
  sim::Tactics best;
  for (int pass = 0; pass < passes; ++pass) {
    const sim::Tactics before = best;
    for (int choice = 0; choice < std::ssize(thumbs) && arena_.work() < end; ++choice) {
      if (thumbs[choice].empty()) continue;
      std::vector<sim::Tactics> entrants{best.with(choice, nullptr)};
      for (const auto& thumb : thumbs[choice]) entrants.push_back(best.with(choice, thumb));
      const sim::Work share = allowed / passes * static_cast<double>(thumbs[choice].size()) / count;
      best = entrants[tryout.winner(entrants, share, per_margin(tryout.side) / 4)];
    }
    if (best == before) break;
  }
  return best;
}

std::vector<sim::Records> Coach::decisions(int side, const sim::Lineup& lineup, sim::Work allowed) const {
  const auto arrange = [&](std::vector<sim::Seat>& seats, std::uint64_t game) {
    seats[side].straying = game % 2 == 0 ? 0.1F : 0;
    seats[side].recorded = true;
  };
  return std::move(arena_.watch(lineup, allowed, arrange).decisions[side]);
}

sim::Learner Coach::learner(int side, const sim::Lineup& lineup, Start start, sim::Work allowed) const {
  constexpr double fair_imitation = 0.7;
  // So that a search with little effort is quick.
  const auto steps = static_cast<int>(std::clamp(allowed / 2000, 100.0, 500.0));
  const std::vector<sim::Records> lessons = decisions(side, lineup, allowed);
  sim::Learner learner{.side = side, .per_margin = per_margin(side)};
  learner.students.resize(lessons.size());
  for (int choice = 0; choice < std::ssize(lessons); ++choice) {
    const rules::ChoiceInfo& info = arena_.choices()[choice];
    sim::Records met = lessons[choice];
    met.add_all(survey_.decisions[side][choice]);
    if (met.empty()) continue;
    sim::Student student(info, sim::inputs_met(info, met), rules::Units::most, arena_.fresh_bits());
    const double agreement = start.doubt < 1 ? student.imitate(lessons[choice], start.doubt, steps, arena_) : 1;
    const bool scripted = info.has_script && lineup[side][0].first.network(choice) == nullptr;
    if (!(start.keeps_scripts && scripted && agreement < fair_imitation)) learner.students[choice] = std::move(student);
  }
  return learner;
}

}  // namespace sandtable::analysis
