// A scenario and its overlays as a flat pile of files, each after those that it includes, and each only once.
#pragma once

#include <memory>
#include <vector>

#include "rules/book/merge/file_finder.hpp"
#include "rules/text/faults.hpp"
#include "rules/text/json.hpp"

namespace sandtable::rules {

struct Layer {
  Json tree;
  std::vector<int> overlays;  // those that bring it in; none if the scenario does
  int rank = 0;               // where its new entries go, whatever the order of the overlays
};

// The scenario comes first among `roots`. Throws BadInput if any file cannot be read.
std::vector<Layer> gather_layers(const std::vector<std::shared_ptr<const Source>>& roots, FileFinder& finder,
                                 Faults& faults);

// Whether they come from two overlays that know nothing of each other.
bool are_strangers(const Layer& a, const Layer& b);

}  // namespace sandtable::rules
