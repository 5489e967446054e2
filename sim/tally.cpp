#include "sim/tally.hpp"

namespace sandtable::sim {
namespace {

// Totals that cancel are dropped, so that equal games give equal tallies however they were grouped.
void add_products(std::map<RowPair, Wide>& totals, const std::map<RowPair, Wide>& more) {
  for (const auto& [pair, product] : more) {
    if ((totals[pair] += product) == 0) totals.erase(pair);
  }
}

}  // namespace

void Tally::merge(const Tally& other) {
  games += other.games;
  for (const auto& [row, more] : other.rows) {
    Sums& total = rows[row];
    total.sum += more.sum;
    total.squares += more.squares;
    total.below_zero += more.below_zero;
  }
  add_products(products, other.products);
}

Sums Tally::sums(RowId row) const {
  const auto found = rows.find(row);
  return found == rows.end() ? Sums{} : found->second;
}

Wide Tally::product(RowId top, RowId bottom) const {
  const auto found = products.find({top, bottom});
  return found == products.end() ? 0 : found->second;
}

void PairedTally::merge(const PairedTally& other) {
  base.merge(other.base);
  variant.merge(other.variant);
  add_products(products, other.products);
}

}  // namespace sandtable::sim
