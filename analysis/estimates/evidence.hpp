// Sampled and exact results behind one face, so that estimates and reports are written once for both.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/estimates/estimate.hpp"
#include "sim/exact.hpp"
#include "sim/tally.hpp"

namespace sandtable::analysis {

// A view of what is known about a program: a tally or an exact result, which must outlive it.
class Evidence {
 public:
  Evidence(const sim::Tally& tally) : tally_(&tally) {}        // NOLINT(google-explicit-constructor)
  Evidence(const sim::ExactResult& exact) : exact_(&exact) {}  // NOLINT(google-explicit-constructor)
  // Sampled, but for a ratio of two rows that `some` holds.
  Evidence(const sim::Tally& tally, const sim::ExactResult& some) : tally_(&tally), exact_(&some) {}

  // Null for an exact result.
  [[nodiscard]] const sim::Tally* tally() const { return tally_; }
  [[nodiscard]] bool is_exact() const { return tally_ == nullptr; }
  [[nodiscard]] bool knows_exactly(rules::RowId top, rules::RowId bottom) const;
  // The rows that are not 0, in order: all of them, or those of one counter.
  [[nodiscard]] std::vector<rules::RowId> seen() const;
  [[nodiscard]] std::vector<rules::RowId> seen(std::int32_t counter) const;
  [[nodiscard]] Estimate ratio(rules::RowId top, rules::RowId bottom, Possible possible) const;
  // Over all games; of an exact result, for one game on average.
  [[nodiscard]] double total(rules::RowId row) const;

 private:
  const sim::Tally* tally_ = nullptr;
  const sim::ExactResult* exact_ = nullptr;
};

}  // namespace sandtable::analysis
