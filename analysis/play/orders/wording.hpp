// Orders as lines for people, and as a formula for a choice's "script".
#pragma once

#include <string>
#include <vector>

#include "analysis/play/orders/order.hpp"

namespace sandtable::analysis::orders {

// `always_open` says, for each of the choice's named options, whether an order may take it without asking.
std::vector<std::string> order_lines(const OrderList& list, const rules::ChoiceInfo& choice,
                                     const std::vector<bool>& always_open);
std::string order_script(const OrderList& list, const rules::ChoiceInfo& choice, const std::vector<bool>& always_open);

}  // namespace sandtable::analysis::orders
