#include "sim/search/reply.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <string>
#include <utility>

#include "sim/exact/frontier.hpp"
#include "sim/exact/varint.hpp"
#include "sim/search/turn_limit.hpp"

namespace sandtable::sim {
namespace {

// The game as the replying player knows it. Each of his choices is a belief: the chance of each state that he may be
// in, given all that he has seen. Equal beliefs are merged, so what no longer matters is forgotten.
class BeliefGraph {
 public:
  BeliefGraph(const Valuation& valuation, const NodeValues& all_seen, double most_work)
      : valuation_(valuation),
        game_(valuation.graph),
        all_seen_(&all_seen),
        work_left_(most_work),
        mass_(game_->size()),
        turns_(game_->size()) {
    graph_.scale = game_->scale;
    graph_.close_node(GameGraph::chance, 0);
    bounds_.push_back(0);
  }

  double value(const SearchLimits& limits) {
    lay_out(limits);
    NodeValues values;
    for (const NodeId old : sort_graph(graph_)) values.push_back(bounds_[old]);
    const EdgeChances chances = step_chances();
    // The values come down from above, so they are bounds even if they do not settle.
    Valuation{&graph_, &chances, 0, 0}.settle(values, limits);
    return values.back();
  }

  // Each of his options is taken to last as many turns as it ever can.
  double chance_of_limit(int turn_limit, const SearchLimits& limits) {
    constexpr int most_turns = 32;
    const int before_choice = lay_out(limits);
    const int longest = std::ranges::max(graph_.steps, {}, &GameGraph::Step::turns).turns;
    if (longest > most_turns || before_choice > turn_limit) return 1;
    const auto limit_gains = static_cast<std::uint32_t>(graph_.gains.size());
    graph_.gains.push_back(0);
    graph_.gains.insert(graph_.gains.end(), longest, 1);
    graph_.endless = {0};
    for (GameGraph::Step& step : graph_.steps) {
      if (step.turns > 0) step.gains = limit_gains;
    }
    sort_graph(graph_);
    const EdgeChances chances = step_chances();
    const TurnLimit limit(graph_, turn_limit - before_choice);
    return limit.value({&graph_, &chances, 0, 0}, NodeValues(graph_.size()), 1e-9, limits).high;
  }

 private:
  static constexpr double grain = 0x1p-42;  // beliefs that differ by less than this are one

  struct Share {
    NodeId node = 0;
    double chance = 0;
  };

  // Gives the most turns that begin before his first choice.
  int lay_out(const SearchLimits& limits) {
    pour(game_->start(), 1, 0);
    const int turns = add_outcomes(0, all_seen_->back());
    for (std::uint32_t belief = 0; belief < beliefs_.size(); ++belief) {
      limits.throw_if_stopped();
      add_choice(belief);
    }
    for (const auto& [edge, belief] : links_) graph_.edges[edge].to = belief_nodes_[belief];
    return turns;
  }

  [[nodiscard]] EdgeChances step_chances() const {
    EdgeChances chances;
    for (std::uint32_t edge = 0; edge < graph_.edges.size(); ++edge) chances.push_back(graph_.step(edge).chance);
    return chances;
  }

  void add_edge(NodeId to, double chance, double gain) {
    const auto step = static_cast<std::uint32_t>(graph_.steps.size());
    graph_.edges.push_back({to, step});
    graph_.steps.push_back({.chance = chance, .gains = step});
    graph_.gains.push_back(gain);
  }

  void close_node(int mover, double bound) {
    graph_.close_node(mover, 0);
    bounds_.push_back(bound);
  }

  void pour(NodeId node, double chance, int turns) {
    if (chance == 0) return;
    most_turns_ = std::max(most_turns_, turns);
    if (node == GameGraph::over) return;
    turns_[node] = mass_[node] == 0 ? turns : std::max(turns_[node], turns);
    if (mass_[node] == 0) {
      if (game_->movers[node] == valuation_.chooser) {
        reached_.push_back(node);
      } else {
        flowing_.push(node);
      }
    }
    mass_[node] += chance;
  }

  // Follows what has been poured as far as his next choices, and returns the mean gain on the way.
  double flow() {
    double gain = 0;
    while (!flowing_.empty()) {
      const NodeId node = flowing_.top();
      flowing_.pop();
      const double chance = std::exchange(mass_[node], 0);
      const int turns = turns_[node];
      if (chance < 1e-16 || work_left_ <= 0) {
        gain += chance * (*all_seen_)[node];
        continue;
      }
      for (std::uint32_t edge = game_->first_edge(node); edge < game_->last_edge(node); ++edge, --work_left_) {
        const double along = chance * (*valuation_.chances)[edge];
        gain += along * game_->gain(edge, valuation_.column);
        pour(game_->edges[edge].to, along, turns + game_->step(edge).turns);
      }
    }
    return gain;
  }

