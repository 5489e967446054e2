#include "analysis/play/orders.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/play/orders/fit.hpp"
#include "analysis/play/orders/trial.hpp"
#include "analysis/play/orders/watch.hpp"
#include "analysis/play/orders/wording.hpp"

namespace sandtable::analysis {
namespace orders {
namespace {

double sum_of(const std::vector<double>& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

const rules::ChoicePlan* plan_for(const rules::Plan& plan, const std::string& choice) {
  const auto found = std::ranges::find(plan.choices, choice, [](const auto& one) { return one.choice.value; });
  return found == plan.choices.end() ? nullptr : &*found;
}

// One side's orders for one choice, in the making.
struct Brief {
  std::size_t side = 0, choice = 0;
  const Watched* watched = nullptr;
  std::vector<Fitted> lists;  // none if it is left to the script; from the shortest, and any with dice last
  std::size_t faithful = 0;   // the shortest of those that agree about as often as any
  std::vector<std::vector<double>> payoffs;  // of each list
};

class OrderMaker {
 public:
  OrderMaker(const Problem& problem, sim::Runner& runner) : problem_(problem), book_(*problem.book), runner_(runner) {}

  PlainOrders make(bool in_haste) {
    const double effort = in_haste ? 0.02 : std::clamp(problem_.effort, 0.02, 4.0);
    watch_games(effort);
    runner_.for_each(briefs_.size(), [&](std::size_t i) { fit(briefs_[i]); });
    if (!in_haste) try_in_play(effort);
    PlainOrders made{.strategies = nlohmann::ordered_json::object()};
    for (std::size_t side = 0; side < program_.sides.size(); ++side) {
      if (problem_.free[side]) made.strategies[program_.sides[side].name] = nlohmann::ordered_json::object();
    }
    for (const Brief& brief : briefs_) {
      const ChoiceOrders& orders = made.choices.emplace_back(written(brief));
      if (!brief.lists.empty()) made.strategies[orders.side][orders.choice] = {{"script", orders.script}};
    }
    return made;
  }

 private:
  [[nodiscard]] rules::Program opened(std::vector<bool> sides) const {
    return rules::compile(book_, {.open_sides = std::move(sides)});
  }

  [[nodiscard]] rules::Strategy* strategy_of(std::size_t side) { return book_.strategy_of(book_.sides[side].name); }

  // A die at each decision can stand for a mix of plans only in a short game. In a long one it would dither between
  // them, so the orders describe the likeliest plan.
  bool settle_long_mixes(const BySideAndChoice<double>& rates) {
    constexpr double few_decisions = 8;
    bool changed = false;
    for (std::size_t side = 0; side < rates.size(); ++side) {
      rules::Strategy* strategy = strategy_of(side);
      if (!problem_.free[side] || strategy == nullptr || strategy->plans.size() < 2) continue;
      if (sum_of(rates[side]) <= few_decisions) continue;
      strategy->plans = {rules::Plan(*std::ranges::max_element(strategy->plans, {}, &rules::Plan::weight))};
      changed = true;
    }
    return changed;
  }

  // The work is counted in decisions, and not by the clock.
  [[nodiscard]] std::uint64_t games_for(double decisions, double least, double most) const {
    constexpr double least_a_game_costs = 10;
    return static_cast<std::uint64_t>(
        std::clamp(decisions / std::max(decisions_a_game_, least_a_game_costs), least, most));
  }

  void watch_games(double effort) {
    const std::vector<bool> all(book_.sides.size(), true);
    program_ = opened(all);
    const BySideAndChoice<double> rates = decision_rates(program_, problem_.seed, runner_);
    if (settle_long_mixes(rates)) program_ = opened(all);
    for (const std::vector<double>& of_side : rates) decisions_a_game_ += sum_of(of_side);
    games_watched_ = games_for(500'000 * std::min(effort, 1.0), 100, 50'000);
    watched_ = watch(program_, rates, {.seed = problem_.seed, .count = games_watched_}, runner_);
    for (std::size_t side = 0; side < watched_.size(); ++side) {
      for (std::size_t choice = 0; choice < watched_[side].size(); ++choice) {
        const Watched& watched = watched_[side][choice];
        if (!problem_.free[side] || watched.cases.empty()) continue;
        briefs_.push_back({.side = side, .choice = choice, .watched = &watched});
        // Scripts never adapt, so against them there is nothing to hide.
        if (std::ranges::count(problem_.free, false) > 0) continue;
        any_mixed_ = any_mixed_ || (watched.is_mixed && is_planned(briefs_.back()));
      }
    }
  }

  bool is_planned(const Brief& brief) {
    const rules::Strategy* strategy = strategy_of(brief.side);
    const auto names_it = [&](const rules::Plan& plan) {
      return plan_for(plan, book_.choices[brief.choice].name) != nullptr;
    };
    return strategy != nullptr && std::ranges::any_of(strategy->plans, names_it);
  }

  void fit(Brief& brief) {
    if (!is_planned(brief)) return;
    const rules::ChoiceInfo& choice = program_.choices[brief.choice];
    brief.lists = fit_orders(choice, brief.watched->cases, false, most_orders);
    const auto shortest_close_fit = [](std::vector<Fitted>& lists) {
      const double best = std::ranges::max(lists, {}, &Fitted::agreement).agreement;
      // Where even the longest list is far from the play, its last lines mostly copy quirks.
      const double slack = std::max(0.005, (1 - best) / 6);
      return std::ranges::find_if(lists, [&](const Fitted& one) { return one.agreement >= best - slack; });
    };
    brief.faithful = static_cast<std::size_t>(shortest_close_fit(brief.lists) - brief.lists.begin());
    if (!brief.watched->is_mixed) return;
    std::vector<Fitted> with_dice = fit_orders(choice, brief.watched->cases, true, most_orders);
    brief.faithful = brief.lists.size();
    brief.lists.push_back(std::move(*shortest_close_fit(with_dice)));
  }

  void try_in_play(double effort) {
    book_.strategies = problem_.book->strategies;
    std::vector<rules::Program> programs(book_.sides.size());
    std::vector<std::pair<Brief*, std::size_t>> trials;
    for (Brief& brief : briefs_) {
      if (brief.lists.size() < 2) continue;
      std::vector<bool> alone(programs.size());
      alone[brief.side] = true;
      if (!programs[brief.side].code) programs[brief.side] = opened(alone);
      brief.payoffs.resize(brief.lists.size());
      for (std::size_t i = 0; i < brief.lists.size(); ++i) trials.emplace_back(&brief, i);
    }
    if (trials.empty()) return;
    const std::uint64_t count = games_for(8e6 * effort / static_cast<double>(trials.size()), 100, 50'000);
    const sim::Games games{.seed = problem_.seed, .first = games_watched_ + 1, .count = count};
    runner_.for_each(trials.size(), [&](std::size_t i) {
      const auto [brief, list] = trials[i];
      brief->payoffs[list] = payoffs_under(brief->lists[list].list, brief->choice, programs[brief->side],
                                           problem_.payoffs[brief->side], games, runner_.engine());
    });
  }

  // Against good play many lists do equally well, though a foe who knew them could punish all but the faithful one.
  [[nodiscard]] std::size_t list_kept(const Brief& brief) const {
    if (brief.payoffs.empty()) return brief.faithful;
    const std::vector<double>& best = *std::ranges::max_element(brief.payoffs, {}, sum_of);
    const bool foes_adapt = any_mixed_ || std::ranges::count(problem_.free, true) > 1;
    if (foes_adapt && !falls_short(brief.payoffs[brief.faithful], best, 4)) return brief.faithful;
    const auto good = std::ranges::find_if(brief.payoffs, [&](const auto& one) { return !falls_short(one, best, 1); });
    return static_cast<std::size_t>(good - brief.payoffs.begin());
  }

  [[nodiscard]] std::vector<bool> always_open(std::size_t choice) const {
    const std::vector<rules::Choice::Option>& options = book_.choices[choice].options;
    std::vector<bool> open(program_.choices[choice].options.size());
    for (std::size_t i = 0; i < std::min(options.size(), open.size()); ++i) open[i] = !options[i].condition;
    return open;
  }

  [[nodiscard]] ChoiceOrders written(const Brief& brief) const {
    const rules::ChoiceInfo& choice = program_.choices[brief.choice];
    ChoiceOrders orders{.side = program_.sides[brief.side].name,
                        .choice = choice.name,
                        .agreement = 1,
                        .decisions = brief.watched->decisions};
    if (brief.lists.empty()) {
      const rules::Formula& script = book_.choices[brief.choice].script;
      orders.script = script ? script.text().value : "random_option";
      orders.lines = {script ? "follow the script: " + orders.script : "choose at random"};
      return orders;
    }
    const Fitted& kept = brief.lists[list_kept(brief)];
    orders.lines = order_lines(kept.list, choice, always_open(brief.choice));
    orders.script = order_script(kept.list, choice, always_open(brief.choice));
    orders.agreement = kept.agreement;
    return orders;
  }

  const Problem& problem_;
  rules::Rulebook book_;
  sim::Runner& runner_;
  rules::Program program_;  // with every side open
  double decisions_a_game_ = 0;
  std::uint64_t games_watched_ = 0;
  BySideAndChoice<Watched> watched_;
  std::vector<Brief> briefs_;
  bool any_mixed_ = false;
};

}  // namespace
}  // namespace orders

PlainOrders plain_orders(const Problem& problem, sim::Runner& runner) {
  try {
    return orders::OrderMaker(problem, runner).make(false);
  } catch (const sim::Interrupted&) {
    sim::Runner unstoppable(1, nullptr, runner.engine());
    return orders::OrderMaker(problem, unstoppable).make(true);
  }
}

}  // namespace sandtable::analysis
