#pragma once

#include <string>
#include <vector>

#include "rules/book/load.hpp"
#include "rules/compile/program.hpp"
#include "tests/support/paths.hpp"

namespace sandtable::sim {

inline rules::Program shipped_program(const std::string& scenario, const std::vector<std::string>& overlays = {}) {
  return rules::compile(rules::load_rulebook({scenario, overlays, test::scenarios_dir()}));
}

}  // namespace sandtable::sim
