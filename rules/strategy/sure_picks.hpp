// What a table plays, as a decision diagram: one look-up for every few questions. The compiler takes its sure picks in
// place, because a call, and a walk down a tree whose branches cannot be foreseen, cost more than a quick game.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rules/strategy/policy_table.hpp"

namespace sandtable::rules {

struct SurePicks {
  // Of the sets of answers that a table tells apart.
  static constexpr double most_cells = 8e6;

  struct Level {
    PolicyTable::Question question;
    std::int32_t least = 0, most = 0;  // any answer beyond them is like the nearest
    int stride = 1;                    // between the entries of two answers; 1 for the last level before a look-up

    [[nodiscard]] int offset_of(std::int32_t answer) const {
      return (std::clamp(answer, least, most) - least) * stride;
    }
  };

  // The option that is taken for certain, or else `unsure` less the number of the play.
  [[nodiscard]] int find(const Decision& decision) const {
    int at = start;
    for (const Level& level : levels) {
      at += level.offset_of(level.question.answer(decision));
      if (level.stride == 1) at = entries[at];
    }
    return at;
  }

  std::vector<Level> levels;
  std::vector<int> entries;
  int start = 0;
  int unsure = -1;  // less than any option
};

// Nothing if the table is too large, or does not wholly fit its choice.
std::optional<SurePicks> sure_picks(const PolicyTable& table);

}  // namespace sandtable::rules
