// The distinct things that players are shown at their choices: in game theory, the information sets.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rules/strategy/choice.hpp"
#include "sim/exact/frontier.hpp"

namespace sandtable::sim {

class Cases {
 public:
  struct Info {
    int choice = 0, side = 0;
    std::uint32_t first_option = 0, options = 0;  // its places in a Weights
    int preferred = 0;                            // the option to take where several are equally good
  };

  // Its number, which is size() if it is new. Only `scripted` is no part of a case.
  std::uint32_t add(const rules::Decision& decision);
  void prefer(std::uint32_t number, int option) { infos_[number].preferred = option; }
  // It points into `words`.
  rules::Decision decision(std::uint32_t number, std::vector<std::int32_t>& words) const;

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(infos_.size()); }
  [[nodiscard]] const Info& operator[](std::uint32_t number) const { return infos_[number]; }
  [[nodiscard]] std::uint32_t options() const { return options_; }  // of all cases together
  [[nodiscard]] std::size_t memory() const { return keys_.memory() + infos_.capacity() * sizeof(Info); }

 private:
  Frontier keys_;
  std::vector<Info> infos_;
  std::uint32_t options_ = 0;
  std::string key_;
};

// A way to play, as it is stored: a weight for each option of each case.
using Weights = std::vector<std::uint32_t>;

}  // namespace sandtable::sim
