// Leaving the turn's number out of the state, and what the turn limit then does to the values found.
#pragma once

#include <optional>
#include <set>

#include "rules/compile/code.hpp"
#include "sim/search/values.hpp"

namespace sandtable::sim {

class TurnLimit {
 public:
  struct Bounds {
    double low = 0, high = 0;
  };

  TurnLimit(const GameGraph& graph, int limit)
      : limit_(limit), order_(strong_components(graph, Following::edges_within_a_turn)) {}

  // The value at the start. It works back from the limit a turn at a time, until all values are `near_enough` to
  // `unlimited`, since they can never again be farther. With a chooser, only `high` is brought so near.
  [[nodiscard]] Bounds value(const Valuation& valuation, const NodeValues& unlimited, double near_enough,
                             const SearchLimits& limits) const;

 private:
  int limit_;
  NodeOrder order_;
};

// The turn limit, if the rules never read the turn's number, and none of these counters is split by it.
std::optional<int> limit_of_unread_turn(const rules::Code& code, const std::set<std::int32_t>& counters);

// Makes the code count turns in a new word, which it returns. To the players it is then always turn 0.
int hide_turn_number(rules::Code& code);

}  // namespace sandtable::sim
