#include "sim/search/values.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace sandtable::sim {
namespace {

double value_at(const Valuation& valuation, const NodeValues& values, NodeId node) {
  const GameGraph& graph = *valuation.graph;
  const bool chooses = graph.movers[node] == valuation.chooser;
  double value = chooses ? -std::numeric_limits<double>::infinity() : 0;
  for (std::uint32_t edge = graph.first_edge(node); edge < graph.last_edge(node); ++edge) {
    const double along = graph.gain(edge, valuation.column) + values[graph.edges[edge].to];
    if (!chooses) {
      value += (*valuation.chances)[edge] * along;
    } else if (graph.step(edge).followed) {
      value = std::max(value, along);
    }
  }
  return value;
}

// Of each node of the cycle, whether play can be kept within it for ever.
std::vector<bool> trapped_nodes(const Valuation& valuation, GameGraph::Span cycle) {
  const GameGraph& graph = *valuation.graph;
  std::vector<bool> trapped(cycle.last - cycle.first, true);
  const auto stays = [&](NodeId node) {
    const bool chooses = graph.movers[node] == valuation.chooser;
    for (std::uint32_t edge = graph.first_edge(node); edge < graph.last_edge(node); ++edge) {
      const NodeId to = graph.edges[edge].to;
      const bool within = to >= cycle.first && trapped[to - cycle.first];
      if (chooses ? within : !within && (*valuation.chances)[edge] > 0) return chooses;
    }
    return !chooses;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (NodeId node = cycle.first; node < cycle.last; ++node) {
      if (!trapped[node - cycle.first] || stays(node)) continue;
      trapped[node - cycle.first] = false;
      changed = true;
    }
  }
  return trapped;
}

}  // namespace

EdgeChances edge_chances(const GameGraph& graph, const Cases& cases, const Weights& weights) {
  EdgeChances chances;
  chances.reserve(graph.edges.size());
  for (NodeId node = 0; node < graph.size(); ++node) {
    if (graph.movers[node] == GameGraph::chance) {
      for (std::uint32_t edge = graph.first_edge(node); edge < graph.last_edge(node); ++edge)
        chances.push_back(graph.step(edge).chance);
      continue;
    }
    const Cases::Info& info = cases[graph.cases[node]];
    const auto own = std::span(weights).subspan(info.first_option, info.options);
    const double total = std::accumulate(own.begin(), own.end(), 0.0);
    for (const std::uint32_t weight : own) chances.push_back(weight / total);
  }
  return chances;
}

double most_sweeping(const GameGraph& graph, const SearchLimits& limits) {
  return (1e8 + 400.0 * static_cast<double>(graph.edges.size())) * std::max(1.0, limits.effort);
}

bool Valuation::settle(NodeValues& values, const SearchLimits& limits) const {
  double work_left = most_sweeping(*graph, limits);
  const auto sweep = [&](GameGraph::Span span) {
    double change = 0;
    for (NodeId node = span.first; node < span.last; ++node) {
      const double value = value_at(*this, values, node);
      change = std::max(change, std::abs(value - values[node]) / (graph->scale + std::abs(value)));
      values[node] = value;
    }
    limits.throw_if_stopped();
    return change;
  };
  for_each_stretch(graph->size(), graph->cycles, sweep, [&](GameGraph::Span cycle) {
    while (sweep(cycle) > 1e-13 && work_left > 0) work_left -= graph->firsts[cycle.last] - graph->firsts[cycle.first];
  });
  return work_left > 0;
}

bool Valuation::settle_exactly(NodeValues& values, const SearchLimits& limits) const {
  const double endless = graph->endless[column];
  for (const GameGraph::Span& cycle : graph->cycles) {
    const std::vector<bool> trapped = trapped_nodes(*this, cycle);
    for (NodeId node = cycle.first; node < cycle.last; ++node) {
      if (trapped[node - cycle.first]) values[node] = chooser == no_chooser ? endless : std::max(values[node], endless);
    }
  }
  return settle(values, limits);
}

double Worth::gap() const {
  double most = 0;
  for (std::size_t side = 0; side < values.size(); ++side) most = std::max(most, replies[side] - values[side]);
  return most;
}

}  // namespace sandtable::sim
