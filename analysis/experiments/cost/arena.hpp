// Plays pairs of armies. No two pairs share any dice, so whatever is played later is played on fresh ones.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include "analysis/experiments/armies/army_list.hpp"
#include "analysis/experiments/armies/match.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis {

using ArmyPair = std::array<ArmyCounts, 2>;  // by seat

class Arena {
 public:
  // Each pair plays `trials` games. The list, the runner and the count of pairs must outlive the arena.
  Arena(const ArmyList& list, sim::Runner& runner, std::uint64_t seed, std::uint64_t trials,
        std::atomic<std::size_t>& pairs_played);

  // Rules may read the prices, as when a kill scores its victim's points.
  void set_prices(const Prices& prices);
  // The first seat's scores. Throws BadInput that names the armies, or sim::Interrupted.
  std::vector<ScoreSample> play(const std::vector<ArmyPair>& pairs);

  [[nodiscard]] const rules::Rulebook& book() const { return book_; }
  [[nodiscard]] const LimitsMet& met() const { return met_; }

 private:
  [[noreturn]] void blame(const ArmyPair& pair, const rules::BadInput& fault) const;

  const ArmyList* list_;
  sim::Runner* runner_;
  std::atomic<std::size_t>* pairs_played_;
  sim::Games next_games_;
  std::vector<rules::Setting> pricing_;
  rules::Rulebook book_;
  LimitsMet met_;
};

}  // namespace sandtable::analysis
