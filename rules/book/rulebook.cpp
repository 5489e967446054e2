#include "rules/book/rulebook.hpp"

#include <utility>

namespace sandtable::rules {

const Strategy* Rulebook::strategy_of(std::string_view side) const {
  for (const Strategy& strategy : strategies) {
    if (strategy.side.value == side) return &strategy;
  }
  return nullptr;
}

Strategy* Rulebook::strategy_of(std::string_view side) {
  const Strategy* found = std::as_const(*this).strategy_of(side);
  return found == nullptr ? nullptr : &strategies[found - strategies.data()];
}

void Rulebook::drop_strategy_of(std::string_view side) {
  if (const Strategy* found = strategy_of(side)) strategies.erase(strategies.begin() + (found - strategies.data()));
}

}  // namespace sandtable::rules
