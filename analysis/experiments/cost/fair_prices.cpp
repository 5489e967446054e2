#include "analysis/experiments/cost/fair_prices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable::analysis {
namespace {

constexpr int most_pricing_rounds = 8;
// A price this near its worth is fair, or settled.
constexpr double fair_within = 0.05;

// A profile that has no price yet starts at the middle one.
Prices opening_prices(Prices prices) {
  Prices known = prices;
  std::erase(known, 0);
  std::ranges::sort(known);
  std::ranges::replace(prices, 0, known[known.size() / 2]);
  return prices;
}

PricingRound play_pricing_round(const Market& market, std::size_t pairs, std::uint64_t seed, int number, Arena& arena) {
  PricingRound round{market};
  Shopper shopper(market, seed, fmt::format("round {}", number));
  while (round.pairs.size() < pairs) round.pairs.push_back({shopper.rough_army(), shopper.rough_army()});
  arena.set_prices(market.prices);
  round.scores = arena.play(round.pairs);
  return round;
}

// What one round shows of each profile's worth against any other's.
class Valuation {
 public:
  Valuation(const PricingRound& round, Prices today)
      : fit_(fit_round(round, shares_of_budget, 1e-3)),
        covariance_(fit_.covariance()),
        paid_(round.market.prices),
        today_(std::move(today)),
        widening_(t_95(round.pairs.size() - paid_.size()) / z_95) {}

  [[nodiscard]] Estimate worth(std::size_t profile, std::size_t anchor, double z = z_95) const {
    const Estimate ratio = ratio_of_weights(fit_.weights(), covariance_, profile, anchor, z * widening_);
    const double points = static_cast<double>(paid_[profile]) * today_[anchor] / paid_[anchor];
    return {ratio.value * points, ratio.low * points, ratio.high * points};
  }

  // Of those that have a price and are surely worth something, the one whose value for today's points is in the middle.
  [[nodiscard]] std::optional<std::size_t> middling() const {
    std::vector<std::size_t> sound;
    for (std::size_t profile = 0; profile < today_.size(); ++profile) {
      if (today_[profile] > 0 && worth(profile, profile, z_for_all_of(today_.size())).has_value())
        sound.push_back(profile);
    }
    if (sound.empty()) return std::nullopt;
    std::ranges::stable_sort(sound, {},
                             [&](std::size_t one) { return fit_.weights()[one] * paid_[one] / today_[one]; });
    return sound[(sound.size() - 1) / 2];
  }

  [[nodiscard]] Misfit misfit() const { return fit_.misfit(); }

 private:
  ScoreFit fit_;
  std::vector<std::vector<double>> covariance_;
  Prices paid_, today_;
  double widening_;
};

PriceVerdict verdict_on_price(int today, const Estimate& bounds, int step) {
  if (today == 0) return PriceVerdict::unpriced;
  const double near = std::max(fair_within * today, step / 2.0);
  if (bounds.low >= today - near && bounds.high <= today + near) return PriceVerdict::fair;
  if (bounds.low > today && bounds.value > today + near) return PriceVerdict::bargain;
  if (bounds.high < today && bounds.value < today - near) return PriceVerdict::dear;
  return PriceVerdict::unsure;
}

std::vector<FairPrice> judge_prices(const PricingRequest& request, const Valuation& valuation, std::size_t anchor) {
  constexpr double dearest = 1e9;
  const Prices& today = request.today.prices;
  const double z = z_for_all_of(today.size() - 1);
  std::vector<FairPrice> prices;
  for (std::size_t profile = 0; profile < today.size(); ++profile) {
    FairPrice price{valuation.worth(profile, anchor), today[profile], PriceVerdict::anchor};
    if (profile != anchor)
      price.verdict = verdict_on_price(today[profile], valuation.worth(profile, anchor, z), request.step);
    if (profile != anchor && price.is_known())
      price.printed = request.step *
                      std::max(1, static_cast<int>(std::lround(std::min(price.worth.value, dearest) / request.step)));
    prices.push_back(price);
  }
  return prices;
}

// Moves the prices toward their worth, and says whether they were there already. A fit is not to be trusted far from
// where it was made, and a useless unit must not become so cheap that armies fill with it.
bool move_prices(Market& market, const Valuation& valuation, std::size_t anchor, int cheapest) {
  bool settled = true;
  for (std::size_t profile = 0; profile < market.prices.size(); ++profile) {
    const Estimate worth = valuation.worth(profile, anchor, z_for_all_of(market.prices.size()));
    if (!worth.has_value()) continue;
    const double paid = market.prices[profile];
    const auto allowed = [&](double price) { return std::clamp<double>(price, cheapest, market.budget); };
    const double near = std::max(fair_within * paid, 1.0);
    const double next = allowed(std::clamp(worth.value, paid / 2, paid * 2));
    const bool may_be_right = allowed(worth.low) <= paid && paid <= allowed(worth.high);
    settled = settled && (std::abs(next - paid) <= near || (may_be_right && std::abs(next - paid) <= 4 * near));
    market.prices[profile] = static_cast<int>(std::lround(next));
  }
  return settled;
}

}  // namespace

