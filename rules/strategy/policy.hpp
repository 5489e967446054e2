// How one side makes one choice. A policy only weighs the options; the game throws for them.
#pragma once

#include <cstdint>
#include <span>

#include "rules/strategy/choice.hpp"

namespace sandtable::rules {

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
  // Whether it reads these parts of a Decision, which take time to fill in.
  [[nodiscard]] virtual bool reads_table() const { return false; }
  [[nodiscard]] virtual bool reads_script() const { return false; }
  // By place in ChoiceInfo's lists. What no policy reads is not worked out, and shows as 0.
  [[nodiscard]] virtual bool reads_seen(std::size_t /*index*/) const { return true; }
  [[nodiscard]] virtual bool reads_seen_of_option(std::size_t /*index*/) const { return true; }
};

}  // namespace sandtable::rules
