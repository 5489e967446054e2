#include "sim/search/regret.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "sim/runner.hpp"
#include "sim/search/reply.hpp"

namespace sandtable::sim {
namespace {

// How much a case's regrets count in one iteration.
enum class Weighting : std::uint8_t {
  // By how often the others lead there. This is the usual method, and is sure where players remember all they have
  // seen.
  counterfactual,
  // The same always. Where they go by the score, say, and not by how it came about, the usual method can stop learning
  // in the cases that lie beyond a side's own mistake, and then never sees that it is one.
  per_visit,
};

// Predictive regret matching with discounting, one side at a time. Each state of a case counts by how often play now
// reaches it.
class RegretMatching {
 public:
  RegretMatching(const GameGraph& graph, const Cases& cases, Weighting weighting)
      : graph_(&graph),
        cases_(&cases),
        weighting_(weighting),
        latest_(cases.options()),
        regrets_(cases.options()),
        fresh_(cases.options()),
        average_(cases.options()),
        steering_(cases.size()),
        reach_(graph.size()),
        arriving_(graph.size()),
        values_(graph.sides) {
    for (std::uint32_t number = 0; number < cases.size(); ++number) {
      const Cases::Info& info = cases[number];
      std::fill_n(latest_.begin() + info.first_option, info.options, 1.0 / info.options);
      values_[info.side].resize(graph.size());
    }
  }

  void iterate(const SearchLimits& limits) {
    ++iterations_;
    for (int side = 0; side < graph_->sides; ++side) {
      if (values_[side].empty()) continue;
      find_reach(side, limits);
      find_values(side, limits);
      find_regrets(side);
      for (std::uint32_t number = 0; number < cases_->size(); ++number) {
        if ((*cases_)[number].side == side) match_regrets(number);
      }
      work_ += static_cast<double>(graph_->edges.size() + cases_->options());
    }
  }

  [[nodiscard]] double iterations() const { return iterations_; }
  [[nodiscard]] double work() const { return work_; }
  [[nodiscard]] const std::vector<double>& latest() const { return latest_; }
  [[nodiscard]] const std::vector<double>& average() const { return average_; }

 private:
  // Every option is taken this often at least, so that cases which good play avoids still get an answer.
  static constexpr double tremble = 1e-8;
  static constexpr int most_sweeps = 60;  // of a cycle, in one iteration

  struct Reach {
    double all = 0;  // under the latest play
    double own = 0;  // if the other sides chose at random
  };

  [[nodiscard]] const double* latest_at(NodeId node) const {
    return &latest_[(*cases_)[graph_->cases[node]].first_option];
  }

  // Passes on what has arrived at each node, and returns the largest share that this was of any node's reach.
  double pass_on(GameGraph::Span span, int side) {
    double most = 0;
    for (NodeId node = span.last; node-- > span.first;) {
      const Reach here = std::exchange(arriving_[node], {});
      if (here.all < 1e-250) continue;
      reach_[node] = {reach_[node].all + here.all, reach_[node].own + here.own};
      if (here.all > most * reach_[node].all) most = here.all / reach_[node].all;
      const int mover = graph_->movers[node];
      const std::uint32_t first = graph_->first_edge(node);
      const std::uint32_t count = graph_->last_edge(node) - first;
      const double* chosen = mover == GameGraph::chance ? nullptr : latest_at(node);
      const double evenly = chosen == nullptr || mover == side ? 0 : 1.0 / count;
      for (std::uint32_t index = 0; index < count; ++index) {
        const double chance = chosen == nullptr ? graph_->step(first + index).chance : chosen[index] + tremble;
        Reach& next = arriving_[graph_->edges[first + index].to];
        next.all += here.all * chance;
        next.own += here.own * (evenly > 0 ? evenly : chance);
      }
    }
    work_ += graph_->firsts[span.last] - graph_->firsts[span.first];
    return most;
  }

  void find_reach(int side, const SearchLimits& limits) {
    std::ranges::fill(reach_, Reach{});
    std::ranges::fill(arriving_, Reach{});
    arriving_.back() = {1, 1};
    NodeId done = graph_->size();
    for (std::size_t place = graph_->cycles.size(); place-- > 0;) {
      const auto& cycle = graph_->cycles[place];
      pass_on({cycle.last, done}, side);
      for (int sweep = 0; sweep < most_sweeps && pass_on(cycle, side) > 1e-6; ++sweep) limits.throw_if_stopped();
      done = cycle.first;
    }
    pass_on({0, done}, side);
  }

