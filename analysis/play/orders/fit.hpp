// Lists of orders that do what a strategy was seen to do.
#pragma once

#include <vector>

#include "analysis/play/orders/order.hpp"
#include "analysis/play/orders/watch.hpp"

namespace sandtable::analysis::orders {

struct Fitted {
  OrderList list;
  double agreement = 0;  // the share of the decisions that it would have made too
};

// From a single order up to `most`, each list a longer and closer fit than the one before. There must be cases.
std::vector<Fitted> fit_orders(const rules::ChoiceInfo& choice, const std::vector<Case>& cases, bool with_dice,
                               std::size_t most);

}  // namespace sandtable::analysis::orders
