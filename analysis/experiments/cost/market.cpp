#include "analysis/experiments/cost/market.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "sim/streams.hpp"

namespace sandtable::analysis {
namespace {

bool wants_any(const std::vector<double>& tastes) { return std::ranges::max(tastes) > 0; }

}  // namespace

int Market::cost(const ArmyCounts& army) const {
  return std::inner_product(army.begin(), army.end(), prices.begin(), 0);
}

Shopper::Shopper(Market market, std::uint64_t seed, std::string_view purpose)
    : market_(std::move(market)), key_(sim::game_key(seed, 0)), position_(sim::stream_key("shopper", purpose)) {}

double Shopper::fraction() { return static_cast<double>(sim::next_bits(position_, key_) >> 11U) * 0x1p-53; }

std::size_t Shopper::below(std::size_t count) {
  return static_cast<std::size_t>(sim::next_bits(position_, key_) % count);
}

std::size_t Shopper::pick(const Tastes& tastes) {
  double left = fraction() * std::accumulate(tastes.begin(), tastes.end(), 0.0);
  std::size_t picked = 0;
  for (std::size_t profile = 0; profile < tastes.size() && left >= 0; ++profile) {
    if (tastes[profile] > 0) picked = profile;
    left -= tastes[profile];
  }
  return picked;
}

// An army favours from one profile to six, so that there are lopsided armies as well as mixed ones at any budget.
Shopper::Tastes Shopper::draw_tastes() {
  constexpr std::size_t most_favoured = 6;
  std::vector<std::size_t> for_sale;
  for (std::size_t profile = 0; profile < market_.prices.size(); ++profile) {
    if (market_.prices[profile] > 0) for_sale.push_back(profile);
  }
  Tastes tastes(market_.prices.size());
  for (std::size_t wanted = 1 + below(std::min(for_sale.size(), most_favoured)); wanted > 0; --wanted) {
    std::swap(for_sale[below(for_sale.size())], for_sale.back());
    tastes[for_sale.back()] = (0.25 + fraction()) / market_.prices[for_sale.back()];
    for_sale.pop_back();
  }
  return tastes;
}

Shopper::Tastes Shopper::open_to(Tastes tastes, const ArmyCounts& army, double price) const {
  Tastes anything(tastes.size());
  for (std::size_t profile = 0; profile < tastes.size(); ++profile) {
    const int its_price = market_.prices[profile];
    if (its_price > 0 && its_price <= price && army[profile] < market_.most[profile]) {
      anything[profile] = 1.0 / its_price;
    } else {
      tastes[profile] = 0;
    }
  }
  return wants_any(tastes) ? tastes : anything;
}

ArmyCounts Shopper::filled(ArmyCounts army) {
  Tastes tastes = draw_tastes();
  for (int left = market_.budget - market_.cost(army);;) {
    tastes = open_to(std::move(tastes), army, left);
    if (!wants_any(tastes)) return army;
    const std::size_t profile = pick(tastes);
    ++army[profile];
    left -= market_.prices[profile];
  }
}

ArmyCounts Shopper::rough_army() {
  ArmyCounts army(market_.prices.size());
  Tastes tastes = draw_tastes();
  double left = market_.budget * (0.9 + 0.2 * fraction());
  for (bool is_empty = true; left > 0; is_empty = false) {
    tastes = open_to(std::move(tastes), army, std::numeric_limits<double>::max());
    if (!wants_any(tastes)) break;
    const std::size_t profile = pick(tastes);
    if (is_empty || fraction() * market_.prices[profile] < left) ++army[profile];
    left -= market_.prices[profile];
  }
  return army;
}

ArmyCounts Shopper::legal_army() { return filled(ArmyCounts(market_.prices.size())); }

ArmyCounts Shopper::thrifty_army() {
  ArmyCounts best = legal_army();
  for (int tried = 1; tried < 20 && market_.cost(best) < 0.95 * market_.budget; ++tried) {
    ArmyCounts army = legal_army();
    if (market_.cost(army) > market_.cost(best)) best = std::move(army);
  }
  return best;
}

ArmyCounts Shopper::army_built_on(std::size_t profile) {
  ArmyCounts army(market_.prices.size());
  if (market_.prices[profile] > 0)
    army[profile] = std::min(market_.most[profile], market_.budget / market_.prices[profile]);
  return filled(std::move(army));
}

ArmyCounts Shopper::army_like(ArmyCounts army) {
  const auto units = static_cast<std::size_t>(std::accumulate(army.begin(), army.end(), 0));
  for (std::size_t sold = std::min(units, 1 + below(2 + units / 4)); sold > 0; --sold)
    --army[pick(Tastes(army.begin(), army.end()))];
  return filled(std::move(army));
}

}  // namespace sandtable::analysis
