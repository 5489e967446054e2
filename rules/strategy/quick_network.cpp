#include "rules/strategy/quick_network.hpp"

#include <array>
#include <cmath>
#include <numeric>

namespace sandtable::rules {
namespace {

using FourSums [[gnu::vector_size(16)]] = std::int32_t;

FourSums products_in_pairs(ShortRow::Eight a, ShortRow::Eight b) {
#ifdef __SSE2__
  return __builtin_ia32_pmaddwd128(a, b);
#else
  FourSums sums{};
  for (int lane = 0; lane < 8; ++lane) sums[lane / 2] += a[lane] * b[lane];
  return sums;
#endif
}

std::int32_t score_of_sums(const ShortRow& sums, const ShortRow& weights) {
  constexpr ShortRow floor = QuickNetwork::floor;
  FourSums total = products_in_pairs(sums.low > floor.low ? sums.low : floor.low, weights.low) +
                   products_in_pairs(sums.high > floor.high ? sums.high : floor.high, weights.high);
  total += __builtin_shufflevector(total, total, 2, 3, 0, 1);
  return total[0] + total[1];
}

constexpr std::uint32_t steps_in_point = QuickNetwork::steps_in_point;

// The weight of an option that is so many steps below the best. Each point halves it.
std::uint32_t halved_weight(std::uint32_t steps) {
  return QuickNetwork::within_point[steps % steps_in_point] >> std::min(steps / steps_in_point, 31U);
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

std::int64_t width_of(const Curve& curve) {
  return std::int64_t{curve.knots.values().back()} - curve.knots.values().front();
}

InputRows rows_of_input(const Network& network, const Curve& curve, float scale) {
  const std::vector<std::int32_t>& knots = curve.knots.values();
  const std::int64_t margin = 16 + std::min<std::int64_t>(width_of(curve) / 2, 256);
  const auto in_range = [](std::int64_t value) {
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, INT32_MIN, INT32_MAX));
  };
  InputRows input{.least = in_range(knots.front() - margin), .index = curve.index};
  for (std::int64_t value = input.least; value <= in_range(knots.back() + margin); ++value) {
    Units row;
    const auto nearest = static_cast<std::int32_t>(std::clamp<std::int64_t>(value, knots.front(), knots.back()));
    network.add_row(curve, curve.knots.blend(nearest), row);
    input.rows.push_back(short_row(row, scale));
  }
  return input;
}

}  // namespace

constinit const std::array<std::uint32_t, steps_in_point> QuickNetwork::within_point = [] {
  constexpr double one_step = 0.9993233275026508;  // the 1024th root of a half
  std::array<std::uint32_t, steps_in_point> by_step{};
  double weight = Policy::most_weight;
  for (std::uint32_t& rounded : by_step) {
    rounded = static_cast<std::uint32_t>(weight);
    weight *= one_step;
  }
  return by_step;
}();

QuickNetwork::QuickNetwork(const Network& network, float scale, float weight_scale)
    : NetworkPolicy(network),
      start(short_row(network.rows[0], scale)),
      weights(rows_of_input(network, network.weights, weight_scale)),
      step_bits(std::ilogb(scale * weight_scale / steps_in_point)) {
  for (ShortRow& row : weights.rows) row.low[0] = static_cast<std::int16_t>(weight_scale);
  for (const Curve& curve : network.shared) shared.push_back(rows_of_input(network, curve, scale));
  for (const Curve& curve : network.own) {
    const InputRows input = rows_of_input(network, curve, scale);
    if (curve.of == Curve::Of::seen_of_option) own.push_back(input);
    if (curve.of == Curve::Of::option) by_option = input;
    if (curve.of == Curve::Of::below_highest) below_highest = input;
    if (curve.of == Curve::Of::scripted) scripted = input;
  }
}

// Calls take(option, score) for each, and gives the first of those with the highest score.
template <class Take>
[[gnu::flatten]] int QuickNetwork::score(const Decision& decision, const Take& take) const {
  ShortRow common = start;
  for (const InputRows& input : shared) common += input[decision.seen[input.index]];
  const auto count = static_cast<int>(decision.options.size());
  const std::int32_t* seen = decision.seen_of_options.data();
  // The score and the place are one number, so that the best is kept without a branch.
  std::int64_t best = INT64_MIN;
  for (int option = 0; option < count; ++option, seen += network().seen_per_option) {
    ShortRow sums = common;
    for (const InputRows& input : own) sums += input[seen[input.index]];
    if (!by_option.rows.empty()) sums += by_option[decision.options[option]];
    if (!below_highest.rows.empty()) sums += below_highest[count - 1 - option];
    if (!scripted.rows.empty()) sums += scripted[decision.scripted == option ? 1 : 0];
    const std::int32_t points = score_of_sums(sums, weights[decision.options[option]]);
    take(option, points);
    best = std::max(best, points * (std::int64_t{1} << 32U) + (INT32_MAX - option));
  }
  return INT32_MAX - static_cast<int>(best & INT32_MAX);
}

void QuickNetwork::turn_scores_into_weights(std::span<std::uint32_t> scores) const {
  std::int32_t highest = INT32_MIN;
  for (const std::uint32_t points : scores) highest = std::max(highest, static_cast<std::int32_t>(points));
  for (std::uint32_t& points : scores) points = halved_weight((highest - points) >> step_bits);
}

std::int64_t QuickNetwork::least_lead(std::uint64_t bits) const {
  const auto takes_first = [&](std::int64_t lead) {
    std::array weights_of_two{most_weight, most_weight};
    weights_of_two[lead < 0 ? 0 : 1] = halved_weight(static_cast<std::uint32_t>(std::abs(lead) >> step_bits));
    return pick_by_weight(weights_of_two, bits) == 0;
  };
  std::int64_t too_small = -(std::int64_t{1} << 32U);
  std::int64_t enough = -too_small;
  while (enough - too_small > 1) {
    const std::int64_t lead = std::midpoint(too_small, enough);
    (takes_first(lead) ? enough : too_small) = lead;
  }
  return enough;
}

bool QuickNetwork::weigh(const Decision& decision, std::span<std::uint32_t> option_weights) const {
  const int best =
      score(decision, [&](int option, std::int32_t points) { option_weights[option] = is_greedy() ? 0 : points; });
  if (is_greedy()) {
    option_weights[best] = 1;
  } else {
    turn_scores_into_weights(option_weights.first(decision.options.size()));
  }
  return true;
}

[[gnu::flatten]] int QuickNetwork::pick(const Decision& decision, std::span<std::uint32_t> room,
                                        std::uint64_t bits) const {
  if (is_greedy()) return score(decision, [](int /*option*/, std::int32_t /*score*/) {});
  return weigh(decision, room) ? pick_by_weight(room, bits) : follow_script;
}

std::shared_ptr<const Policy> quick_policy(const Network& network) {
  constexpr std::int64_t most_rows = 65'536;  // two megabytes, and a few milliseconds to fill
  std::int64_t rows = width_of(network.weights);
  Units reach = greatest_sizes(network, Curve{});
  for (const std::vector<Curve>* curves : {&network.shared, &network.own}) {
    for (const Curve& curve : *curves) {
      rows += width_of(curve);
      reach.add(greatest_sizes(network, curve), 1);
    }
  }
  if (rows > most_rows) return nullptr;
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
  return std::make_shared<const QuickNetwork>(network, scale, weight_scale);
}

}  // namespace sandtable::rules
