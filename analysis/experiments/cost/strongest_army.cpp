#include "analysis/experiments/cost/strongest_army.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <utility>

namespace sandtable::analysis {
namespace {

// An army meets so many opponents, and goes on to the next heat if it is in the best third.
constexpr std::array<std::size_t, 3> opponents_by_heat{6, 18, 54};
constexpr std::size_t leading_armies = 3;

// Of a long list there would be more pairs than a round can fit, so then each profile is paired only with itself.
Features shares_and_their_pairs(const Market& market, const ArmyCounts& army) {
  constexpr std::size_t most_paired = 12;
  Features features = shares_of_budget(market, army);
  for (std::size_t one = 0; one < army.size(); ++one) {
    for (std::size_t other = army.size() > most_paired ? one : 0; other <= one; ++other)
      features.push_back(features[one] * features[other]);
  }
  return features;
}

double log_odds_in_either_seat(const ScoreFit& fit, Features features) {
  features.push_back(0);
  return fit.log_odds(features);
}

// Opponents of odd number take the first seat.
ArmyPair seated_against(const ArmyCounts& army, const ArmyCounts& opponent, std::size_t number) {
  return number % 2 == 0 ? ArmyPair{army, opponent} : ArmyPair{opponent, army};
}

double score_against(const ScoreSample& first_seat, std::size_t number) {
  return (number % 2 == 0 ? first_seat : first_seat.for_opponent()).mean();
}

// All the armies meet the same opponents in the same order, so that they can be compared after only a few.
class ArmyRace {
 public:
  ArmyRace(const Market& market, std::uint64_t seed, Arena& arena) : arena_(&arena) {
    Shopper shopper(market, seed, "field of the search");
    while (field_.size() < opponents_by_heat.back()) field_.push_back(shopper.thrifty_army());
  }

  [[nodiscard]] std::size_t tried() const { return scores_.size(); }
  [[nodiscard]] const std::vector<ArmyCounts>& leaders() const { return leaders_; }

  // Only if it is new.
  bool enter(const ArmyCounts& army) {
    if (!scores_.try_emplace(army).second) return false;
    entrants_.push_back(army);
    return true;
  }

  // The leaders so far go straight to the last heat.
  void run() {
    for (const std::size_t opponents : opponents_by_heat) {
      const bool is_last = opponents == opponents_by_heat.back();
      if (is_last) std::ranges::copy(leaders_, std::back_inserter(entrants_));
      run_heat(opponents);
      const std::size_t going_on = is_last ? leading_armies : std::max(leading_armies, (entrants_.size() + 2) / 3);
      entrants_.resize(std::min(entrants_.size(), going_on));
    }
    leaders_ = std::exchange(entrants_, {});
  }

 private:
  void run_heat(std::size_t opponents) {
    std::vector<ArmyPair> pairs;
    for (const ArmyCounts& army : entrants_) {
      for (std::size_t met = scores_[army].size(); met < opponents; ++met)
        pairs.push_back(seated_against(army, field_[met], met));
    }
    const std::vector<ScoreSample> results = arena_->play(pairs);
    auto result = results.begin();
    for (const ArmyCounts& army : entrants_) {
      std::vector<double>& scores = scores_[army];
      while (scores.size() < opponents) scores.push_back(score_against(*result++, scores.size()));
    }
    std::ranges::stable_sort(entrants_, std::greater{}, [&](const ArmyCounts& army) {
      return std::accumulate(scores_[army].begin(), scores_[army].end(), 0.0);
    });
  }