  // A chance node that leads to each thing that he may be shown next. Gives the most turns that begin on the way.
  int add_outcomes(double gain, double bound) {
    add_edge(GameGraph::over, 1, gain + flow());
    std::ranges::sort(reached_, {}, [&](NodeId node) { return std::pair(game_->cases[node], node); });
    for (auto first = reached_.begin(); first != reached_.end();) {
      const auto last =
          std::find_if(first, reached_.end(), [&](NodeId node) { return game_->cases[node] != game_->cases[*first]; });
      double total = 0;
      for (auto node = first; node != last; ++node) total += mass_[*node];
      key_.resize(2 * longest_varint * (last - first));
      char* out = key_.data();
      for (; first != last; ++first, work_left_ -= 2) {
        put_varint(out, *first);
        put_varint(out, static_cast<std::int64_t>(std::round(std::exchange(mass_[*first], 0) / total / grain)));
      }
      links_.emplace_back(graph_.edges.size(),
                          beliefs_.add({key_.data(), static_cast<std::size_t>(out - key_.data())}));
      add_edge(GameGraph::over, total, 0);
      work_left_ -= 8;
    }
    reached_.clear();
    close_node(GameGraph::chance, bound);
    return std::exchange(most_turns_, 0);
  }

  void add_choice(std::uint32_t number) {
    belief_nodes_.push_back(graph_.size());
    belief_.clear();
    const std::string_view key = beliefs_.state(number);
    for (const char* in = key.data(); in != key.data() + key.size();) {
      const auto node = static_cast<NodeId>(get_varint(in));
      belief_.push_back({node, static_cast<double>(get_varint(in)) * grain});
    }
    double bound = 0;
    for (const Share& share : belief_) bound += share.chance * (*all_seen_)[share.node];
    if (work_left_ <= 0) {
      add_edge(GameGraph::over, 1, bound);
      return close_node(GameGraph::chance, bound);
    }
    const std::uint32_t options = game_->last_edge(belief_[0].node) - game_->first_edge(belief_[0].node);
    const std::size_t first_step = graph_.steps.size();
    for (std::uint32_t option = 0; option < options; ++option) add_edge(graph_.size() + 1 + option, 1, 0);
    close_node(0, bound);
    for (std::uint32_t option = 0; option < options; ++option, work_left_ -= 8) {
      double gain = 0;
      for (const Share& share : belief_) {
        const std::uint32_t edge = game_->first_edge(share.node) + option;
        gain += share.chance * game_->gain(edge, valuation_.column);
        pour(game_->edges[edge].to, share.chance, game_->step(edge).turns);
      }
      const int turns = add_outcomes(gain, bound);
      graph_.steps[first_step + option].turns = turns;
    }
  }

  Valuation valuation_;
  const GameGraph* game_;
  const NodeValues* all_seen_;
  double work_left_;

  std::vector<double> mass_;  // by node of the game
  std::vector<int> turns_;    // the same: the most that have begun on the way
  int most_turns_ = 0;
  std::priority_queue<NodeId> flowing_;
  std::vector<NodeId> reached_;
  std::vector<Share> belief_;
  std::string key_;

  Frontier beliefs_;
  std::vector<NodeId> belief_nodes_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> links_;  // edges, and the beliefs that they lead to
  GameGraph graph_;
  NodeValues bounds_;  // by its node
};

}  // namespace

double work_for_reply(const GameGraph& graph, double wanted) {
  const double least = 1e5 + 20.0 * static_cast<double>(graph.edges.size());
  return std::min(std::max(least, wanted), 3e7);
}

double best_reply(const Valuation& valuation, const NodeValues& all_seen, double most_work,
                  const SearchLimits& limits) {
  return BeliefGraph(valuation, all_seen, most_work).value(limits);
}

double chance_of_stalling(const GameGraph& graph, const EdgeChances& chances, int side, int turn_limit,
                          const SearchLimits& limits) {
  const NodeValues certain(graph.size(), 1);
  return BeliefGraph({&graph, &chances, graph.limit_column(), side}, certain, work_for_reply(graph, 0))
      .chance_of_limit(turn_limit, limits);
}

}  // namespace sandtable::sim