std::size_t PricingRequest::pairs_to_settle() const { return std::max(pairs / 8, 10 * today.prices.size()); }

Prices Pricing::printed() const {
  Prices all;
  for (const FairPrice& price : prices) all.push_back(price.printed);
  return all;
}

bool Pricing::has_prices() const { return std::ranges::count_if(prices, &FairPrice::is_known) > 1; }

Features shares_of_budget(const Market& market, const ArmyCounts& army) {
  Features shares;
  for (std::size_t profile = 0; profile < army.size(); ++profile)
    shares.push_back(static_cast<double>(army[profile]) * market.prices[profile] / market.budget);
  return shares;
}

ScoreFit fit_round(const PricingRound& round, Features (*features)(const Market&, const ArmyCounts&), double ridge) {
  std::vector<Features> rows;
  for (const ArmyPair& pair : round.pairs) {
    Features& row = rows.emplace_back(features(round.market, pair[0]));
    const Features other = features(round.market, pair[1]);
    for (std::size_t at = 0; at < row.size(); ++at) row[at] -= other[at];
    row.push_back(1);
  }
  return {std::move(rows), round.scores, ridge};
}

void find_fair_prices(const PricingRequest& request, Arena& arena, Pricing& found) {
  Market market = request.today;
  market.prices = opening_prices(market.prices);
  const int cheapest = std::max(1, std::ranges::min(market.prices) / 4);
  const auto priced = std::ranges::find_if(request.today.prices, [](int price) { return price > 0; });
  found.anchor = request.anchor.value_or(static_cast<std::size_t>(priced - request.today.prices.begin()));
  while (!found.finished) {
    const bool is_last = found.settled || found.rounds == most_pricing_rounds;
    found.last_round = play_pricing_round(market, is_last ? request.pairs : request.pairs_to_settle(), request.seed,
                                          found.rounds, arena);
    const Valuation valuation(found.last_round, request.today.prices);
    // The last round does not pick its own anchor, which would narrow its intervals unduly.
    const bool anchor_is_sound =
        valuation.worth(found.anchor, found.anchor, z_for_all_of(market.prices.size())).has_value();
    const std::size_t middling = valuation.middling().value_or(found.anchor);
    if (!request.anchor && (!is_last || !anchor_is_sound)) found.anchor = middling;
    found.prices = judge_prices(request, valuation, found.anchor);
    found.misfit = valuation.misfit();
    found.finished = is_last;
    ++found.rounds;
    if (!is_last) found.settled = move_prices(market, valuation, anchor_is_sound ? found.anchor : middling, cheapest);
  }
}

}  // namespace sandtable::analysis
