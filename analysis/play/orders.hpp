// A strategy put as a few plain orders for each choice, which a player can follow at the table.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "analysis/play/problem.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis {

constexpr std::size_t most_orders = 8;

struct ChoiceOrders {
  std::string side, choice;
  std::vector<std::string> lines;  // the first that fits is followed, as in "wait if gap > 14", "otherwise fire"
  std::string script;              // the same as one formula, for the choice's "script"
  double agreement = 0;            // the share of the strategy's decisions that the orders would have made too
  std::uint64_t decisions = 0;     // how many were watched
};

struct PlainOrders {                  // NOLINT(bugprone-exception-escape): a null json allocates nothing
  std::vector<ChoiceOrders> choices;  // by side, then in the book's order; one that never came up is left out
  nlohmann::ordered_json strategies;  // the scripts, as under "strategies" in an overlay
};

// Orders for each free side, from how the problem's book has it play. Where several sets of orders fit, they are
// played against the other sides' strategies, and the shortest that does about as well as any is kept.
// The result depends on neither the threads nor the clock. After Ctrl-C it gives orders that were fitted in haste.
PlainOrders plain_orders(const Problem& problem, sim::Runner& runner);

}  // namespace sandtable::analysis