  Arena* arena_;
  std::vector<ArmyCounts> field_, entrants_, leaders_;
  std::map<ArmyCounts, std::vector<double>> scores_;
};

void enter_likeliest(ArmyRace& race, const std::set<ArmyCounts>& armies, std::size_t until,
                     const std::function<double(const ArmyCounts&)>& strength) {
  std::vector<std::pair<double, const ArmyCounts*>> ranked;
  ranked.reserve(armies.size());
  for (const ArmyCounts& army : armies) ranked.emplace_back(strength(army), &army);
  std::ranges::stable_sort(ranked, std::greater{}, [](const auto& one) { return one.first; });
  for (auto one = ranked.begin(); one != ranked.end() && race.tried() < until; ++one) race.enter(*one->second);
}

// One sample is the mean against two opponents, one in each seat.
Estimate score_against_field(const ArmyCounts& army, const Market& market, const ArmySearch& search, Arena& arena) {
  Shopper shopper(market, search.seed, "field");
  std::vector<ArmyPair> pairs;
  while (pairs.size() < search.opponents / 2 * 2)
    pairs.push_back(seated_against(army, shopper.thrifty_army(), pairs.size()));
  const std::vector<ScoreSample> results = arena.play(pairs);
  ScoreSample sample;
  for (std::size_t at = 0; at < results.size(); at += 2) {
    const double score = (score_against(results[at], at) + score_against(results[at + 1], at + 1)) / 2;
    sample += {1, score, score * score};
  }
  sample.scatter = std::max(0.0, sample.scatter - sample.total * sample.mean());
  return sample.estimate();
}

}  // namespace

StrengthGuess::StrengthGuess(const PricingRound& round)
    : market_(round.market),
      plain_(fit_round(round, shares_of_budget, 0.01)),
      with_pairs_(fit_round(round, shares_and_their_pairs, 0.01)) {}

double StrengthGuess::plain(const ArmyCounts& army) const {
  return log_odds_in_either_seat(plain_, shares_of_budget(market_, army));
}

double StrengthGuess::with_pairs(const ArmyCounts& army) const {
  return log_odds_in_either_seat(with_pairs_, shares_and_their_pairs(market_, army));
}

std::size_t ArmySearch::pairs() const { return candidates == 0 ? 0 : 15 * candidates + opponents; }

// Half the candidates are the likeliest of many random armies. The rest, in three batches, are small changes to the
// leaders, of which every other one is taken as it comes, in case the guesses are blind to something.
StrongestArmy find_strongest_army(const Market& market, const StrengthGuess& guess, const ArmySearch& search,
                                  Arena& arena) {
  constexpr std::size_t armies_guessed_at = 4000;
  constexpr std::size_t changes_guessed_at = 300;
  const auto plain = [&](const ArmyCounts& army) { return guess.plain(army); };
  const auto with_pairs = [&](const ArmyCounts& army) { return guess.with_pairs(army); };
  const auto sixths = [&](std::size_t count) { return (count * search.candidates + 5) / 6; };
  arena.set_prices(market.prices);
  Shopper shopper(market, search.seed, "candidates");
  ArmyRace race(market, search.seed, arena);

  std::set<ArmyCounts> armies;
  for (std::size_t profile = 0; profile < market.prices.size(); ++profile)
    armies.insert(shopper.army_built_on(profile));
  enter_likeliest(race, armies, sixths(1), plain);
  for (std::size_t drawn = 0; drawn < armies_guessed_at; ++drawn) armies.insert(shopper.legal_army());
  enter_likeliest(race, armies, (race.tried() + sixths(3)) / 2, plain);
  enter_likeliest(race, armies, sixths(3), with_pairs);
  race.run();

  for (std::size_t batch = 4; batch <= 6; ++batch) {
    std::vector<ArmyCounts> changed;
    while (changed.size() < changes_guessed_at)
      changed.push_back(shopper.army_like(race.leaders()[changed.size() % race.leaders().size()]));
    enter_likeliest(race, {changed.begin(), changed.end()}, (race.tried() + sixths(batch)) / 2, with_pairs);
    for (auto army = changed.begin(); army != changed.end() && race.tried() < sixths(batch); ++army) race.enter(*army);
    race.run();
  }
  const ArmyCounts& best = race.leaders().front();
  return {best, market.cost(best), score_against_field(best, market, search, arena), race.tried()};
}

}  // namespace sandtable::analysis
