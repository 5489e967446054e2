// Prices at which armies of equal cost win equally often. Random armies are played, their scores are fitted to what
// each had, and armies are bought again at the prices that gives, until those settle. The answer comes from one more,
// larger round alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/experiments/cost/arena.hpp"
#include "analysis/experiments/cost/market.hpp"
#include "analysis/experiments/cost/score_fit.hpp"

namespace sandtable::analysis {

struct PricingRequest {
  Market today;
  std::optional<std::size_t> anchor;  // it keeps its price; by default, one whose price is middling value
  int step = 1;
  std::size_t pairs = 0;  // of armies, in the last round
  std::uint64_t seed = 1;

  [[nodiscard]] std::size_t pairs_to_settle() const;  // in each round before it
};

enum class PriceVerdict : std::uint8_t { anchor, fair, bargain, dear, unsure, unpriced };

struct FairPrice {
  Estimate worth;                               // in points; no value if the anchor is not known to be worth anything
  int printed = 0;                              // in steps; today's price if it is not known to be worth anything
  PriceVerdict verdict = PriceVerdict::unsure;  // on today's price, allowing for the number of profiles

  [[nodiscard]] bool is_known() const { return worth.low > 0; }
};

// One round: the armies that met, at the prices that they were bought for.
struct PricingRound {
  Market market;
  std::vector<ArmyPair> pairs;
  std::vector<ScoreSample> scores;
};

struct Pricing {
  std::vector<FairPrice> prices;
  std::size_t anchor = 0;
  int rounds = 0;
  bool settled = false, finished = false;
  Misfit misfit;
  PricingRound last_round;

  [[nodiscard]] Prices printed() const;
  // Whether any price but the anchor's could be found.
  [[nodiscard]] bool has_prices() const;
};

// The share of the budget that the army spends on each profile.
Features shares_of_budget(const Market& market, const ArmyCounts& army);

// A fit of the round's scores to the first army's features less the second's. The last weight is the first seat's.
ScoreFit fit_round(const PricingRound& round, Features (*features)(const Market&, const ArmyCounts&), double ridge);

// `found` is kept up to date, so that it holds the last whole round if this throws sim::Interrupted.
void find_fair_prices(const PricingRequest& request, Arena& arena, Pricing& found);

}  // namespace sandtable::analysis
