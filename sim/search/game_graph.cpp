#include "sim/search/game_graph.hpp"

#include <algorithm>
#include <limits>

#include "platform/ticker.hpp"
#include "sim/runner.hpp"

namespace sandtable::sim {
namespace {

// Tarjan's method, with a stack of its own because games can be long.
class ComponentFinder {
 public:
  ComponentFinder(const GameGraph& graph, Following following)
      : graph_(&graph), all_edges_(following == Following::all_edges), lowest_(graph.size(), unmet) {
    order_.nodes.reserve(graph.size());
  }

  NodeOrder find() {
    for (NodeId root = 0; root < graph_->size(); ++root) {
      if (lowest_[root] == unmet) enter(root);
      while (!path_.empty()) go_on();
    }
    return std::move(order_);
  }

 private:
  static constexpr std::uint32_t unmet = 0, placed = std::numeric_limits<std::uint32_t>::max();

  struct Visit {
    NodeId node = 0;
    std::uint32_t edge = 0, number = 0, finished_before = 0;
    bool loops = false;
  };

  void enter(NodeId node) {
    lowest_[node] = ++met_;
    path_.push_back({node, graph_->first_edge(node), met_, static_cast<std::uint32_t>(finished_.size())});
  }

  void go_on() {
    Visit& visit = path_.back();
    for (; visit.edge < graph_->last_edge(visit.node); ++visit.edge) {
      if (!all_edges_ && graph_->step(visit.edge).turns > 0) continue;
      const NodeId to = graph_->edges[visit.edge].to;
      if (lowest_[to] == unmet) return enter(to);
      visit.loops = visit.loops || lowest_[to] != placed;
      lowest_[visit.node] = std::min(lowest_[visit.node], lowest_[to]);
    }
    finished_.push_back(visit.node);
    if (lowest_[visit.node] == visit.number) place(visit);
    path_.pop_back();
  }

  // In the order in which they were finished, so that a sweep of a cycle mostly meets values already renewed.
  void place(const Visit& root) {
    const auto first = static_cast<NodeId>(order_.nodes.size());
    for (std::size_t index = root.finished_before; index < finished_.size(); ++index) {
      order_.nodes.push_back(finished_[index]);
      lowest_[finished_[index]] = placed;
    }
    finished_.resize(root.finished_before);
    if (root.loops) order_.cycles.push_back({first, static_cast<NodeId>(order_.nodes.size())});
  }

  const GameGraph* graph_;
  bool all_edges_;
  std::vector<std::uint32_t> lowest_;
  std::uint32_t met_ = 0;
  std::vector<Visit> path_;
  std::vector<NodeId> finished_;
  NodeOrder order_;
};

}  // namespace

NodeOrder strong_components(const GameGraph& graph, Following following) {
  return ComponentFinder(graph, following).find();
}

std::vector<NodeId> sort_graph(GameGraph& graph) {
  NodeOrder order = strong_components(graph, Following::all_edges);
  std::vector<NodeId> numbers(graph.size());
  for (NodeId place = 0; place < graph.size(); ++place) numbers[order.nodes[place]] = place;
  GameGraph sorted;
  sorted.edges.reserve(graph.edges.size());
  for (const NodeId node : order.nodes) {
    for (std::uint32_t edge = graph.first_edge(node); edge < graph.last_edge(node); ++edge)
      sorted.edges.push_back({numbers[graph.edges[edge].to], graph.edges[edge].step});
    sorted.close_node(graph.movers[node], graph.cases[node]);
  }
  graph.movers = std::move(sorted.movers);
  graph.cases = std::move(sorted.cases);
  graph.firsts = std::move(sorted.firsts);
  graph.edges = std::move(sorted.edges);
  graph.cycles = std::move(order.cycles);
  return std::move(order.nodes);
}

void SearchLimits::throw_if_stopped() const {
  platform::let_tick();
  if (stopped()) throw Interrupted();
}

}  // namespace sandtable::sim
