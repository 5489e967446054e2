// --among, --budget and --only, for the commands that buy armies.
#pragma once

#include "analysis/experiments/armies/army_list.hpp"
#include "cli/invocation.hpp"

namespace sandtable::cli {

Options army_options();
// Prints the rules' warnings.
analysis::ArmyList army_list(Invocation& call);
int army_budget(const Invocation& call, const analysis::ArmyList& list);

}  // namespace sandtable::cli
