// A network as it is played once it is learned: with a row of 16-bit numbers for every value of every input, so that
// nothing is blended and a row is two additions.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "rules/strategy/network.hpp"

namespace sandtable::rules {

struct alignas(32) ShortRow {
  using Eight [[gnu::vector_size(16)]] = std::int16_t;

  Eight low{}, high{};

  void operator+=(const ShortRow& other) {
    low += other.low;
    high += other.high;
  }
};

// A row for each value of one input. They go on well past its knots, so that a value is seldom beyond them.
struct InputRows {
  std::vector<ShortRow> rows;  // none, for an input that the network lacks
  std::int32_t least = 0;
  int index = 0;  // of the thing seen

  [[nodiscard]] const ShortRow& operator[](std::int64_t value) const {
    const auto above = static_cast<std::uint64_t>(value - least);
    if (above < rows.size()) [[likely]]
      return rows[above];
    return value < least ? rows.front() : rows.back();
  }
};

// sim/native/x86/network_writer.cpp scores and weighs the options in the same way.
class QuickNetwork final : public NetworkPolicy {
 public:
  // What each sum is raised to. The first unit counts below 0 too.
  static constexpr ShortRow floor{{INT16_MIN}, {}};
  // An option's weight, by the steps that its score is below the highest.
  static constexpr std::uint32_t steps_in_point = 1024;
  static const std::array<std::uint32_t, steps_in_point> within_point;

  QuickNetwork(const Network& network, float scale, float weight_scale);

  [[nodiscard]] bool weigh(const Decision& decision, std::span<std::uint32_t> option_weights) const override;
  [[nodiscard]] int pick(const Decision& decision, std::span<std::uint32_t> room, std::uint64_t bits) const override;
  [[nodiscard]] const QuickNetwork* quick_network() const override { return this; }

  [[nodiscard]] bool is_greedy() const { return network().greedy; }
  // Of two weighted options, the least by which the first's score must pass the other's for these bits to pick it.
  [[nodiscard]] std::int64_t least_lead(std::uint64_t bits) const;

  ShortRow start;
  std::vector<InputRows> shared, own;
  InputRows by_option, below_highest, scripted, weights;
  unsigned step_bits;  // of a score, below the least step that changes a weight

 private:
  template <class Take>
  [[nodiscard]] int score(const Decision& decision, const Take& take) const;
  void turn_scores_into_weights(std::span<std::uint32_t> scores) const;
};

// Its numbers are rounded no more coarsely than a file's. Null if they are too large for that, or its inputs have
// tens of thousands of values.
std::shared_ptr<const Policy> quick_policy(const Network& network);

}  // namespace sandtable::rules
