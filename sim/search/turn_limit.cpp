#include "sim/search/turn_limit.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "rules/compile/flow.hpp"

namespace sandtable::sim {
namespace {

// Values by the number of turns that may still begin, from the present number down.
class Countdown {
 public:
  Countdown(const Valuation& valuation, const NodeValues& unlimited) : valuation_(valuation), unlimited_(&unlimited) {
    for (const GameGraph::Step& step : valuation.graph->steps) longest_ = std::max(longest_, step.turns);
  }

  // False if the values within the turn do not settle.
  bool add_turn(const NodeOrder& order, double& work_left) {
    ++left_;
    if (std::ssize(layers_) <= longest_) layers_.push_back({.values = *unlimited_});
    std::rotate(layers_.begin(), layers_.end() - 1, layers_.end());
    Layer& now = layers_.front();
    now.below = now.above = 0;
    const auto sweep = [&](GameGraph::Span span) {
      double change = 0;
      for (NodeId place = span.first; place < span.last; ++place) {
        const NodeId node = order.nodes[place];
        const double value = value_with_turns_left(node);
        change = std::max(change, std::abs(value - now.values[node]));
        now.values[node] = value;
      }
      return change;
    };
    const GameGraph& graph = *valuation_.graph;
    for_each_stretch(graph.size(), order.cycles, sweep, [&](GameGraph::Span cycle) {
      while (sweep(cycle) > 1e-13 * graph.scale && work_left > 0) work_left -= 4.0 * (cycle.last - cycle.first);
    });
    for (NodeId node = 0; node < graph.size(); ++node) {
      now.below = std::min(now.below, now.values[node] - (*unlimited_)[node]);
      now.above = std::max(now.above, now.values[node] - (*unlimited_)[node]);
    }
    return work_left > 0;
  }

  [[nodiscard]] int turns_left() const { return left_; }
  [[nodiscard]] double at_start() const { return layers_.front().values.back(); }

  // How far from `unlimited` the values can be with any more turns left; unknown while an edge can pass the limit.
  [[nodiscard]] TurnLimit::Bounds distance() const {
    if (left_ + 1 < longest_) return unknown;
    TurnLimit::Bounds most;
    for (const Layer& layer : std::span(layers_).first(std::max(longest_, 1)))
      most = {std::min(most.low, layer.below), std::max(most.high, layer.above)};
    return most;
  }

  static constexpr TurnLimit::Bounds unknown{-std::numeric_limits<double>::infinity(),
                                             std::numeric_limits<double>::infinity()};

 private:
  struct Layer {
    NodeValues values;
    double below = 0, above = 0;
  };

  [[nodiscard]] double value_with_turns_left(NodeId node) const {
    const GameGraph& graph = *valuation_.graph;
    const bool chooses = graph.movers[node] == valuation_.chooser;
    double value = chooses ? unknown.low : 0;
    for (std::uint32_t edge = graph.first_edge(node); edge < graph.last_edge(node); ++edge) {
      const GameGraph::Step& step = graph.step(edge);
      const double* gains = &graph.gains[step.gains + valuation_.column];
      const double along = step.turns <= left_ ? *gains + layers_[step.turns].values[graph.edges[edge].to]
                                               : gains[(left_ + 1) * graph.columns()];
      if (!chooses) {
        value += (*valuation_.chances)[edge] * along;
      } else if (step.followed) {
        value = std::max(value, along);
      }
    }
    return value;
  }

  Valuation valuation_;
  const NodeValues* unlimited_;
  int longest_ = 0;  // the most turns along one edge
  int left_ = -1;
  std::vector<Layer> layers_;
};

bool names_turn_word(const rules::Instruction& one, int turn) {
  const auto& slots = rules::info(one.op).slots;
  for (std::size_t operand = 0; operand < slots.size(); ++operand) {
    if (slots[operand].role != rules::Role::word || one.operands[operand] != turn) continue;
    // With an owner, the word is only where an attribute is reckoned from.
    const bool owned = operand > 0 && slots[operand - 1].name == "owner";
    if (!owned || one.operands[operand - 1] == rules::zero_register) return true;
  }
  return false;
}

// Every game counts its own length, which is no use of the turn's number unless that count is wanted.
bool loads_only_to_count(const rules::Code& code, const rules::Liveness& liveness, int at,
                         const std::set<std::int32_t>& counters) {
  using rules::Op;
  if (code.instructions[at].op != Op::load) return false;
  const rules::Register loaded = code.instructions[at].as<rules::op::load>().result;
  while (liveness.is_live(++at, loaded)) {
    const rules::Instruction& next = code.instructions[at];
    const bool idle = next.op == Op::require_key ||
                      (next.op == Op::add_keyed && !counters.contains(next.as<rules::op::add_keyed>().counter));
    if (!rules::falls_through(next) || (!idle && rules::reads(next, loaded, code.entities))) return false;
  }
  return true;
}

}  // namespace

std::optional<int> limit_of_unread_turn(const rules::Code& code, const std::set<std::int32_t>& counters) {
  const rules::Liveness liveness(code.instructions, code.entities, code.frame_size);
  std::optional<int> limit;
  for (int at = 0; at < std::ssize(code.instructions); ++at) {
    const rules::Instruction& one = code.instructions[at];
    if (one.op == rules::Op::next_turn) {
      limit = one.as<rules::op::next_turn>().limit;
    } else if (names_turn_word(one, code.words.turn) && !loads_only_to_count(code, liveness, at, counters)) {
      return std::nullopt;
    }
  }
  return limit;
}

int hide_turn_number(rules::Code& code) {
  const int clock = static_cast<int>(code.memory.size());
  code.memory.push_back(0);
  for (rules::Instruction& one : code.instructions) {
    if (one.op == rules::Op::next_turn) *rules::find_operand(one, rules::Role::word) = clock;
  }
  return clock;
}

TurnLimit::Bounds TurnLimit::value(const Valuation& valuation, const NodeValues& unlimited, double near_enough,
                                   const SearchLimits& limits) const {
  const GameGraph& graph = *valuation.graph;
  Countdown countdown(valuation, unlimited);
  Bounds distance = Countdown::unknown;
  for (double work_left = most_sweeping(graph, limits); countdown.add_turn(order_, work_left);) {
    if (countdown.turns_left() == limit_) return {countdown.at_start(), countdown.at_start()};
    distance = countdown.distance();
    const bool near = distance.high < near_enough && (valuation.chooser != no_chooser || -distance.low < near_enough);
    if (near) break;
    limits.throw_if_stopped();
    work_left -= static_cast<double>(graph.edges.size());
  }
  return {unlimited.back() + distance.low, unlimited.back() + distance.high};
}

}  // namespace sandtable::sim