  [[nodiscard]] double along(std::uint32_t edge, int side) const {
    return graph_->gain(edge, side) + values_[side][graph_->edges[edge].to];
  }

  void find_values(int side, const SearchLimits& limits) {
    const auto sweep = [&](GameGraph::Span span) {
      double change = 0;
      for (NodeId node = span.first; node < span.last; ++node) {
        const std::uint32_t first = graph_->first_edge(node);
        const double* chosen = graph_->movers[node] == GameGraph::chance ? nullptr : latest_at(node);
        double value = 0;
        for (std::uint32_t edge = first; edge < graph_->last_edge(node); ++edge)
          value += (chosen == nullptr ? graph_->step(edge).chance : chosen[edge - first]) * along(edge, side);
        change = std::max(change, std::abs(value - std::exchange(values_[side][node], value)));
      }
      work_ += graph_->firsts[span.last] - graph_->firsts[span.first];
      limits.throw_if_stopped();
      return change;
    };
    for_each_stretch(graph_->size(), graph_->cycles, sweep, [&](GameGraph::Span cycle) {
      for (int count = 0; count < most_sweeps && sweep(cycle) > 1e-8 * graph_->scale;) ++count;
    });
  }

  void find_regrets(int side) {
    for (NodeId node = 0; node < graph_->size(); ++node) {
      if (graph_->movers[node] != side) continue;
      steering_[graph_->cases[node]] += weighting_ == Weighting::per_visit ? reach_[node].all : reach_[node].own;
      std::uint32_t option = (*cases_)[graph_->cases[node]].first_option;
      for (std::uint32_t edge = graph_->first_edge(node); edge < graph_->last_edge(node); ++edge, ++option)
        fresh_[option] += reach_[node].all * (along(edge, side) - values_[side][node]);
    }
  }

  void match_regrets(std::uint32_t number) {
    const std::uint32_t first = (*cases_)[number].first_option;
    const std::uint32_t last = first + (*cases_)[number].options;
    // Dividing by the side's own part in getting here is what makes the regrets counterfactual.
    const double steering = std::exchange(steering_[number], 0);
    const double per_steering = steering > 1e-280 ? 1 / steering : 0;
    const double square = iterations_ * iterations_;
    double total = 0;
    for (std::uint32_t option = first; option < last; ++option) {
      average_[option] += square * square * (weighting_ == Weighting::per_visit ? 1 : steering) * latest_[option];
      const double regret = fresh_[option] * per_steering;
      regrets_[option] = std::max(0.0, regrets_[option] + regret) * square / (square + 1);
      fresh_[option] = std::max(0.0, regrets_[option] + regret);  // the next regret is expected to be like this one
      total += fresh_[option];
    }
    for (std::uint32_t option = first; option < last; ++option) {
      if (total > 0) latest_[option] = fresh_[option] / total;
      fresh_[option] = 0;
    }
  }

  const GameGraph* graph_;
  const Cases* cases_;
  Weighting weighting_;
  std::vector<double> latest_, regrets_, fresh_, average_;  // by option of each case
  std::vector<double> steering_;                            // by case
  std::vector<Reach> reach_, arriving_;                     // by node
  std::vector<NodeValues> values_;                          // by side; empty for one that never chooses
  double iterations_ = 0, work_ = 0;
};

// Options with less than the `least` share of their case are dropped.
Weights whole_weights(const Cases& cases, const std::vector<double>& shares, double least) {
  constexpr double whole = 100'000;
  Weights weights(shares.size());
  for (std::uint32_t number = 0; number < cases.size(); ++number) {
    const Cases::Info& info = cases[number];
    const auto own = std::span(shares).subspan(info.first_option, info.options);
    const auto rounded = std::span(weights).subspan(info.first_option, info.options);
    const double total = std::accumulate(own.begin(), own.end(), 0.0);
    const double floor = std::min(least * total, *std::ranges::max_element(own) / 2);
    std::uint32_t divisor = 0;
    for (std::size_t option = 0; option < own.size() && total > 0; ++option) {
      if (own[option] >= floor) rounded[option] = static_cast<std::uint32_t>(std::round(own[option] / total * whole));
      divisor = std::gcd(divisor, rounded[option]);
    }
    if (divisor == 0) rounded[info.preferred] = divisor = 1;
    for (std::uint32_t& weight : rounded) weight /= divisor;
  }
  return weights;
}

std::optional<Worth> worth_with_secrets(const GameGraph& graph, const EdgeChances& chances, double most_work,
                                        const SearchLimits& limits) {
  Worth worth;
  for (int side = 0; side < graph.sides; ++side) {
    NodeValues values(graph.size());
    if (!Valuation{&graph, &chances, side}.settle_exactly(values, limits)) return std::nullopt;
    worth.values.push_back(values.back());
    const Valuation replying{&graph, &chances, side, side};
    const bool chooses = std::ranges::find(graph.movers, side) != graph.movers.end();
    if (chooses && !replying.settle_exactly(values, limits)) return std::nullopt;
    worth.replies.push_back(chooses ? best_reply(replying, values, most_work, limits) : values.back());
  }
  return worth;
}

class RegretSearch {
 public:
  RegretSearch(const GameGraph& graph, const Cases& cases, const SearchLimits& limits)
      : graph_(&graph),
        cases_(&cases),
        limits_(&limits),
        attempts_{Attempt{{graph, cases, Weighting::counterfactual}}, Attempt{{graph, cases, Weighting::per_visit}}},
        close_enough_(2e-5 * graph.scale / std::max(1.0, limits.effort)) {}

