// Working out formulas at load: constants, and those that depend on one small number.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rules/compile/ir.hpp"

namespace sandtable::rules {

// Nothing where play would be an error.
std::optional<int> calculate(Node::Kind kind, std::int64_t left, std::int64_t right);

// The formula's value for each value of the local, from its lowest; nothing if the formula depends on anything
// else, or the local's range is wide.
std::optional<std::vector<int>> tabulate(Ref formula, Ref local);

}  // namespace sandtable::rules
