// The numbers of an army list, worked out before play. These throw BadInput for one that cannot be.
#pragma once

#include <cstddef>
#include <vector>

#include "rules/book/rulebook.hpp"

namespace sandtable::rules {

// What each of those rows has in a column of numbers; 0 where it is blank. The set must be one of the book's.
std::vector<int> prices_in(const Rulebook& book, const ProfileSet& set, std::size_t column,
                           const std::vector<std::size_t>& rows);

// How many figures the army has of each label.
std::vector<int> figures_in(const Rulebook& book, const Army& army);

}  // namespace sandtable::rules
