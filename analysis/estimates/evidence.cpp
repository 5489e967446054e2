#include "analysis/estimates/evidence.hpp"

#include <cmath>
#include <limits>

namespace sandtable::analysis {
namespace {

constexpr std::int32_t lowest_key = std::numeric_limits<std::int32_t>::min();
constexpr std::int32_t highest_key = std::numeric_limits<std::int32_t>::max();

template <typename Rows>
std::vector<rules::RowId> rows_between(const Rows& rows, rules::RowId first, rules::RowId last) {
  std::vector<rules::RowId> found;
  for (auto row = rows.lower_bound(first); row != rows.end() && row->first <= last; ++row) found.push_back(row->first);
  return found;
}

// Sums of chances lose whatever is far smaller than themselves, and the rarest games are not followed at all.
Estimate exact_ratio(double ratio, Possible possible, const sim::ExactResult& solution) {
  constexpr double rounding = 5e-14;
  const bool is_all = possible.fraction && std::abs(ratio - 1) < rounding;
  Estimate estimate = certain(is_all ? 1 : ratio);
  const bool may_be_more = possible.fraction && ratio == 0 && solution.left_out > 0;
  const bool may_be_less = is_all && (solution.left_out > 0 || solution.rarest < 10 * rounding);
  if (may_be_more || may_be_less) estimate.support = Support::nearly;
  return estimate;
}

}  // namespace

std::vector<rules::RowId> Evidence::seen() const {
  constexpr rules::RowId first{lowest_key, lowest_key};
  constexpr rules::RowId last{highest_key, highest_key};
  return is_exact() ? rows_between(exact_->rows, first, last) : rows_between(tally_->rows, first, last);
}

std::vector<rules::RowId> Evidence::seen(std::int32_t counter) const {
  const rules::RowId first{counter, lowest_key};
  const rules::RowId last{counter, highest_key};
  return is_exact() ? rows_between(exact_->rows, first, last) : rows_between(tally_->rows, first, last);
}

bool Evidence::knows_exactly(rules::RowId top, rules::RowId bottom) const {
  return is_exact() || (exact_ != nullptr && exact_->rows.contains(top) && exact_->rows.contains(bottom));
}

Estimate Evidence::ratio(rules::RowId top, rules::RowId bottom, Possible possible) const {
  if (knows_exactly(top, bottom)) {
    const Evidence exact(*exact_);
    const double divisor = exact.total(bottom);
    return divisor == 0 ? Estimate{} : exact_ratio(exact.total(top) / divisor, possible, *exact_);
  }
  return estimate_ratio({tally_->games, tally_->sums(top), tally_->sums(bottom), tally_->product(top, bottom)},
                        possible);
}

double Evidence::total(rules::RowId row) const {
  if (!is_exact()) return static_cast<double>(tally_->sums(row).sum);
  const auto found = exact_->rows.find(row);
  return found == exact_->rows.end() ? 0 : found->second;
}

}  // namespace sandtable::analysis
