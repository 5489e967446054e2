#include "rules/strategy/quick_network.hpp"

#include <bit>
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

class QuickPolicy final : public NetworkPolicy {
 public:
  QuickPolicy(const Network& network, float scale, float weight_scale)
      : NetworkPolicy(network), point_(1 / scale / weight_scale), start_(short_row(network.rows[0], scale)) {
    for (const Curve& curve : network.shared) shared_.push_back(tabulate(curve, scale));
    for (const Curve& curve : network.own) {
      if (curve.of == Curve::Of::seen_of_option) own_.push_back(tabulate(curve, scale));
      if (curve.of == Curve::Of::option) by_option_ = tabulate(curve, scale);
      if (curve.of == Curve::Of::below_highest) below_highest_ = tabulate(curve, scale);
      if (curve.of == Curve::Of::scripted) scripted_ = tabulate(curve, scale);
    }
    const std::size_t first_weights = rows_.size();
    weights_ = tabulate(network.weights, weight_scale);
    for (ShortRow& row : std::span(rows_).subspan(first_weights)) row.low[0] = static_cast<std::int16_t>(weight_scale);
  }

  [[nodiscard]] int sure_place(const Decision& decision) const override {
    return network().greedy ? score(decision, [](int /*option*/, std::int32_t /*score*/) {}) : follow_script;
  }

  [[nodiscard]] bool weigh(const Decision& decision, std::span<std::uint32_t> weights) const override {
    const int best = score(decision, [&](int option, std::int32_t points) {
      weights[option] = std::bit_cast<std::uint32_t>(static_cast<float>(points) * point_);
    });
    network().turn_into_weights(weights.first(decision.options.size()), best);
    return true;
  }

 private:
  struct Input {
    std::int32_t index = 0, least = 0, greatest = 0;
    std::uint32_t row_of_zero = 0;  // where that would be, counting round if need be
    bool is_used = false;
  };

  Input tabulate(const Curve& curve, float scale) {
    Input input{curve.index, curve.knots.values().front(), curve.knots.values().back()};
    input.is_used = true;
    input.row_of_zero = static_cast<std::uint32_t>(rows_.size()) - static_cast<std::uint32_t>(input.least);
    for (std::int64_t value = input.least; value <= input.greatest; ++value) {
      Units row;
      network().add_row(curve, curve.knots.blend(static_cast<std::int32_t>(value)), row);
      rows_.push_back(short_row(row, scale));
    }
    return input;
  }

  [[nodiscard]] const ShortRow& row(const Input& input, std::int32_t value) const {
    return rows_[input.row_of_zero +
                 static_cast<std::uint32_t>(std::min(std::max(value, input.least), input.greatest))];
  }

  // Calls take(option, score) for each, and gives the first of those with the highest score.
  template <class Take>
  [[nodiscard, gnu::flatten]] int score(const Decision& decision, const Take& take) const {
    ShortRow common = start_;
    for (const Input& input : shared_) common += row(input, decision.seen[input.index]);
    const auto count = static_cast<int>(decision.options.size());
    const std::int32_t* seen = decision.seen_of_options.data();
    // The score and the place are one number, so that the best is kept without a branch.
    std::int64_t best = INT64_MIN;
    for (int option = 0; option < count; ++option, seen += network().seen_per_option) {
      ShortRow sums = common;
      for (const Input& input : own_) sums += row(input, seen[input.index]);
      sums += row(by_option_, decision.options[option]);
      if (below_highest_.is_used) sums += row(below_highest_, count - 1 - option);
      if (scripted_.is_used) sums += row(scripted_, decision.scripted == option ? 1 : 0);
      const std::int32_t points = score_of_sums(sums, row(weights_, decision.options[option]));
      take(option, points);
      best = std::max(best, points * (std::int64_t{1} << 32U) + (INT32_MAX - option));
    }
    return INT32_MAX - static_cast<int>(best & INT32_MAX);
  }

  float point_;  // of the score, for each 1 in a sum of products
  ShortRow start_;
  std::vector<ShortRow> rows_ = std::vector<ShortRow>(1);  // the first is of zeros, for an input that it lacks
  std::vector<Input> shared_, own_;
  Input by_option_, below_highest_, scripted_, weights_;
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
