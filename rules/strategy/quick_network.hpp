// A network as it is played once it is learned: with a row of 16-bit numbers for every value of every input, so that
// nothing is blended and a row is two additions.
#pragma once

#include <memory>

#include "rules/strategy/network.hpp"

namespace sandtable::rules {

// Its numbers are rounded no more coarsely than a file's. Null if they are too large for that, or an input has very
// many values.
std::shared_ptr<const Policy> quick_policy(const Network& network);

}  // namespace sandtable::rules
