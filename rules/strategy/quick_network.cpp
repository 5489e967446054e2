#include "rules/strategy/quick_network.hpp"

#include <array>
#include <cmath>

namespace sandtable::rules {
namespace {

using EightShorts [[gnu::vector_size(16)]] = std::int16_t;
using FourSums [[gnu::vector_size(16)]] = std::int32_t;

struct alignas(32) ShortRow {
  EightShorts low{}, high{};

  void operator+=(const ShortRow& other) {
    low += other.low;
    high += other.high;
  }
};

FourSums products_in_pairs(EightShorts a, EightShorts b) {
#ifdef __SSE2__
  return __builtin_ia32_pmaddwd128(a, b);
#else
  FourSums sums{};
  for (int lane = 0; lane < 8; ++lane) sums[lane / 2] += a[lane] * b[lane];
  return sums;
#endif
}

std::int32_t score_of_sums(const ShortRow& sums, const ShortRow& weights) {
  constexpr EightShorts floor{INT16_MIN};  // the first unit counts below 0 too
  constexpr EightShorts zeros{};
  FourSums total = products_in_pairs(sums.low > floor ? sums.low : floor, weights.low) +
                   products_in_pairs(sums.high > zeros ? sums.high : zeros, weights.high);
  total += __builtin_shufflevector(total, total, 2, 3, 0, 1);
  return total[0] + total[1];
}

constexpr std::uint32_t steps_in_point = 1024;

// The weight of an option that is so many steps below the best. Each point halves it.
std::uint32_t halved_weight(std::uint32_t steps) {
  static constexpr auto within_point = [] {
    constexpr double one_step = 0.9993233275026508;  // the 1024th root of a half
    std::array<std::uint32_t, steps_in_point> weights{};
    double weight = Policy::most_weight;
    for (std::uint32_t& rounded : weights) {
      rounded = static_cast<std::uint32_t>(weight);
      weight *= one_step;
    }
    return weights;
  }();
  return within_point[steps % steps_in_point] >> std::min(steps / steps_in_point, 31U);
}

// The greatest power of two by which this much still fits, with room for each row to be rounded up.
float scale_for(float reach, int room, std::size_t rows) {
  float scale = 1U << 14U;
  while (scale >= 1 && !(reach * scale + static_cast<float>(rows) <= static_cast<float>(room))) scale /= 2;
  return scale;
}

// Of each unit, in any of the curve's rows.
Units greatest_sizes(const Network& network, const Curve& curve) {
  Units greatest;
  for (int knot = 0; knot < curve.knots.size(); ++knot) {
    for (int unit = 0; unit < Units::most; ++unit)
      greatest.set(unit, std::max(greatest.at(unit), std::abs(network.rows[curve.first_row + knot].at(unit))));
  }
  return greatest;
}

ShortRow short_row(const Units& row, float scale) {
  ShortRow rounded;
  for (int unit = 0; unit < Units::most / 2; ++unit) {
    rounded.low[unit] = static_cast<std::int16_t>(std::lround(row.at(unit) * scale));
    rounded.high[unit] = static_cast<std::int16_t>(std::lround(row.at(unit + Units::most / 2) * scale));
  }
  return rounded;
}

// A row for each value of one input.
class InputRows {
 public:
  InputRows() = default;
  InputRows(const Network& network, const Curve& curve, float scale) : index(curve.index) {
    // Rows go on well past the knots, so that the branch for a value beyond them is seldom taken.
    const std::vector<std::int32_t>& knots = curve.knots.values();
    const std::int64_t margin = 16 + (knots.back() - knots.front()) / 2;
    least_ = knots.front() - margin;
    for (std::int64_t value = least_; value <= knots.back() + margin; ++value) {
      Units row;
      const auto nearest = static_cast<std::int32_t>(std::clamp<std::int64_t>(value, knots.front(), knots.back()));
      network.add_row(curve, curve.knots.blend(nearest), row);
      rows.push_back(short_row(row, scale));
    }
    count_ = rows.size();
  }

  [[nodiscard]] bool is_used() const { return count_ > 0; }
  [[nodiscard]] const ShortRow& operator[](std::int64_t value) const {
    const auto above = static_cast<std::uint64_t>(value - least_);
    if (above >= count_) [[unlikely]]
      return value < least_ ? rows.front() : rows.back();
    return rows[above];
  }

  std::vector<ShortRow> rows;
  std::ptrdiff_t index = 0;  // of the thing seen

