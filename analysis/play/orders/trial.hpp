// Orders tried in play, since agreeing with a strategy often is not the same as agreeing where it matters.
#pragma once

#include <cstddef>
#include <vector>

#include "analysis/play/orders/order.hpp"
#include "analysis/play/problem.hpp"
#include "sim/player.hpp"

namespace sandtable::analysis::orders {

// A side's payoff in each game, when it follows the orders at one choice. The program has that side open, alone.
std::vector<double> payoffs_under(const OrderList& list, std::size_t choice, const rules::Program& program,
                                  const Payoff& payoff, sim::Games games, sim::Engine engine);

// Whether the first payoffs fall short of the second, from the same games, by more than is worth an order and by more
// than so many standard errors.
bool falls_short(const std::vector<double>& payoffs, const std::vector<double>& best, double errors);

}  // namespace sandtable::analysis::orders
