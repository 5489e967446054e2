// Packs the play in all the cases of one choice into a tree of questions, losing nothing.
#pragma once

#include <optional>
#include <span>

#include "rules/strategy/policy_table.hpp"
#include "sim/search/cases.hpp"
#include "sim/search/game_graph.hpp"

namespace sandtable::sim {

// `numbers` are the cases of one side's choice. None if the tree would have more than `most_leaves`.
std::optional<rules::PolicyTable> grow_policy_tree(const Cases& cases, const Weights& weights,
                                                   std::span<const std::uint32_t> numbers, std::size_t most_leaves,
                                                   const SearchLimits& limits);

}  // namespace sandtable::sim
