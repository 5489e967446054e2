#include "analysis/experiments/sweep/groupings.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace sandtable::analysis {
namespace {

constexpr std::size_t most_ranges = 8;
constexpr std::size_t most_labels_grouped = 32;

// Pearson's chi-squared, against what chance would give: three standard deviations above its mean. The points are
// parted by `first` and `second` together.
bool go_together(const Grouping& ours, const Grouping& first, const Grouping& second) {
  const std::size_t parts = first.labels.size() * second.labels.size();
  std::vector<double> in_both(ours.labels.size() * parts);
  std::vector<double> in_group(ours.labels.size());
  std::vector<double> in_part(parts);
  for (std::size_t point = 0; point < ours.group_of.size(); ++point) {
    const std::size_t part = first.group_of[point] * second.labels.size() + second.group_of[point];
    ++in_both[ours.group_of[point] * parts + part];
    ++in_group[ours.group_of[point]];
    ++in_part[part];
  }
  double chi_squared = 0;
  for (std::size_t cell = 0; cell < in_both.size(); ++cell) {
    const double expected = in_group[cell / parts] * in_part[cell % parts] / static_cast<double>(ours.group_of.size());
    if (expected > 0) chi_squared += std::pow(in_both[cell] - expected, 2) / expected;
  }
  const auto parts_met = std::ranges::count_if(in_part, [](double points) { return points > 0; });
  const double freedom = static_cast<double>(ours.labels.size() - 1) * static_cast<double>(parts_met - 1);
  return freedom > 0 && chi_squared > freedom + 3 * std::sqrt(2 * freedom);
}

// Each thing in halves, and in quarters.
struct Others {
  std::vector<Grouping> halves, quarters;

  [[nodiscard]] bool confound(const Grouping& ours, std::size_t own) const {
    constexpr std::size_t most_paired = 48;
    const Grouping whole{.labels = {""}, .group_of = std::vector<std::size_t>(ours.group_of.size())};
    const auto counts = [&](std::size_t i) { return i != own && halves[i].labels.size() <= most_labels_grouped; };
    for (std::size_t first = 0; first < halves.size(); ++first) {
      if (!counts(first)) continue;
      if (go_together(ours, halves[first], whole) || go_together(ours, quarters[first], whole)) return true;
      for (std::size_t second = 0; first < most_paired && second < first; ++second) {
        if (counts(second) && go_together(ours, halves[first], halves[second])) return true;
      }
    }
    return false;
  }
};

bool has_enough_points(const Grouping& grouping, std::size_t least) {
  std::vector<std::size_t> sizes(grouping.labels.size());
  for (const std::size_t group : grouping.group_of) ++sizes[group];
  return sizes.size() > 1 && sizes.size() <= most_labels_grouped && std::ranges::min(sizes) >= least;
}

Grouping grouped_by_label(const std::vector<std::string>& texts) {
  Grouping grouping;
  std::map<std::string, std::size_t> groups;
  for (const std::string& text : texts) {
    const auto [entry, is_new] = groups.try_emplace(text, groups.size());
    if (is_new) grouping.labels.push_back(text);
    grouping.group_of.push_back(entry->second);
  }
  return grouping;
}

}  // namespace

Grouping grouped(const SampledValues& thing, std::size_t most) {
  if (thing.numbers.empty()) return grouped_by_label(thing.texts);
  std::map<double, std::string> texts;
  for (std::size_t point = 0; point < thing.numbers.size(); ++point) texts[thing.numbers[point]] = thing.texts[point];
  const std::vector<std::pair<double, std::string>> levels(texts.begin(), texts.end());
  const std::size_t groups = std::min(most, levels.size());
  Grouping grouping;
  std::vector<double> tops;
  for (std::size_t group = 0; group < groups; ++group) {
    const auto& [least, first] = levels[group * levels.size() / groups];
    const auto& [greatest, last] = levels[(group + 1) * levels.size() / groups - 1];
    grouping.labels.push_back(first);
    if (greatest > least) grouping.labels.back().append(" to ").append(last);
    grouping.positions.push_back((least + greatest) / 2);
    tops.push_back(greatest);
  }
  for (const double number : thing.numbers) {
    grouping.group_of.push_back(static_cast<std::size_t>(std::ranges::lower_bound(tops, number) - tops.begin()));
  }
  return grouping;
}

std::vector<Grouping> separable_groupings(const std::vector<SampledValues>& things, std::size_t wanted) {
  Others others;
  for (const SampledValues& thing : things) {
    others.halves.push_back(grouped(thing, 2));
    others.quarters.push_back(grouped(thing, 4));
  }
  std::vector<Grouping> found(std::min(wanted, things.size()));
  for (std::size_t thing = 0; thing < found.size(); ++thing) {
    // From coarse to fine: what goes with another thing in halves still does in finer groups, but shows it less.
    for (std::size_t most = 2; most <= most_ranges; most *= 2) {
      Grouping grouping = grouped(things[thing], most);
      if (!has_enough_points(grouping, most == 2 ? 4 : 8) || others.confound(grouping, thing)) break;
      found[thing] = std::move(grouping);
    }
  }
  return found;
}

}  // namespace sandtable::analysis