  std::optional<Minimised> search() {
    try {
      iterate_and_measure();
    } catch (const Interrupted&) {
      if (!best_) throw;
    }
    return std::move(best_);
  }

 private:
  struct Attempt {
    RegretMatching matching;
    double gap = INFINITY, mark = INFINITY;  // its least so far, and that when it last made headway
    int idle = 0;                            // rounds since then
  };

  [[nodiscard]] double work() const { return attempts_[0].matching.work() + attempts_[1].matching.work(); }

  // The one with the smaller gap has most of the work. Null if neither is getting anywhere.
  Attempt* next_attempt() {
    constexpr int patience = 7;  // where players forget what matters, the gap comes down only so far
    const bool second_leads = attempts_[1].gap < attempts_[0].gap;
    Attempt& leader = attempts_[second_leads ? 1 : 0];
    Attempt& other = attempts_[second_leads ? 0 : 1];
    if (other.idle < patience && (leader.idle >= patience || 4 * other.matching.work() < leader.matching.work()))
      return &other;
    return leader.idle < patience ? &leader : nullptr;
  }

  void iterate_and_measure() {
    const double most_work = 2e9 * limits_->effort;
    for (Attempt* attempt = next_attempt(); attempt != nullptr && work() < most_work && !done();
         attempt = next_attempt()) {
      RegretMatching& matching = attempt->matching;
      for (const double next = 8 + 1.6 * matching.iterations(); matching.iterations() < next && work() < most_work;) {
        matching.iterate(*limits_);
        limits_->progress(std::min(1.0, work() / most_work));
      }
      // The tidiest comes first, so that an option which is never right is seen never to be taken.
      measure(whole_weights(*cases_, matching.average(), 0.004), *attempt);
      measure(whole_weights(*cases_, matching.latest(), 0), *attempt);
      measure(whole_weights(*cases_, matching.average(), 0), *attempt);
      ++attempt->idle;
      if (attempt->gap < 0.9 * attempt->mark) {
        attempt->mark = attempt->gap;
        attempt->idle = 0;
      }
    }
  }

  [[nodiscard]] bool done() const { return best_ && best_->worth.gap() <= close_enough_; }

  void measure(Weights weights, Attempt& attempt) {
    if (done() || (best_ && weights == best_->weights)) return;
    const double most_work = work_for_reply(*graph_, work() / 100);
    std::optional<Worth> worth =
        worth_with_secrets(*graph_, edge_chances(*graph_, *cases_, weights), most_work, *limits_);
    if (!worth) return;
    attempt.gap = std::min(attempt.gap, worth->gap());
    if (!best_ || worth->gap() < best_->worth.gap()) best_ = {std::move(weights), std::move(*worth)};
  }

  const GameGraph* graph_;
  const Cases* cases_;
  const SearchLimits* limits_;
  std::array<Attempt, 2> attempts_;
  double close_enough_;
  std::optional<Minimised> best_;
};

}  // namespace

std::optional<Minimised> minimise_regret(const GameGraph& graph, const Cases& cases, const SearchLimits& limits) {
  return RegretSearch(graph, cases, limits).search();
}

}  // namespace sandtable::sim
