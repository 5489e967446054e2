#include "rules/strategy/network.hpp"

#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

namespace sandtable::rules {
namespace {

// Two to a power of 0 or less, within a part in 5,000. The library's differs between machines.
float two_to_the(float power) {
  if (!(power > -30)) return 0;
  const int whole = static_cast<int>(power + 32) - 32;
  const float part = power - static_cast<float>(whole);
  const auto scale = std::bit_cast<float>(static_cast<std::uint32_t>(whole + 127) << 23U);
  return scale * (1 + part * (0.69542F + part * (0.22631F + part * 0.07827F)));
}

template <std::size_t Fours, class Take>
[[gnu::flatten]] void score_with_fours(const Network& network, const Decision& decision, const Take& take) {
  const auto add = [&](const Curve& curve, std::int32_t value, Units& sums) {
    network.add_row<Fours>(curve, curve.knots.blend(value), sums);
  };
  Units common = network.rows[0];
  for (const Curve& curve : network.shared) add(curve, decision.seen[curve.index], common);
  for (std::size_t option = 0; option < decision.options.size(); ++option) {
    Units sums = common;
    for (const Curve& curve : network.own) add(curve, network.input(curve, decision, option), sums);
    float score = sums.at(0);
    if (network.units > 1) {
      Units weights;
      add(network.weights, decision.options[option], weights);
      Units::Four total{};
#pragma GCC unroll 4
      for (std::size_t four = 0; four < Fours; ++four) {
        total += (sums.fours[four] > 0 ? sums.fours[four] : Units::Four{}) * weights.fours[four];
      }
      score += (total[0] + total[1]) + (total[2] + total[3]);
    }
    take(option, score);
  }
}

// Calls take(option, score) for each, and gives the first of those with the highest score.
template <class Take>
std::size_t score_options(const Network& network, const Decision& decision, const Take& take) {
  std::size_t best = 0;
  float highest = -INFINITY;
  const auto note = [&](std::size_t option, float score) {
    take(option, score);
    best = score > highest ? option : best;
    highest = std::max(highest, score);
  };
  if (network.units <= 4) {
    score_with_fours<1>(network, decision, note);
  } else {
    score_with_fours<Units::most / 4>(network, decision, note);
  }
  return best;
}

}  // namespace

Knots::Knots(std::vector<std::int32_t> rising)
    : values_(std::move(rising)), least_(values_.front()), greatest_(values_.back()) {
  constexpr std::int64_t most_near = 512;
  const std::int64_t last = std::min<std::int64_t>(greatest_, least_ + most_near);
  for (std::int64_t value = least_; value <= last; ++value) near_.push_back(search(static_cast<std::int32_t>(value)));
}

Knots Knots::for_labels(std::size_t count) {
  std::vector<std::int32_t> indexes(std::clamp<std::size_t>(count, 1, most));
  std::iota(indexes.begin(), indexes.end(), 0);
  return Knots(std::move(indexes));
}

Knots::Blend Knots::search(std::int32_t value) const {
  value = std::clamp(value, least_, greatest_);
  const auto high = static_cast<std::uint16_t>(std::ranges::lower_bound(values_, value) - values_.begin());
  if (values_[high] == value) return {high, high, 0};
  const auto low = static_cast<std::uint16_t>(high - 1);
  const double from = values_[low];
  return {low, high, static_cast<float>((value - from) / (values_[high] - from))};
}

Curve Network::with_rows(Curve curve) {
  curve.first_row = static_cast<int>(rows.size());
  rows.resize(rows.size() + curve.knots.size());
  return curve;
}

void Network::round_to_grain() {
  for (Units& row : rows) {
    for (int unit = 0; unit < units; ++unit) row.set(unit, std::round(row.at(unit) / grain) * grain);
  }
}

bool Network::reads(Curve::Of of, int index) const {
  return std::ranges::any_of(of == Curve::Of::seen ? shared : own,
                             [&](const Curve& curve) { return curve.of == of && curve.index == index; });
}

void Network::weigh(const Decision& decision, std::span<std::uint32_t> option_weights) const {
  // The weights hold the scores until the highest is known.
  const std::size_t best = score_options(*this, decision, [&](std::size_t option, float score) {
    option_weights[option] = std::bit_cast<std::uint32_t>(score);
  });
  const auto highest = std::bit_cast<float>(option_weights[best]);
  for (std::uint32_t& weight : option_weights.first(decision.options.size())) {
    const float share = greedy ? 0 : two_to_the(std::bit_cast<float>(weight) - highest);
    weight = static_cast<std::uint32_t>(share * Policy::most_weight);
  }
  option_weights[best] = greedy ? 1 : Policy::most_weight;
}

void Network::assess(const Decision& decision, std::span<float> scores, std::span<float> chances) const {
  const std::size_t best =
      score_options(*this, decision, [&](std::size_t option, float score) { scores[option] = score; });
  float total = 0;
  for (std::size_t option = 0; option < chances.size(); ++option) {
    chances[option] = option == best ? 1 : 0;
    if (!greedy && option != best) chances[option] = two_to_the(scores[option] - scores[best]);
    total += chances[option];
  }
  const float share = 1 / total;
  for (float& chance : chances) chance *= share;
}

}  // namespace sandtable::rules
