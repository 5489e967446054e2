// The most that one side can get against a fixed play, in a game with secrets.
#pragma once

#include "sim/search/values.hpp"

namespace sandtable::sim {

// An upper bound for any player who goes by what his choices show him, even one who remembers all of it. It is his
// best reply exactly, unless that takes more than `most_work` edges to find; from there on he is taken to see the
// secrets. `all_seen` holds the values of his best reply if he saw them from the start.
double best_reply(const Valuation& valuation, const NodeValues& all_seen, double most_work, const SearchLimits& limits);

}  // namespace sandtable::sim
