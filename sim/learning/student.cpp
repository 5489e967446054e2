#include "sim/learning/student.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/vectors.hpp"

namespace sandtable::sim {
namespace {

// Each knot's value, to a mean of 0 and a spread of about 1. A leap, as to a number that stands for "none", is cut
// short.
std::vector<float> standardised_knots(const NetworkInput& input) {
  const std::vector<std::int32_t>& knots = input.curve.knots.values();
  std::vector<double> gaps;
  for (std::size_t knot = 1; knot < knots.size(); ++knot)
    gaps.push_back(static_cast<double>(knots[knot]) - knots[knot - 1]);
  std::vector<double> sorted = gaps;
  std::ranges::sort(sorted);
  const double longest = 6 * sorted[(sorted.size() - 1) / 2];
  std::vector<double> places{0};
  for (const double gap : gaps) places.push_back(places.back() + std::min(gap, longest));
  double mean = 0;
  double square = 0;
  for (std::size_t knot = 0; knot < knots.size(); ++knot) {
    mean += input.shares[knot] * places[knot];
    square += input.shares[knot] * places[knot] * places[knot];
  }
  const double spread = std::max(std::sqrt(std::max(0.0, square - mean * mean)), places.back() / 6);
  std::vector<float> standard(places.size());
  std::ranges::transform(places, standard.begin(),
                         [&](double place) { return static_cast<float>((place - mean) / spread); });
  return standard;
}

void add_to_rows(const rules::Curve& curve, rules::Knots::Blend blend, const rules::Units& amount,
                 Student::Gradient& gradient) {
  gradient[curve.first_row + blend.low].add(amount, 1 - blend.of_high);
  gradient[curve.first_row + blend.high].add(amount, blend.of_high);
}

}  // namespace

Student::Student(const rules::ChoiceInfo& choice, const std::vector<NetworkInput>& inputs, int units,
                 std::uint64_t seed)
    : luck_(seed) {
  rules::Network& network = *network_;
  network.units = units;
  network.seen_per_option = static_cast<int>(choice.seen_of_option.size());
  const float spread = std::sqrt(3.0F / static_cast<float>(inputs.size() + 1));
  constexpr float weight_spread = 0.2F;
  terms_.push_back({0, add_parameter(false, 1), 1});
  for (const NetworkInput& input : inputs) {
    const bool shared = input.curve.of == rules::Curve::Of::seen;
    network.add_input(input.curve);
    add_terms(input, (shared ? network.shared : network.own).back().first_row, !shared, spread);
    // What counts for a figure lies in what is seen of him, and is the same for all.
    if (input.curve.of == rules::Curve::Of::option && choice.among != rules::ChoiceInfo::Among::figures) {
      network.weights = network.with_rows(input.curve);
      add_terms(input, network.weights.first_row, false, weight_spread);
    }
  }
  const int common_weights = add_parameter(false, weight_spread);
  for (int knot = 0; knot < network.weights.knots.size(); ++knot) {
    terms_.push_back({network.weights.first_row + knot, common_weights, 1});
  }
  rebuild_rows();
}

int Student::add_parameter(bool scores, float spread) {
  Parameter& parameter = parameters_.emplace_back();
  parameter.scores = scores;
  for (int unit = 1; unit < network_->units; ++unit) {
    parameter.value.set(unit, spread * (2 * fraction_of(next_bits(luck_, 0)) - 1));
  }
  return static_cast<int>(parameters_.size()) - 1;
}

// A label has a parameter of its own. A number has a slope, and a step between each two knots.
void Student::add_terms(const NetworkInput& input, int first_row, bool scores, float spread) {
  const int knots = input.curve.knots.size();
  if (input.labels) {
    for (int knot = 0; knot < knots; ++knot) terms_.push_back({first_row + knot, add_parameter(scores, spread), 1});
    return;
  }
  const std::vector<float> standard = standardised_knots(input);
  const int slope = add_parameter(scores, spread);
  for (int knot = 0; knot < knots; ++knot) terms_.push_back({first_row + knot, slope, standard[knot]});
  if (knots == 2) return;
  const float height = 2.5F / std::sqrt(static_cast<float>(knots));
  float below = 0;
  for (int edge = 1; edge < knots; ++edge) {
    below += input.shares[edge - 1];
    const int rise = add_parameter(scores, 0);
    for (int knot = 0; knot < knots; ++knot) {
      terms_.push_back({first_row + knot, rise, height * (knot < edge ? below - 1 : below)});
    }
  }
}

void Student::rebuild_rows() {
  std::ranges::fill(network_->rows, rules::Units{});
  for (const Term& term : terms_) network_->rows[term.row].add(parameters_[term.parameter].value, term.times);
}

std::shared_ptr<const rules::Network> Student::snapshot(bool greedy) const {
  auto copy = std::make_shared<rules::Network>(*network_);
  copy->greedy = greedy;
  copy->round_to_grain();
  return copy;
}

Work Student::add_gradient(const rules::Decision& decision, std::span<const float> pulls, Gradient& gradient) const {
  const rules::Network& network = *network_;
  rules::Units common = network.rows[0];
  for (const rules::Curve& curve : network.shared)
    network.add_row(curve, curve.knots.blend(decision.seen[curve.index]), common);
  rules::Units on_common;
  for (std::size_t option = 0; option < pulls.size(); ++option) {
    rules::Units sums = common;
    for (const rules::Curve& curve : network.own) {
      network.add_row(curve, curve.knots.blend(network.input(curve, decision, option)), sums);
    }
    const rules::Knots::Blend by_option = network.weights.knots.blend(decision.options[option]);
    rules::Units on_sums;
    rules::Units on_weights;
    network.add_row(network.weights, by_option, on_sums);
#pragma GCC unroll 4
    for (std::size_t four = 0; four < sums.fours.size(); ++four) {
      const FourFloats pull = sums.fours[four] > 0 ? four_of(pulls[option]) : FourFloats{};
      on_sums.fours[four] *= pull;
      on_weights.fours[four] = sums.fours[four] * pull;
    }
    on_sums.set(0, pulls[option]);
    add_to_rows(network.weights, by_option, on_weights, gradient);
    for (const rules::Curve& curve : network.own) {
      add_to_rows(curve, curve.knots.blend(network.input(curve, decision, option)), on_sums, gradient);
    }
    on_common.add(on_sums, 1);
  }
  gradient[0].add(on_common, 1);
  for (const rules::Curve& curve : network.shared)
    add_to_rows(curve, curve.knots.blend(decision.seen[curve.index]), on_common, gradient);
  return 2.5 * work_to_score(network, decision);
}

Work Student::step(const Gradient& gradient, float rate) {
  constexpr float gradient_pace = 0.5F;
  constexpr float square_pace = 0.01F;
  constexpr float decay = 0.02F;
  constexpr float least_gradient = 1e-6F;
  std::vector<rules::Units> by_parameter(parameters_.size());
  for (const Term& term : terms_) by_parameter[term.parameter].add(gradient[term.row], term.times);
  gradient_weight_ += (1 - gradient_weight_) * gradient_pace;
  square_weight_ += (1 - square_weight_) * square_pace;
  for (std::size_t index = 0; index < parameters_.size(); ++index) {
    Parameter& parameter = parameters_[index];
    if (!parameter.scores) by_parameter[index].set(0, 0);
    for (std::size_t four = 0; four < parameter.value.fours.size(); ++four) {
      const FourFloats slope = by_parameter[index].fours[four];
      FourFloats& mean = parameter.mean_gradient.fours[four];
      FourFloats& square = parameter.mean_square.fours[four];
      FourFloats& value = parameter.value.fours[four];
      mean += (slope - mean) * gradient_pace;
      // Left to dwindle, these would become subnormal numbers, which are slow.
      mean = magnitudes(mean) > 1e-20F ? mean : FourFloats{};
      square += (slope * slope + least_gradient * least_gradient - square) * square_pace;
      value += (mean / gradient_weight_ / square_roots(square / square_weight_) - value * decay) * rate;
    }
  }
  rebuild_rows();
  return 6 * static_cast<Work>(terms_.size()) + 30 * static_cast<Work>(parameters_.size());
}

void Student::remember() {
  ++times_remembered_;
  for (Parameter& parameter : parameters_) parameter.remembered.add(parameter.value, 1);
}

void Student::damp(float pull) {
  const float pace = anchored_ ? 0.05F : 1;
  for (Parameter& parameter : parameters_) {
    for (std::size_t four = 0; four < parameter.value.fours.size(); ++four) {
      FourFloats& value = parameter.value.fours[four];
      FourFloats& anchor = parameter.anchor.fours[four];
      anchor += (value - anchor) * pace;
      value += (anchor - value) * pull;
    }
  }
  anchored_ = true;
}

void Student::settle() {
  if (times_remembered_ == 0) return;
  for (Parameter& parameter : parameters_) {
    parameter.value = {};
    parameter.value.add(std::exchange(parameter.remembered, {}), 1 / static_cast<float>(times_remembered_));
  }
  times_remembered_ = 0;
  rebuild_rows();
}

double Student::imitate(const Records& records, float doubt, int steps, Arena& arena) {
  constexpr int batch = 64;
  constexpr float first_rate = 0.05F;
  std::vector<std::size_t> known;
  for (std::size_t record = 0; record < records.size(); ++record) {
    if (records.taken(record) != Records::unknown) known.push_back(record);
  }
  if (known.empty()) return 1;
  std::vector<float> scores;
  std::vector<float> pulls;
  double agreement = 0;
  for (int done = 0; done < steps; ++done) {
    Gradient gradient(network_->rows.size());
    Work work = 0;
    for (int drawn = 0; drawn < batch; ++drawn) {
      const std::size_t record = known[next_bits(luck_, 0) % known.size()];
      const rules::Decision decision = records.decision(record);
      scores.resize(decision.options.size());
      pulls.resize(scores.size());
      network_->assess(decision, scores, pulls);
      const bool agrees = std::ranges::max_element(scores) - scores.begin() == records.taken(record);
      agreement += ((agrees ? 1 : 0) - agreement) / 1000;
      for (std::size_t option = 0; option < pulls.size(); ++option) {
        const float wanted = (1 - doubt) * records.chances(record)[option] + doubt / static_cast<float>(pulls.size());
        pulls[option] = (wanted - pulls[option]) / batch;
      }
      work += work_to_score(*network_, decision) + add_gradient(decision, pulls, gradient);
    }
    arena.spend(work + step(gradient, first_rate * static_cast<float>(steps - done) / static_cast<float>(steps)));
  }
  // The gradients of play are on another scale.
  for (Parameter& parameter : parameters_) parameter.mean_gradient = parameter.mean_square = {};
  gradient_weight_ = square_weight_ = 0;
  return agreement;
}

}  // namespace sandtable::sim
