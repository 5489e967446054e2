// A small game written out in full. A node is a state that waits for a throw or a choice; equal states are one node.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace sandtable::sim {

using NodeId = std::uint32_t;

struct GameGraph {
  static constexpr NodeId over = 0;  // where every game ends; it has no edges
  static constexpr int chance = -1;  // as a mover

  struct Edge {
    NodeId to = over;
    std::uint32_t step = 0;
  };
  // What happens on the way along an edge. Many edges share one.
  struct Step {
    double chance = 1;        // 1 for an option
    std::int32_t turns = 0;   // that begin on the way, where the turn's number is no part of the state
    bool followed = true;     // not so an option beside one that wins at once
    std::uint32_t gains = 0;  // in `gains`: by column, then the same for a limit met at each of those turns
  };
  struct Span {
    NodeId first = 0, last = 0;  // up to, but not with, the last
  };

  [[nodiscard]] NodeId size() const { return static_cast<NodeId>(movers.size()); }
  [[nodiscard]] NodeId start() const { return size() - 1; }
  [[nodiscard]] std::uint32_t first_edge(NodeId node) const { return firsts[node]; }
  [[nodiscard]] std::uint32_t last_edge(NodeId node) const { return firsts[node + 1]; }
  [[nodiscard]] const Step& step(std::uint32_t edge) const { return steps[edges[edge].step]; }
  [[nodiscard]] double gain(std::uint32_t edge, int column) const { return gains[step(edge).gains + column]; }

  // The columns of gains are the sides' payoffs, then any other counts that are wanted, then these two.
  [[nodiscard]] int columns() const { return static_cast<int>(endless.size()); }
  [[nodiscard]] int limit_column() const { return columns() - 2; }    // 1 where the turn limit is met
  [[nodiscard]] int endless_column() const { return columns() - 1; }  // 1 for a game that never ends

  // The node whose edges were added last.
  void close_node(int mover, std::uint32_t seen_case) {
    movers.push_back(mover);
    cases.push_back(seen_case);
    firsts.push_back(static_cast<std::uint32_t>(edges.size()));
  }

  int sides = 1;
  std::vector<std::int32_t> movers;  // by node: the side that chooses there, or chance
  std::vector<std::uint32_t> cases;  // by node: what its mover is shown, in Cases
  std::vector<std::uint32_t> firsts{0};
  std::vector<Edge> edges;  // a choice has one for each option, in order
  std::vector<Step> steps;
  std::vector<double> gains;
  std::vector<double> endless;  // by column: the gain of a game that never ends
  double scale = 1;             // the size of the gains, by which tolerances are set
  // Once it is sorted, every edge leads to a lower node, or else stays within one of these.
  std::vector<Span> cycles;
};

// The nodes, each after all that it leads to, but for those in a cycle with it.
struct NodeOrder {
  std::vector<NodeId> nodes;
  std::vector<GameGraph::Span> cycles;  // of places in `nodes`
};
enum class Following : std::uint8_t { all_edges, edges_within_a_turn };
NodeOrder strong_components(const GameGraph& graph, Following following);

// Numbers the nodes in that order, and returns their old numbers. Node 1 must lead to all others, and none to it.
std::vector<NodeId> sort_graph(GameGraph& graph);

// Goes up through `size` places, calling straight(span) between the cycles, and round(span) for each cycle.
template <typename Straight, typename Round>
void for_each_stretch(NodeId size, std::span<const GameGraph::Span> cycles, const Straight& straight,
                      const Round& round) {
  NodeId done = 0;
  for (const GameGraph::Span& cycle : cycles) {
    straight(GameGraph::Span{done, cycle.first});
    round(cycle);
    done = cycle.last;
  }
  straight(GameGraph::Span{done, size});
}

// What a search may spend. Work is counted in edges and never by the clock, so that results are always the same.
struct SearchLimits {
  double effort = 1;
  const std::atomic<bool>* stop = nullptr;
  std::function<void(double share_done)> progress = [](double) {};

  [[nodiscard]] bool stopped() const { return stop != nullptr && stop->load(std::memory_order_relaxed); }
  void throw_if_stopped() const;  // Interrupted. Long work calls it often.
};

}  // namespace sandtable::sim
