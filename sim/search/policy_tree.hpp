// Packs the play in all the cases of one choice into a tree of questions, losing nothing.
#pragma once

#include <optional>
#include <span>

#include "rules/strategy/policy_table.hpp"
#include "sim/search/cases.hpp"
#include "sim/search/game_graph.hpp"

namespace sandtable::sim {

struct TreeRoom {
  std::size_t leaves = 0;
  std::size_t leaves_for_speed = 0;  // of a tree that is longer than it need be, so that its play can be looked up
};

// `numbers` are the cases of one side's choice. None if the tree would not fit the room.
std::optional<rules::PolicyTable> grow_policy_tree(const Cases& cases, const Weights& weights,
                                                   std::span<const std::uint32_t> numbers, TreeRoom room,
                                                   const SearchLimits& limits);

}  // namespace sandtable::sim
