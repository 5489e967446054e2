// How one side makes one choice. A policy only weighs the options; the game throws for them.
#pragma once

#include <cstdint>
#include <span>

#include "rules/strategy/choice.hpp"

namespace sandtable::rules {

class QuickNetwork;
struct SurePicks;

// An index, with chances in proportion to the weights, which are not all 0. It has no branch that the bits decide.
constexpr int pick_by_weight(std::span<const std::uint32_t> weights, std::uint64_t bits) {
  std::uint64_t total = 0;
  for (const std::uint32_t weight : weights) total += weight;
  __extension__ const auto mark = static_cast<std::uint64_t>((static_cast<unsigned __int128>(bits) * total) >> 64U);
  int index = 0;
  std::uint64_t so_far = 0;
  for (const std::uint32_t weight : weights) {
    so_far += weight;
    index += so_far <= mark ? 1 : 0;
  }
  return index;
}

// Constant once made, so any number of threads may ask it.
class Policy {
 public:
  static constexpr std::uint32_t most_weight = 1U << 20U;

  Policy() = default;
  Policy(const Policy&) = delete;
  Policy& operator=(const Policy&) = delete;
  virtual ~Policy() = default;

  // Gives each option a weight, and not all 0. False if it does not know the case, which the script then settles.
  [[nodiscard]] virtual bool weigh(const Decision& decision, std::span<std::uint32_t> weights) const = 0;
  // The place of the option that these random bits pick by those weights, or follow_script. `room` is for the weights.
  [[nodiscard]] virtual int pick(const Decision& decision, std::span<std::uint32_t> room, std::uint64_t bits) const {
    return weigh(decision, room) ? pick_by_weight(room, bits) : follow_script;
  }
  // Whether it reads these parts of a Decision, which take time to fill in.
  [[nodiscard]] virtual bool reads_table() const { return false; }
  [[nodiscard]] virtual bool reads_script() const { return false; }
  // By place in ChoiceInfo's lists. What no policy reads is not worked out, and shows as 0.
  [[nodiscard]] virtual bool reads_seen(std::size_t /*index*/) const { return true; }
  [[nodiscard]] virtual bool reads_seen_of_option(std::size_t /*index*/) const { return true; }
  // If that is what it plays by, so that it can be compiled.
  [[nodiscard]] virtual const QuickNetwork* quick_network() const { return nullptr; }
  [[nodiscard]] virtual const SurePicks* sure_picks() const { return nullptr; }
};

}  // namespace sandtable::rules