 private:
  std::int64_t least_ = 0;
  std::uint64_t count_ = 0;
};

class QuickPolicy final : public NetworkPolicy {
 public:
  QuickPolicy(const Network& network, float scale, float weight_scale)
      : NetworkPolicy(network),
        step_bits_(std::ilogb(scale * weight_scale / steps_in_point)),
        start_(short_row(network.rows[0], scale)),
        weights_(network, network.weights, weight_scale) {
    for (ShortRow& row : weights_.rows) row.low[0] = static_cast<std::int16_t>(weight_scale);
    for (const Curve& curve : network.shared) shared_.emplace_back(network, curve, scale);
    for (const Curve& curve : network.own) {
      if (curve.of == Curve::Of::seen_of_option) own_.emplace_back(network, curve, scale);
      if (curve.of == Curve::Of::option) by_option_ = {network, curve, scale};
      if (curve.of == Curve::Of::below_highest) below_highest_ = {network, curve, scale};
      if (curve.of == Curve::Of::scripted) scripted_ = {network, curve, scale};
    }
  }

  [[nodiscard]] bool weigh(const Decision& decision, std::span<std::uint32_t> weights) const override {
    // The weights hold the scores until the highest is known.
    const int best = score(decision, [&](int option, std::int32_t points) { weights[option] = points; });
    const std::uint32_t highest = weights[best];
    for (std::uint32_t& weight : weights.first(decision.options.size()))
      weight = network().greedy ? 0 : halved_weight((highest - weight) >> step_bits_);
    if (network().greedy) weights[best] = 1;
    return true;
  }

  [[nodiscard, gnu::flatten]] int pick(const Decision& decision, std::span<std::uint32_t> room,
                                       std::uint64_t bits) const override {
    if (network().greedy) return score(decision, [](int /*option*/, std::int32_t /*score*/) {});
    return weigh(decision, room) ? pick_by_weight(room, bits) : follow_script;
  }

 private:
  // Calls take(option, score) for each, and gives the first of those with the highest score.
  template <class Take>
  [[nodiscard, gnu::flatten]] int score(const Decision& decision, const Take& take) const {
    ShortRow common = start_;
    for (const InputRows& input : shared_) common += input[decision.seen[input.index]];
    const auto count = static_cast<int>(decision.options.size());
    const std::int32_t* seen = decision.seen_of_options.data();
    // The score and the place are one number, so that the best is kept without a branch.
    std::int64_t best = INT64_MIN;
    for (int option = 0; option < count; ++option, seen += network().seen_per_option) {
      ShortRow sums = common;
      for (const InputRows& input : own_) sums += input[seen[input.index]];
      if (by_option_.is_used()) sums += by_option_[decision.options[option]];
      if (below_highest_.is_used()) sums += below_highest_[count - 1 - option];
      if (scripted_.is_used()) sums += scripted_[decision.scripted == option ? 1 : 0];
      const std::int32_t points = score_of_sums(sums, weights_[decision.options[option]]);
      take(option, points);
      best = std::max(best, points * (std::int64_t{1} << 32U) + (INT32_MAX - option));
    }
    return INT32_MAX - static_cast<int>(best & INT32_MAX);
  }

  unsigned step_bits_;  // of a sum of products, below a step of the score
  ShortRow start_;
  std::vector<InputRows> shared_, own_;
  InputRows weights_, by_option_, below_highest_, scripted_;
};

}  // namespace

std::shared_ptr<const Policy> quick_policy(const Network& network) {
  if (!network.weights.knots.is_narrow()) return nullptr;
  Units reach = greatest_sizes(network, Curve{});
  for (const std::vector<Curve>* curves : {&network.shared, &network.own}) {
    for (const Curve& curve : *curves) {
      if (!curve.knots.is_narrow()) return nullptr;
      reach.add(greatest_sizes(network, curve), 1);
    }
  }
  const Units weights = greatest_sizes(network, network.weights);
  float greatest_sum = 0;
  float greatest_weight = 1;
  float all_weights = 1;
  for (int unit = 0; unit < Units::most; ++unit) {
    greatest_sum = std::max(greatest_sum, reach.at(unit));
    greatest_weight = std::max(greatest_weight, weights.at(unit));
    all_weights += weights.at(unit);
  }
  const float scale = scale_for(greatest_sum, INT16_MAX, 1 + network.shared.size() + network.own.size());
  const float weight_scale =
      std::min(scale_for(greatest_weight, INT16_MAX, 1), scale_for(all_weights, UINT16_MAX, Units::most));
  if (std::min(scale, weight_scale) * Network::grain < 1) return nullptr;
  return std::make_shared<const QuickPolicy>(network, scale, weight_scale);
}

}  // namespace sandtable::rules
