// The options that a table takes for certain, as a decision diagram: one look-up for each question. The compiler puts
// it in place, because a call, and a walk down a tree whose branches cannot be foreseen, cost more than a quick game.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rules/strategy/policy_table.hpp"

namespace sandtable::rules {

// From `start`, each level in turn goes on to entries[at + answer - least]. The last gives the option, or `unsure`.
struct SurePicks {
  struct Level {
    PolicyTable::Question question;
    std::int32_t least = 0, most = 0;  // any answer beyond them is like the nearest
  };

  std::vector<Level> levels;
  std::vector<int> entries;
  int start = 0;
  int unsure = -1;  // less than any option; the table mixes its play there, or has none
};

// Nothing if the table is too large, asks what is seen of an option, or does not wholly fit its choice.
std::optional<SurePicks> sure_picks(const PolicyTable& table);

}  // namespace sandtable::rules
