#include "sim/search/induction.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace sandtable::sim {
namespace {

class Induction {
 public:
  Induction(const GameGraph& graph, const Cases& cases, const SearchLimits& limits)
      : graph_(&graph), cases_(&cases), limits_(&limits), tie_(1e-11 * graph.scale) {
    for (int side = 0; side < graph.sides; ++side) result_.values.emplace_back(graph.size(), graph.endless[side]);
  }

  Induced solve() {
    // Where a side can wait, the first values may be a hope that no play fulfils. Those of a real play are not.
    constexpr int most_attempts = 6;
    for (int round = 0; round < most_attempts; ++round) {
      result_.settled = settle();
      if (!result_.settled) break;
      mark_best_options();
      for (const GameGraph::Span& cycle : graph_->cycles) make_headway(cycle);
      result_.weights = agree_on_cases();
      if (!result_.weights || measure() <= 1e-8 * graph_->scale || !result_.settled) break;
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] double along(std::uint32_t edge, int side) const {
    return graph_->gain(edge, side) + result_.values[side][graph_->edges[edge].to];
  }

  [[nodiscard]] std::uint32_t preferred_edge(NodeId node) const {
    return graph_->first_edge(node) + (*cases_)[graph_->cases[node]].preferred;
  }

  // The preferred edge, unless another is better by more than `margin`.
  [[nodiscard]] std::uint32_t best_edge(NodeId node, double margin) const {
    const int mover = graph_->movers[node];
    std::uint32_t best = preferred_edge(node);
    double most = graph_->step(best).followed ? along(best, mover) : -std::numeric_limits<double>::infinity();
    for (std::uint32_t edge = graph_->first_edge(node); edge < graph_->last_edge(node); ++edge) {
      if (const double value = along(edge, mover); value > most + margin && graph_->step(edge).followed) {
        best = edge;
        most = value;
      }
    }
    return best;
  }

  double sweep(GameGraph::Span span) {
    double change = 0;
    for (NodeId node = span.first; node < span.last; ++node) {
      const bool chosen = graph_->movers[node] != GameGraph::chance;
      const std::uint32_t first = chosen ? best_edge(node, tie_ / 1000) : graph_->first_edge(node);
      const std::uint32_t last = chosen ? first + 1 : graph_->last_edge(node);
      for (int side = 0; side < graph_->sides; ++side) {
        double value = 0;
        for (std::uint32_t edge = first; edge < last; ++edge) value += graph_->step(edge).chance * along(edge, side);
        double& kept = result_.values[side][node];
        change = std::max(change, std::abs(value - kept) - 1e-13 * std::abs(value));
        kept = value;
      }
    }
    limits_->throw_if_stopped();
    return change;
  }

  bool settle() {
    double work_left = most_sweeping(*graph_, *limits_);
    for_each_stretch(
        graph_->size(), graph_->cycles, [&](GameGraph::Span span) { sweep(span); },
        [&](GameGraph::Span cycle) {
          while (sweep(cycle) > tie_ / 100 && work_left > 0)
            work_left -= graph_->firsts[cycle.last] - graph_->firsts[cycle.first];
          limits_->progress(static_cast<double>(cycle.last) / graph_->size());
        });
    return work_left > 0;
  }

  // Options are equally good only if they are so for every side, or the others' play would no longer be best.
  void mark_best_options() {
    allowed_.assign(graph_->edges.size(), true);
    for (NodeId node = 0; node < graph_->size(); ++node) {
      if (graph_->movers[node] == GameGraph::chance) continue;
      const std::uint32_t best = best_edge(node, tie_ / 1000);
      for (std::uint32_t edge = graph_->first_edge(node); edge < graph_->last_edge(node); ++edge) {
        bool equal = graph_->step(edge).followed;
        for (int side = 0; side < graph_->sides && equal; ++side)
          equal = std::abs(along(edge, side) - along(best, side)) <= tie_;
        allowed_[edge] = equal;
      }
    }
  }

  [[nodiscard]] bool leads_out(std::uint32_t edge, GameGraph::Span cycle) const {
    const NodeId to = graph_->edges[edge].to;
    return to < cycle.first || gets_out_[to - cycle.first];
  }

  // Whether play may leave the cycle from there, whichever of the best options is taken.
  [[nodiscard]] bool surely_gets_out(NodeId node, GameGraph::Span cycle) const {
    const bool chosen = graph_->movers[node] != GameGraph::chance;
    for (std::uint32_t edge = graph_->first_edge(node); edge < graph_->last_edge(node); ++edge) {
      if (allowed_[edge] && leads_out(edge, cycle) != chosen) return !chosen;
    }
    return chosen;
  }

  // Who is made to press on. A side that would gain by a game without end cannot be counted on to do so.
  enum class Pressing : std::uint8_t { script_of_the_leader, leader, anyone };

  bool press_on(NodeId node, GameGraph::Span cycle, Pressing pressing) {
    const int mover = graph_->movers[node];
    if (mover == GameGraph::chance) return false;
    if (pressing != Pressing::anyone && result_.values[mover][node] < graph_->endless[mover] - tie_) return false;
    bool can = false;
    for (std::uint32_t edge = graph_->first_edge(node); edge < graph_->last_edge(node); ++edge) {
      const bool counts = pressing != Pressing::script_of_the_leader || edge == preferred_edge(node);
      can = can || (counts && allowed_[edge] && leads_out(edge, cycle));
    }
    for (std::uint32_t edge = graph_->first_edge(node); can && edge < graph_->last_edge(node); ++edge)
      allowed_[edge] = allowed_[edge] && leads_out(edge, cycle);
    return can;
  }

  // To a side that is winning, going round in a circle looks as good as the win. This rules such options out.
  void make_headway(GameGraph::Span cycle) {
    gets_out_.assign(cycle.last - cycle.first, false);
    const auto spread = [&](const auto& gets_out) {
      bool changed = false;
      for (NodeId node = cycle.first; node < cycle.last; ++node) {
        if (gets_out_[node - cycle.first] || !gets_out(node)) continue;
        gets_out_[node - cycle.first] = true;
        changed = true;
      }
      limits_->throw_if_stopped();
      return changed;
    };
    const auto press = [&](Pressing pressing) {
      return spread([&](NodeId node) { return press_on(node, cycle, pressing); });
    };
    while (spread([&](NodeId node) { return surely_gets_out(node, cycle); }) || press(Pressing::script_of_the_leader) ||
           press(Pressing::leader) || press(Pressing::anyone)) {
    }
  }

  [[nodiscard]] std::optional<Weights> agree_on_cases() const {
    Weights weights(cases_->options(), 1);
    for (NodeId node = 0; node < graph_->size(); ++node) {
      if (graph_->movers[node] == GameGraph::chance) continue;
      std::uint32_t option = (*cases_)[graph_->cases[node]].first_option;
      for (std::uint32_t edge = graph_->first_edge(node); edge < graph_->last_edge(node); ++edge, ++option) {
        if (!allowed_[edge]) weights[option] = 0;
      }
    }
    for (std::uint32_t number = 0; number < cases_->size(); ++number) {
      const Cases::Info& info = (*cases_)[number];
      const auto own = std::span(weights).subspan(info.first_option, info.options);
      const auto taken = own[info.preferred] != 0 ? own.begin() + info.preferred : std::ranges::find(own, 1U);
      if (taken == own.end()) return std::nullopt;
      std::ranges::fill(own, 0U);
      *taken = 1;
    }
    return weights;
  }

  // Works out the values again from the weights alone. Returns the most that a side could gain at any node.
  double measure() {
    const EdgeChances chances = edge_chances(*graph_, *cases_, *result_.weights);
    result_.replies.clear();
    double gap = 0;
    for (int side = 0; side < graph_->sides && result_.settled; ++side) {
      NodeValues& values = result_.values[side];
      result_.settled = Valuation{graph_, &chances, side}.settle_exactly(values, *limits_);
      NodeValues& replies = result_.replies.emplace_back(values);
      result_.settled = result_.settled && Valuation{graph_, &chances, side, side}.settle_exactly(replies, *limits_);
      for (NodeId node = 0; node < graph_->size(); ++node) gap = std::max(gap, replies[node] - values[node]);
    }
    return gap;
  }

  const GameGraph* graph_;
  const Cases* cases_;
  const SearchLimits* limits_;
  double tie_;                  // values no farther apart than this are equal
  std::vector<bool> allowed_;   // by edge
  std::vector<bool> gets_out_;  // by node of the cycle in hand
  Induced result_;
};

}  // namespace

Induced induce(const GameGraph& graph, const Cases& cases, const SearchLimits& limits) {
  return Induction(graph, cases, limits).solve();
}

}  // namespace sandtable::sim
