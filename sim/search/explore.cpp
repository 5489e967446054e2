#include "sim/search/explore.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "sim/engine/fault.hpp"
#include "sim/search/survey.hpp"

namespace sandtable::sim {
namespace {

class Explorer {
 public:
  Explorer(const GameToSolve& game, const ExploreOptions& options, const SearchLimits& limits)
      : game_(&game), options_(&options), limits_(&limits), stepper_(game) {
    graph().sides = static_cast<int>(game.program->sides.size());
    graph().endless = options.endless;
    graph().endless.insert(graph().endless.end(), {0, 1});
    graph().close_node(GameGraph::chance, 0);
    states_.add("over");
    states_.add("");
    first_turns_.resize(2);
  }

  Explored explore() {
    constexpr std::size_t worth_a_survey = 30'000;
    for (std::size_t check = worth_a_survey; graph().size() < states_.size() && whole();) {
      expand(graph().size());
      if (graph().size() % 256 == 0) look_up();
      if (states_.size() < check || !whole()) continue;
      if (check == worth_a_survey && looks_larger_than(2 * options_->most_states, stepper_, *limits_)) {
        found_.ending = Explored::Ending::too_large;
      } else {
        leave_out_the_unlikely();
      }
      check *= 2;
    }
    if (whole()) look_up();
    if (!whole()) return {.ending = found_.ending};
    states_ = {};
    set_scale();
    sort_graph(graph());
    return std::move(found_);
  }

 private:
  GameGraph& graph() { return found_.graph; }
  [[nodiscard]] bool whole() const { return found_.ending == Explored::Ending::whole; }

  // Time and memory go with the number of edges and the size of a state, as well as with the number of states.
  void look_up() {
    constexpr double most_memory = sizeof(void*) < 8 ? 5e8 : 4e9;
    limits_->throw_if_stopped();
    const auto most = static_cast<double>(options_->most_states);
    const auto memory = static_cast<double>(states_.memory() + found_.cases.memory() + 2 * steps_.memory());
    const double share = std::max({static_cast<double>(states_.size()) / most, work_ / (1e7 + 500 * most),
                                   memory / std::min(most_memory, 1e7 + 180 * most)});
    if (share > 1) found_.ending = Explored::Ending::too_large;
    limits_->progress(0);  // nothing tells how many states are still to come
  }

  void expand(NodeId node) {
    stepper_.load(states_.state(node));
    if (stepper_.at_choice()) return expand_choice(node);
    arrivals_.resize(std::max<std::size_t>(arrivals_.size(), 1));
    for (const Outcome& outcome : stepper_.outcomes()) {
      take(outcome.value, arrivals_[0]);
      add_edge(node, arrivals_[0], outcome.chance);
      if (graph().edges.size() % 4096 == 0) look_up();
      if (!whole()) return;
    }
    graph().close_node(GameGraph::chance, 0);
  }

  void expand_choice(NodeId node) {
    constexpr std::size_t large = 200'000;
    const rules::Decision decision = stepper_.decision();
    const std::size_t options = decision.options.size();
    arrivals_.resize(std::max(arrivals_.size(), options + 1));
    const auto arrivals = std::span(arrivals_).first(options);
    for (std::size_t option = 0; option < options; ++option) take(static_cast<int>(option), arrivals[option]);

    const std::uint32_t cases = found_.cases.size();
    const std::uint32_t number = found_.cases.add(decision);
    if (number == cases) found_.cases.prefer(number, decision.scripted >= 0 ? decision.scripted : scripted(arrivals));

    const auto wins = [&](const Arrival& one) {
      return one.state.empty() && one.turns == 0 && one.gains[decision.side] >= options_->sure_win[decision.side];
    };
    const bool can_win = states_.size() > large && !options_->sure_win.empty() && std::ranges::any_of(arrivals, wins);
    for (Arrival& arrival : arrivals) {
      const bool followed = !can_win || wins(arrival);
      if (!followed) arrival.state.clear();
      found_.wins_taken = found_.wins_taken || !followed;
      add_edge(node, arrival, 1, followed);
    }
    graph().close_node(decision.side, number);
  }

  // The option that comes to the same as the script, or else the first.
  int scripted(std::span<const Arrival> arrivals) {
    Arrival& script = arrivals_.back();
    try {
      stepper_.take(rules::follow_script, script);
    } catch (const Fault&) {
      return 0;  // a script need only work in the games that it plays itself
    }
    const auto is_same = [&](const Arrival& one) { return one.state == script.state && one.gains == script.gains; };
    // Options that come to the same are still counted apart.
    auto same = std::ranges::find_if(
        arrivals, [&](const Arrival& one) { return is_same(one) && one.counts_hash == script.counts_hash; });
    if (same == arrivals.end()) same = std::ranges::find_if(arrivals, is_same);
    return same == arrivals.end() ? 0 : static_cast<int>(same - arrivals.begin());
  }

