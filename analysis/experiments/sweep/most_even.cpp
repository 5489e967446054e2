#include "analysis/experiments/sweep/most_even.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "analysis/estimates/quantity.hpp"
#include "rules/text/lists.hpp"

namespace sandtable::analysis {
namespace {

constexpr double near_even = 0.1 + 1e-9;  // 55 wins to 45

// Most wins first. A side that plays alone is set against the games that it does not win.
std::vector<Estimate> ranked_shares(const std::vector<SideWins>& wins) {
  std::vector<Estimate> shares;
  shares.reserve(wins.size() + 1);
  for (const SideWins& side : wins) shares.push_back(side.share);
  if (wins.size() == 1) shares.push_back({1 - shares[0].value, 1 - shares[0].high, 1 - shares[0].low});
  std::ranges::stable_sort(shares, std::greater{}, &Estimate::value);
  return shares;
}

// Among the first few.
Estimate gap_between(const std::vector<Estimate>& shares, std::size_t sides, double won) {
  const Estimate& best = shares.front();
  const Estimate& worst = shares[sides - 1];
  return {(best.value - worst.value) / won, std::max(best.low - worst.high, 0.0) / won, (best.high - worst.low) / won};
}

std::string wins_text(const std::vector<SideWins>& wins, const std::set<std::string>& winners) {
  std::vector<std::string> parts;
  double unwon = 1;
  for (const auto& [side, share] : wins) {
    unwon -= share.value;
    if (wins.size() > 2 && !winners.contains(side)) continue;
    parts.push_back(fmt::format("{}{} to {}", show(amount_of(share, true)), parts.empty() ? " of games go" : "", side));
  }
  const bool often_unwon = wins.size() > 1 && unwon >= 0.05;
  return rules::listed_with_and(parts) + (often_unwon ? "; the rest have no winner" : "");
}

}  // namespace

void MostEven::add(const PointResult& result) {
  const std::vector<Estimate> shares = ranked_shares(result.wins);
  double won = 0;
  for (const Estimate& share : shares) won += share.value;
  for (const auto& [side, share] : result.wins) {
    if (share.value > 0) winners_.insert(side);
  }
  for (std::size_t sides = 2; won > 0 && sides <= shares.size(); ++sides) {
    const Estimate gap = gap_between(shares, sides, won);
    Best& best = best_[sides];
    if (!best.gap.has_value() || gap.value < best.gap.value - 1e-12) {
      best = {gap, result.values, result.wins, std::fmin(best.others_least, best.gap.low)};
    } else {
      best.others_least = std::min(best.others_least, gap.low);
    }
  }
}

std::optional<std::string> MostEven::finding() const {
  if (winners_.empty() || best_.empty()) return std::nullopt;
  const Best& best = best_.at(std::clamp<std::size_t>(winners_.size(), 2, best_.rbegin()->first));
  const std::string where = describe_point(*job_, best.values) + ", where " + wins_text(best.wins, winners_);
  const bool has_rival = !job_->exact && best.others_least < best.gap.high;
  const std::string doubt = has_rival ? " The dice leave it unsure whether another point is more even." : "";
  if (best.gap.high <= near_even) return fmt::format("Most even at {}.{}", where, doubt);
  if (std::min(best.gap.low, best.others_least) > near_even) {
    return fmt::format("No point is near even. The most even {} {}.", has_rival ? "seems to be" : "is", where);
  }
  return fmt::format("It is unsure whether any point is near even. The most even seems to be {}.", where);
}

}  // namespace sandtable::analysis
