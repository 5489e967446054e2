// Buying armies at random. The picks depend only on a seed and a name, and so are the same on every machine.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "analysis/experiments/armies/army_list.hpp"

namespace sandtable::analysis {

struct Market {
  Prices prices;    // 0 for a profile that is not for sale
  ArmyCounts most;  // of each that one army may have
  int budget = 0;

  [[nodiscard]] int cost(const ArmyCounts& army) const;
};

class Shopper {
 public:
  Shopper(Market market, std::uint64_t seed, std::string_view purpose);

  // It costs about the budget: up to a tenth more or less, and then the last unit comes with the chance that the
  // remainder pays for. Those differences show how much of a game a point buys.
  ArmyCounts rough_army();
  // Within the budget, with no room for another unit.
  ArmyCounts legal_army();
  // A legal army that spends at least 95% of the budget, or the nearest to that of twenty.
  ArmyCounts thrifty_army();
  // A legal army with as many of that profile as it can have.
  ArmyCounts army_built_on(std::size_t profile);
  // A legal army with a few of that one's units exchanged.
  ArmyCounts army_like(ArmyCounts army);

 private:
  using Tastes = std::vector<double>;  // how likely each profile is to be picked next

  double fraction();
  std::size_t below(std::size_t count);
  std::size_t pick(const Tastes& tastes);
  Tastes draw_tastes();
  // The tastes for what the army may still have, up to that price. If those are none, it will take anything.
  [[nodiscard]] Tastes open_to(Tastes tastes, const ArmyCounts& army, double price) const;
  ArmyCounts filled(ArmyCounts army);

  Market market_;
  std::uint64_t key_, position_;
};

}  // namespace sandtable::analysis
