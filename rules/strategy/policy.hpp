// How one side makes one choice. A policy only weighs the options; the game throws for them.
#pragma once

#include <cstdint>
#include <span>

#include "rules/strategy/choice.hpp"

namespace sandtable::rules {

struct PolicyTable;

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
  // A shorter way to the option that would have all the weight. Where it gives follow_script, ask weigh.
  [[nodiscard]] virtual int sure_place(const Decision& /*decision*/) const { return follow_script; }
  // Whether it reads these parts of a Decision, which take time to fill in.
  [[nodiscard]] virtual bool reads_table() const { return false; }
  [[nodiscard]] virtual bool reads_script() const { return false; }
  // By place in ChoiceInfo's lists. What no policy reads is not worked out, and shows as 0.
  [[nodiscard]] virtual bool reads_seen(std::size_t /*index*/) const { return true; }
  [[nodiscard]] virtual bool reads_seen_of_option(std::size_t /*index*/) const { return true; }
  // If that is what it plays by.
  [[nodiscard]] virtual const PolicyTable* table() const { return nullptr; }
};

}  // namespace sandtable::rules
