// What each node of a sorted graph is worth: by backward induction, with value iteration round the cycles.
#pragma once

#include <vector>

#include "sim/search/cases.hpp"
#include "sim/search/game_graph.hpp"

namespace sandtable::sim {

// The chance that each edge is taken from its node.
using EdgeChances = std::vector<double>;
EdgeChances edge_chances(const GameGraph& graph, const Cases& cases, const Weights& weights);

// The gain to come, by node.
using NodeValues = std::vector<double>;

constexpr int no_chooser = -2;

// How many edges the sweeps of cycles may visit before the values are taken never to settle.
double most_sweeping(const GameGraph& graph, const SearchLimits& limits);

// One column's values where the side `chooser` makes them as large as it can, and all else goes by `chances`.
struct Valuation {
  const GameGraph* graph;
  const EdgeChances* chances;
  int column;
  int chooser = no_chooser;

  // Sweeps on from the values given, and is false if they do not settle. Going round for ever keeps any value as it
  // is, so values that begin too high may stay too high, and those that begin too low, too low.
  bool settle(NodeValues& values, const SearchLimits& limits) const;
  // The same, but going round for ever is worth GameGraph::endless. With a chooser, begin from the values of a play.
  bool settle_exactly(NodeValues& values, const SearchLimits& limits) const;
};

// What a play is worth to each side, and the most that each could get by changing its own part alone.
struct Worth {
  std::vector<double> values, replies;

  [[nodiscard]] double gap() const;
};

}  // namespace sandtable::sim
