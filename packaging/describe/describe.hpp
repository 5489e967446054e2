// The man page and bash completion. Both are made from the descriptions that give --help, so they cannot drift.
#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace sandtable::packaging {

struct Shipped {
  std::vector<std::string> scenarios, variants;
};

std::string man_page(const std::vector<cli::Command>& commands, const Shipped& shipped);
std::string bash_completion(const std::vector<cli::Command>& commands, const Shipped& shipped);

}  // namespace sandtable::packaging