  void take(int outcome, Arrival& arrival) {
    if (!stepper_.take(outcome, arrival)) found_.ending = Explored::Ending::turn_matters;
    work_ += 60 + static_cast<double>(arrival.state.size());
  }

  void add_edge(NodeId from, const Arrival& arrival, double chance, bool followed = true) {
    const NodeId to = arrival.state.empty() ? GameGraph::over : states_.add(arrival.state);
    if (to == first_turns_.size()) {
      first_turns_.push_back(first_turns_[from] + arrival.turns);
      if (first_turns_.back() > game_->turn_limit) found_.ending = Explored::Ending::turn_matters;
    }
    graph().edges.push_back({to, step_for(arrival, chance, followed)});
  }

  std::uint32_t step_for(const Arrival& arrival, double chance, bool followed) {
    const double head = followed ? chance : -1;
    key_.resize(sizeof(double) * (1 + arrival.gains.size()));
    std::memcpy(key_.data(), &head, sizeof head);
    std::memcpy(key_.data() + sizeof head, arrival.gains.data(), key_.size() - sizeof head);
    const std::uint32_t step = steps_.add(key_);
    if (step == graph().steps.size()) {
      graph().steps.push_back({chance, arrival.turns, followed, static_cast<std::uint32_t>(graph().gains.size())});
      graph().gains.insert(graph().gains.end(), arrival.gains.begin(), arrival.gains.end());
    }
    return step;
  }

  // Some games have no last state, as when a total can always grow by one more lucky throw. They end here once no
  // play has more than a negligible chance of getting farther.
  void leave_out_the_unlikely() {
    constexpr double negligible = 1e-15;
    constexpr int least_sweeps = 10;
    constexpr int most_sweeps = 1000;
    std::vector<double> beyond(states_.size(), 1);
    std::fill_n(beyond.begin(), graph().size(), 0);
    if (sweep_back(beyond) > negligible) return;  // which is a bound from below
    std::fill(beyond.begin() + 1, beyond.end(), 1);
    // A sweep may see only one throw farther, so it goes on for as long as the bound keeps falling.
    for (int sweep = 0; sweep < most_sweeps && beyond[1] > negligible; ++sweep) {
      const double before = beyond[1];
      if (sweep_back(beyond) > 0.97 * before && sweep >= least_sweeps) break;
    }
    if (beyond[1] > negligible) return;
    found_.left_out = beyond[1];
    const std::uint32_t step = step_for({.gains = std::vector<double>(graph().columns())}, 1, true);
    while (graph().size() < states_.size()) {
      graph().edges.push_back({GameGraph::over, step});
      graph().close_node(GameGraph::chance, 0);
    }
  }

  double sweep_back(std::vector<double>& beyond) {
    limits_->throw_if_stopped();
    for (NodeId node = graph().size() - 1; node > GameGraph::over; --node) {
      double chance = 0;
      for (std::uint32_t edge = graph().first_edge(node); edge < graph().last_edge(node); ++edge) {
        const double along = graph().step(edge).chance * beyond[graph().edges[edge].to];
        chance = graph().movers[node] == GameGraph::chance ? chance + along : std::max(chance, along);
      }
      beyond[node] = chance < least_chance ? 0 : chance;
    }
    return beyond[1];
  }

  void set_scale() {
    double most = 0;
    for (const GameGraph::Step& step : graph().steps) {
      for (int side = 0; side < graph().sides; ++side)
        most = std::max(most, std::abs(graph().gains[step.gains + side]));
    }
    graph().scale = most > 0 ? most : 1;
  }

  const GameToSolve* game_;
  const ExploreOptions* options_;
  const SearchLimits* limits_;
  Stepper stepper_;
  Frontier states_, steps_;
  std::vector<int> first_turns_;  // by node: the turn in which it was first met
  std::vector<Arrival> arrivals_;
  std::string key_;
  double work_ = 0;
  Explored found_;
};

}  // namespace

Explored explore(const GameToSolve& game, const ExploreOptions& options, const SearchLimits& limits) {
  try {
    return Explorer(game, options, limits).explore();
  } catch (const Fault& fault) {
    rules::Diagnostic error = fault.describe(*game.program->code);
    throw rules::BadInput(std::move(error.place),
                          error.message + " (in some of the games that the dice and the choices allow)");
  }
}

}  // namespace sandtable::sim
