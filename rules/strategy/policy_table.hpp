// The play that an exact method found for one choice, as a tree of questions, and its form in a strategy file:
//
//   "options": ["roll", "hold"],
//   "asks":    [{"sees": "pot"}, {"sees": "card", "labels": ["jack", "queen"]}, {"open": "hold"},
//               {"sees": "gap", "of": "Archer"}, {"word": "red.score"}, {"word_after": 0}],
//   "tree":    ["0<20 0 1<1 1 0:2,1:1"]
//
// The lines of the tree are read as one. `0<20` asks whether the answer to ask 0 is below 20, and is followed by the
// tree for yes and then the tree for no. `1` takes option 1, and `0:2,1:1` takes options 0 and 1 at two to one.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <limits>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "rules/strategy/choice.hpp"
#include "rules/text/json.hpp"

namespace sandtable::rules {

struct PolicyTable {
  struct Question {
    enum class Kind : std::uint8_t { seen, open, of_option, word, unknown };
    // Less than any other answer, for a thing asked of an option that is closed.
    static constexpr std::int32_t none = std::numeric_limits<std::int32_t>::min();

    Kind kind = Kind::seen;
    int index = 0;  // of the thing seen, or the word of the table
    std::int32_t option = 0;

    [[nodiscard]] std::int32_t answer(const Decision& decision) const {
      if (kind == Kind::seen) return decision.seen[index];
      if (kind == Kind::word) return index < std::ssize(decision.table) ? decision.table[index] : none;
      const std::size_t place = std::ranges::find(decision.options, option) - decision.options.begin();
      const std::size_t options = decision.options.size();
      if (kind == Kind::open) return place < options ? 1 : 0;
      return place < options ? decision.seen_of_options[place * (decision.seen_of_options.size() / options) + index]
                             : none;
    }
  };
  struct Weighed {
    std::int32_t option = 0;  // as in Decision::options
    std::uint32_t weight = 0;

    friend auto operator<=>(const Weighed&, const Weighed&) = default;
  };
  using Play = std::vector<Weighed>;
  static constexpr int leaf = -1;
  struct Node {
    int question = leaf;
    std::int32_t number = 0;  // that the answer is to be below; for a leaf, its play
  };

  std::vector<Question> questions;
  std::vector<Play> plays;
  std::vector<Node> tree;  // each question, then the tree for yes, then the tree for no
  // By question, if its answers are labels that have changed places since the table was made: the old place of each,
  // or -1. Otherwise empty.
  std::vector<std::vector<std::int32_t>> old_labels;
};

nlohmann::ordered_json policy_table_json(const PolicyTable& table, const ChoiceInfo& choice);

// Names that the choice lacks give a warning: such a question is `unknown`, and such an option is left out of the
// plays. Throws BadInput.
PolicyTable parse_policy_table(const Json& json, const ChoiceInfo& choice, Diagnostics& warnings);

}  // namespace sandtable::rules
