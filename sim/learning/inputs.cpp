#include "sim/learning/inputs.hpp"

#include <algorithm>
#include <numeric>

namespace sandtable::sim {
namespace {

// Every value if they are few. Otherwise some that are spaced by how often values come, and some by how many there are,
// so that no scale or stray value matters.
std::vector<std::int32_t> knots_for(const std::vector<std::int32_t>& sorted) {
  constexpr std::size_t spans = 7;
  std::vector<std::int32_t> distinct = sorted;
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  if (distinct.size() <= 2 * spans) return distinct;
  std::vector<std::int32_t> knots;
  for (std::size_t step = 0; step <= spans; ++step) {
    knots.push_back(distinct[(distinct.size() - 1) * step / spans]);
    if (step < spans) knots.push_back(sorted[sorted.size() * (2 * step + 1) / (2 * spans)]);
  }
  std::ranges::sort(knots);
  knots.erase(std::unique(knots.begin(), knots.end()), knots.end());
  return knots;
}

std::vector<std::int32_t> sorted_values(const rules::Curve& curve, const rules::ChoiceInfo& choice,
                                        const Records& records) {
  constexpr std::size_t enough = 30'000;
  rules::Network reader;
  reader.seen_per_option = static_cast<int>(choice.seen_of_option.size());
  std::vector<std::int32_t> values;
  const std::size_t each = std::max<std::size_t>(2, enough / std::max<std::size_t>(1, records.size()));
  for (std::size_t record = 0; record < records.size(); ++record) {
    const rules::Decision decision = records.decision(record);
    const std::size_t options = curve.of == rules::Curve::Of::seen ? 1 : decision.options.size();
    const std::size_t stride = (options + each - 1) / each;
    for (std::size_t option = record % stride; option < options; option += stride) {
      values.push_back(reader.input(curve, decision, option));
    }
  }
  std::ranges::sort(values);
  return values;
}

// The score is the input's rank among its knots, or the like.
template <class Score>
rules::Network thumb_by(const rules::ChoiceInfo& choice, const rules::Curve& curve, const Score& score) {
  rules::Network network;
  network.greedy = true;
  network.seen_per_option = static_cast<int>(choice.seen_of_option.size());
  network.add_input(curve);
  for (int knot = 0; knot < curve.knots.size(); ++knot) {
    network.rows[network.own[0].first_row + knot].set(0, static_cast<float>(score(knot)));
  }
  return network;
}

// Every order of a few labels. Of more, each as the first, with the rest in either order.
void add_label_orders(const rules::ChoiceInfo& choice, const rules::Curve& curve, std::vector<rules::Network>& thumbs) {
  constexpr int most_for_every_order = 4;
  constexpr int most_firsts = 16;
  const int count = curve.knots.size();
  if (count <= most_for_every_order) {
    std::vector<int> ranks(count);
    std::iota(ranks.begin(), ranks.end(), 0);
    do {
      thumbs.push_back(thumb_by(choice, curve, [&](int knot) { return count - ranks[knot]; }));
    } while (std::next_permutation(ranks.begin(), ranks.end()));
    return;
  }
  for (int first = 0; first < std::min(count, most_firsts); ++first) {
    for (const int way : {-1, 1}) {
      thumbs.push_back(thumb_by(choice, curve, [&](int knot) { return knot == first ? count : way * knot; }));
    }
  }
}

}  // namespace

std::vector<NetworkInput> inputs_met(const rules::ChoiceInfo& choice, const Records& records) {
  using Of = rules::Curve::Of;
  using Among = rules::ChoiceInfo::Among;
  constexpr std::size_t most_figures_told_apart = 64;
  std::vector<NetworkInput> inputs;
  const auto consider = [&](Of of, int index, std::size_t labels) {
    rules::Curve curve{.of = of, .index = index};
    const std::vector<std::int32_t> values = sorted_values(curve, choice, records);
    if (values.empty() || values.front() == values.back()) return;
    curve.knots = labels > 0 ? rules::Knots::for_labels(labels) : rules::Knots(knots_for(values));
    std::vector<float> shares(curve.knots.size());
    const float each = 1 / static_cast<float>(values.size());
    for (const std::int32_t value : values) {
      const rules::Knots::Blend blend = curve.knots.blend(value);
      shares[blend.low] += each * (1 - blend.of_high);
      shares[blend.high] += each * blend.of_high;
    }
    inputs.push_back({std::move(curve), labels > 0, std::move(shares)});
  };
  if (choice.among != Among::figures || choice.options.size() <= most_figures_told_apart) {
    consider(Of::option, 0, choice.among == Among::numbers ? 0 : choice.options.size());
  }
  if (choice.among == Among::numbers) consider(Of::below_highest, 0, 0);
  if (choice.sees_all && choice.has_script) consider(Of::scripted, 0, 0);
  for (const Of of : {Of::seen_of_option, Of::seen}) {
    const std::vector<rules::Seen>& all = of == Of::seen ? choice.seen : choice.seen_of_option;
    for (int index = 0; index < std::ssize(all); ++index) {
      consider(of, index, all[index].kind == rules::Seen::Kind::label ? all[index].labels.size() : 0);
    }
  }
  return inputs;
}

std::vector<rules::Network> rules_of_thumb(const rules::ChoiceInfo& choice, const std::vector<NetworkInput>& inputs) {
  using Of = rules::Curve::Of;
  std::vector<rules::Network> thumbs;
  for (const NetworkInput& input : inputs) {
    const rules::Curve& curve = input.curve;
    if (curve.of == Of::seen || curve.of == Of::scripted) continue;
    const bool among_figures = curve.of == Of::option && choice.among == rules::ChoiceInfo::Among::figures;
    if (input.labels && !among_figures) {
      add_label_orders(choice, curve, thumbs);
    } else if (curve.of == Of::option && !among_figures) {
      for (int aim = 0; aim < curve.knots.size(); ++aim) {
        thumbs.push_back(thumb_by(choice, curve, [&](int knot) { return -std::abs(knot - aim); }));
      }
    } else {
      for (const int way : {-1, 1}) thumbs.push_back(thumb_by(choice, curve, [&](int knot) { return way * knot; }));
    }
  }
  return thumbs;
}

}  // namespace sandtable::sim
