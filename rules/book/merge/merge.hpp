// Lays files over one another by name. The order of two overlays matters only where both set one thing, and then
// there is a warning.
#pragma once

#include <vector>

#include "rules/book/merge/draft.hpp"
#include "rules/book/merge/file_finder.hpp"
#include "rules/book/merge/layers.hpp"
#include "rules/text/faults.hpp"

namespace sandtable::rules {

// Sheets are read as they are met. What is faulty is reported and left out.
Draft merge_layers(std::vector<Layer> layers, FileFinder& finder, Faults& faults);

}  // namespace sandtable::rules
