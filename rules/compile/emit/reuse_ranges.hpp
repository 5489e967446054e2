// A test and the measures of it often ask for one range several times, and each takes a square root.
#pragma once

#include "rules/compile/emit/listing.hpp"

namespace sandtable::rules {

// Keeps the first answer in the spare register, for as long as nobody can have moved.
void reuse_ranges(Listing& listing, Register spare, const Entities& entities);

}  // namespace sandtable::rules
