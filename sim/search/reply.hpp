// The most that one side can get against a fixed play, in a game with secrets.
#pragma once

#include "sim/search/values.hpp"

namespace sandtable::sim {

// The edges to allow for finding a reply: `wanted`, but no fewer than a graph of this size needs, up to a ceiling.
double work_for_reply(const GameGraph& graph, double wanted);

// An upper bound for any player who goes by what his choices show him, even one who remembers all of it. It is his
// best reply exactly, unless that takes more than `most_work` edges to find; from there on he is taken to see the
// secrets. `all_seen` holds the values of his best reply if he saw them from the start.
double best_reply(const Valuation& valuation, const NodeValues& all_seen, double most_work, const SearchLimits& limits);

// An upper bound on the chance that such a player can bring the game to its turn limit. One who saw the secrets could
// often make sure of it, as by matching every order of the other side's.
double chance_of_stalling(const GameGraph& graph, const EdgeChances& chances, int side, int turn_limit,
                          const SearchLimits& limits);

}  // namespace sandtable::sim
