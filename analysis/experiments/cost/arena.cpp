#include "analysis/experiments/cost/arena.hpp"

#include <algorithm>

#include "analysis/experiments/changed_rules.hpp"
#include "rules/text/shell.hpp"

namespace sandtable::analysis {

Arena::Arena(const ArmyList& list, sim::Runner& runner, std::uint64_t seed, std::uint64_t trials,
             std::atomic<std::size_t>& pairs_played)
    : list_(&list), runner_(&runner), pairs_played_(&pairs_played), next_games_{seed, 1, trials}, book_(list.book()) {}

void Arena::set_prices(const Prices& prices) {
  pricing_ = list_->pricing(prices);
  book_ = rules::with_settings(list_->book(), pricing_);
}

std::vector<ScoreSample> Arena::play(const std::vector<ArmyPair>& pairs) {
  std::vector<ScoreSample> scores(pairs.size());
  std::vector<LimitsMet> limits(pairs.size());
  runner_->for_each(pairs.size(), [&](std::size_t at) {
    rules::Rulebook book = book_;
    for (const std::size_t seat : {0U, 1U}) list_->field(book, seat, pairs[at].at(seat));
    sim::Games games = next_games_;
    games.first += at * games.count;
    try {
      const rules::Program program = rules::compile(book);
      sim::check_deployment(program);
      const sim::Tally tally = runner_->play(program, games);
      scores[at] = ScoreSample::of(match_totals(program.plan, tally, list_->sides()));
      limits[at] = limits_met(program.plan, tally);
    } catch (const rules::BadInput& fault) {
      blame(pairs[at], fault);
    }
    ++*pairs_played_;
  });
  next_games_.first += pairs.size() * next_games_.count;
  for (const LimitsMet& one : limits) met_ += one;
  return scores;
}

void Arena::blame(const ArmyPair& pair, const rules::BadInput& fault) const {
  std::vector<rules::Setting> settings = pricing_;
  for (const std::size_t seat : {0U, 1U})
    std::ranges::copy(list_->fielding(seat, pair.at(seat)), std::back_inserter(settings));
  std::string options = "with";
  for (const rules::Setting& one : settings) options += " --set " + rules::quoted_for_shell(one.name + '=' + one.value);
  refuse_under(fault, options);
}

}  // namespace sandtable::analysis
