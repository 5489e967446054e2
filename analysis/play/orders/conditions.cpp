#include "analysis/play/orders/conditions.hpp"

#include <algorithm>
#include <array>

#include "analysis/play/orders/picks.hpp"

namespace sandtable::analysis::orders {
namespace {

constexpr std::int64_t most_bins = 250;
constexpr std::size_t most_singles = 24;
constexpr std::size_t most_paired = 6;

// What a harder condition must make up for, as a share of its gain.
constexpr double plainness_of_two = 0.85;
constexpr double plainness_of_a_sum = 0.7;
constexpr double worth_of_roundness = 0.004;

}  // namespace

ConditionFinder::ConditionFinder(const rules::ChoiceInfo& choice, const std::vector<Case>& cases,
                                 const std::vector<std::vector<Stake>>& marks) {
  std::vector<std::pair<double, Scale>> singles;
  for (const Term term : terms_of(choice.seen)) {
    Scale scale = scale_of({.first = term}, cases);
    if (scale.size < 2) continue;
    double telling = 0;
    for (const std::vector<Stake>& mark : marks) telling += best_cut(scale, mark, 1).gain;
    singles.emplace_back(telling, std::move(scale));
  }
  std::ranges::stable_sort(singles, std::greater(), &std::pair<double, Scale>::first);
  singles.resize(std::min(singles.size(), most_singles));
  std::vector<Term> paired;
  for (auto& [telling, scale] : singles) {
    if (scale.size > 2 && paired.size() < most_paired) paired.push_back(scale.what.first);
    scales_.push_back(std::move(scale));
  }
  for (std::size_t a = 0; a < paired.size(); ++a) {
    for (std::size_t b = a + 1; b < paired.size(); ++b) {
      for (const int sign : {-1, 1}) scales_.push_back(scale_of({paired[a], 1, paired[b], sign}, cases));
    }
  }
}

ConditionFinder::Scale ConditionFinder::scale_of(const Figured& what, const std::vector<Case>& cases) {
  std::vector<std::int64_t> values;
  values.reserve(cases.size());
  for (const Case& one : cases) values.push_back(what.value(one.seen));
  auto [low, high] = std::ranges::minmax(values);
  if (high - low >= most_bins) {  // a few far values share the end bins, and so cannot make them all coarse
    std::vector<std::int64_t> sorted = values;
    std::ranges::sort(sorted);
    low = std::max(low, sorted[sorted.size() / 50] - 1);
    high = std::min(high, sorted[sorted.size() - 1 - sorted.size() / 50] + 1);
  }
  Scale scale{.what = what};
  for (int step = 0; high - low >= most_bins * scale.width; ++step) {
    scale.width = step % 3 == 1 ? scale.width * 5 / 2 : scale.width * 2;  // 1, 2, 5, 10
  }
  scale.low = low - (low % scale.width + scale.width) % scale.width;
  scale.size = static_cast<std::size_t>((high - scale.low) / scale.width + 1);
  for (const std::int64_t value : values) {
    scale.bins.push_back(static_cast<std::uint8_t>((std::clamp(value, low, high) - scale.low) / scale.width));
  }
  return scale;
}

ConditionFinder::Cut ConditionFinder::best_cut(const Scale& scale, const std::vector<Stake>& stakes,
                                               double loss_weight) {
  std::array<double, most_bins + 2> gains{};
  double total = 0;
  for (const Stake& stake : stakes) {
    const double gain = stake.gain < 0 ? stake.gain * loss_weight : stake.gain;
    gains[scale.bins[stake.place]] += gain;
    total += gain;
  }
  Cut best;
  double below = 0;
  for (std::size_t bin = 1; bin < scale.size; ++bin) {
    below += gains[bin - 1];
    const std::int64_t threshold = scale.low + static_cast<std::int64_t>(bin) * scale.width;
    const int round = std::max(roundness(threshold), roundness(threshold - 1));
    const double plainness = (scale.what.sign == 0 ? 1 : plainness_of_a_sum) - worth_of_roundness * (3 - round);
    const bool at_least = total - below > below;
    const Cut cut{&scale, bin, at_least, at_least ? total - below : below, plainness};
    if (cut.merit() > best.merit()) best = cut;
  }
  return best;
}

ConditionFinder::Cut ConditionFinder::best_cut(const std::vector<Stake>& stakes, double loss_weight) const {
  Cut best;
  for (const Stake& stake : stakes) best.gain += stake.gain < 0 ? stake.gain * loss_weight : stake.gain;
  for (const Scale& scale : scales_) {
    const Cut cut = best_cut(scale, stakes, loss_weight);
    if (cut.scale != nullptr && cut.merit() > best.merit()) best = cut;
  }
  return best;
}

std::vector<Stake> ConditionFinder::within(const Cut& cut, const std::vector<Stake>& stakes) {
  std::vector<Stake> inside;
  for (const Stake& stake : stakes) {
    if (cut.scale == nullptr || (cut.scale->bins[stake.place] >= cut.bin) == cut.at_least) inside.push_back(stake);
  }
  return inside;
}

Conditions ConditionFinder::written(const std::vector<Cut>& cuts, double merit) {
  Conditions found{.merit = merit};
  for (const Cut& cut : cuts) {
    if (cut.scale == nullptr) continue;
    const std::int64_t threshold = cut.scale->low + static_cast<std::int64_t>(cut.bin) * cut.scale->width;
    found.all.push_back({.what = cut.scale->what, .threshold = threshold, .at_least = cut.at_least});
  }
  return found;
}

Conditions ConditionFinder::best(const std::vector<Stake>& stakes) const {
  if (std::ranges::none_of(stakes, [](const Stake& stake) { return stake.gain > 0; })) return {};
  const Cut alone = best_cut(stakes);
  Conditions best = written({alone}, alone.merit());
  // A first condition that makes light of losses leaves room for a second to shed them.
  for (const Cut& start : {alone, best_cut(stakes, 0.2)}) {
    if (start.scale == nullptr) continue;
    const Cut second = best_cut(within(start, stakes));
    const Cut first = best_cut(within(second, stakes));
    const double merit = first.merit() * second.plainness * plainness_of_two;
    if (merit > best.merit) best = written({first, second}, merit);
  }
  return best;
}

}  // namespace sandtable::analysis::orders
