// The whole of `cost`: fair prices, the rings that no prices can mend, and the search for an army that breaks them.
#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "analysis/experiments/cost/strongest_army.hpp"
#include "analysis/experiments/matchups/score_table.hpp"
#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

struct CostRequest {
  ArmyList list;
  PricingRequest pricing;
  std::uint64_t trials = 0;    // for each pair of armies
  std::size_t candidates = 0;  // for each search; with none there is no search

  [[nodiscard]] ArmySearch search() const;
  // A guess, for a progress bar.
  [[nodiscard]] std::size_t pairs_in_all() const;
};

// Armies of one profile each, at the new prices. A profile is left out if such an army would not be legal.
struct PureArmies {
  std::vector<std::string> names;
  ScoreTable table;
};

struct Costing {
  Pricing pricing;  // it has no prices if it was stopped in its first round
  std::optional<PureArmies> pure;
  std::optional<StrongestArmy> at_today, at_new;
  LimitsMet met;
  bool stopped = false;
};

// Longer lists are not looked through for rings, as the work grows with the square of their length.
constexpr std::size_t most_pure_armies = 16;

// Throws BadInput.
Costing find_costs(const CostRequest& request, sim::Runner& runner, std::atomic<std::size_t>& pairs_played);

// It has no provenance and no rule sheet.
Report cost_report(const CostRequest& request, const Costing& costing);

std::string prices_overlay(const CostRequest& request, const Costing& costing);

}  // namespace sandtable::analysis
