// Scores the options of a choice. Each input adds a row of numbers to a few sums, the units. The first unit goes
// into the score as it is, and each of the others with a weight, but only where it is above 0. That gives thresholds
// and interactions for a few additions an input, as in the NNUE of chess programs.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "rules/strategy/policy.hpp"

namespace sandtable::rules {

// A number for each unit.
struct Units {
  using Four [[gnu::vector_size(16)]] = float;
  static constexpr int most = 16;

  std::array<Four, most / 4> fours{};

  [[nodiscard]] float at(int unit) const { return fours[unit / 4][unit % 4]; }
  void set(int unit, float value) { fours[unit / 4][unit % 4] = value; }
  void add(const Units& other, float times) {
#pragma GCC unroll 4
    for (std::size_t four = 0; four < fours.size(); ++four) fours[four] += other.fours[four] * times;
  }
};

// The values of an input that have rows of their own. Between two, their rows are blended; beyond the ends, the
// nearest serves.
class Knots {
 public:
  struct Blend {
    std::uint16_t low = 0, high = 0;
    float of_high = 0;
  };
  static constexpr std::size_t most = UINT16_MAX;

  Knots() : Knots({0}) {}
  explicit Knots(std::vector<std::int32_t> rising);
  static Knots for_labels(std::size_t count);

  [[nodiscard]] const std::vector<std::int32_t>& values() const { return values_; }
  [[nodiscard]] int size() const { return static_cast<int>(values_.size()); }
  [[nodiscard]] std::uint32_t above_least(std::int32_t value) const {
    return static_cast<std::uint32_t>(std::clamp(value, least_, greatest_)) - least_;
  }
  [[nodiscard]] Blend blend(std::int32_t value) const {
    const std::uint32_t above = above_least(value);
    return above < near_.size() ? near_[above] : search(value);
  }

 private:
  [[nodiscard]] Blend search(std::int32_t value) const;

  std::vector<std::int32_t> values_;
  std::int32_t least_, greatest_;
  std::vector<Blend> near_;  // for the first few hundred values
};

// One input, and where its rows are.
struct Curve {
  enum class Of : std::uint8_t {
    seen,
    seen_of_option,
    option,         // its index, or the number itself
    below_highest,  // how far a number is below the highest on offer
    scripted,       // 1 for the option that the script takes
  };

  Of of = Of::option;
  int index = 0;  // of the thing seen
  Knots knots;
  int first_row = 0;
};

struct Network {
  // Files hold each number as a whole count of these.
  static constexpr float grain = 1.0F / 256;

  std::vector<Units> rows = std::vector<Units>(2);  // the first is what the sums start at
  std::vector<Curve> shared;                        // the inputs that are the same for every option
  std::vector<Curve> own;
  Curve weights{.first_row = 1};  // of the units, by option
  int units = 1;                  // the others are 0 in every row
  int seen_per_option = 0;
  bool greedy = false;  // takes the highest score; otherwise each point of score doubles an option's chance

  // Gives the curve rows of zeros.
  Curve with_rows(Curve curve);
  void add_input(Curve curve) { (curve.of == Curve::Of::seen ? shared : own).push_back(with_rows(std::move(curve))); }
  void round_to_grain();
  [[nodiscard]] bool reads(Curve::Of of, int index = 0) const;

  [[nodiscard]] std::int32_t input(const Curve& curve, const Decision& decision, std::size_t option) const {
    if (curve.of == Curve::Of::seen_of_option) return decision.seen_of_options[option * seen_per_option + curve.index];
    if (curve.of == Curve::Of::option) return decision.options[option];
    if (curve.of == Curve::Of::seen) return decision.seen[curve.index];
    if (curve.of == Curve::Of::scripted) return decision.scripted == static_cast<int>(option) ? 1 : 0;
    return static_cast<std::int32_t>(decision.options.size() - 1 - option);
  }

  template <std::size_t Fours = Units::most / 4>
  void add_row(const Curve& curve, Knots::Blend blend, Units& sums) const {
    const Units& low = rows[curve.first_row + blend.low];
    const Units& high = rows[curve.first_row + blend.high];
#pragma GCC unroll 4
    for (std::size_t four = 0; four < Fours; ++four) {
      sums.fours[four] += low.fours[four] + (high.fours[four] - low.fours[four]) * blend.of_high;
    }
  }

  // As Policy::weigh.
  void weigh(const Decision& decision, std::span<std::uint32_t> option_weights) const;
  // Each option's score, and the chance that it is taken.
  void assess(const Decision& decision, std::span<float> scores, std::span<float> chances) const;
};

// A policy that reads what its network does.
class NetworkPolicy : public Policy {
 public:
  explicit NetworkPolicy(Network network) : network_(std::move(network)) {}

  [[nodiscard]] bool reads_script() const override { return network_.reads(Curve::Of::scripted); }
  [[nodiscard]] bool reads_seen(std::size_t index) const override {
    return network_.reads(Curve::Of::seen, static_cast<int>(index));
  }
  [[nodiscard]] bool reads_seen_of_option(std::size_t index) const override {
    return network_.reads(Curve::Of::seen_of_option, static_cast<int>(index));
  }

 protected:
  [[nodiscard]] const Network& network() const { return network_; }

 private:
  Network network_;
};

}  // namespace sandtable::rules
