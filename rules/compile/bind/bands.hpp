// Finding a number among printed bands. Beyond either end, the nearest band counts.
#pragma once

#include <vector>

#include "rules/compile/bind/context.hpp"

namespace sandtable::rules {

using BandList = std::vector<const Band*>;  // by row; no gaps or overlaps

// Whether every value of the key has its own place in a look-up.
bool is_tabulated(Ref key, std::size_t columns);

// The index of the band that holds `key`, in the list that `column` picks. Unless the key is tabulated, it may be
// read many times.
Ref band_index(Builder& build, Ref key, Ref column, const std::vector<BandList>& columns);

// Throws BadInput unless the bands take every throw of the dice and, if `exactly`, nothing more.
void check_cover(const BandList& bands, Ref dice, const Formula& written, bool exactly);

}  // namespace sandtable::rules
