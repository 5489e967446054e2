#include "analysis/play/orders/trial.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/choosing.hpp"

namespace sandtable::analysis::orders {
namespace {

class OrderFollower : public sim::Chooser {
 public:
  OrderFollower(const OrderList& list, std::size_t choice, const rules::ChoiceInfo& info)
      : list_(list), choice_(static_cast<int>(choice)), info_(info) {}

  int choose(const rules::Decision& decision, std::uint64_t luck) override {
    if (decision.choice != choice_) return rules::follow_script;
    const Pick* pick = pick_followed(list_, info_, decision);
    return pick == nullptr ? 0 : picked(*pick, info_, decision, luck);
  }

 private:
  const OrderList& list_;
  int choice_;
  const rules::ChoiceInfo& info_;
};

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double deviation_of(const std::vector<double>& values) {
  const double mean = mean_of(values);
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return std::sqrt(squares / static_cast<double>(values.size()));
}

}  // namespace

std::vector<double> payoffs_under(const OrderList& list, std::size_t choice, const rules::Program& program,
                                  const Payoff& payoff, sim::Games games, sim::Engine engine) {
  sim::ChoosingPlayer player(program, engine);
  OrderFollower follower(list, choice, program.choices[choice]);
  std::vector<double> payoffs;
  for (std::uint64_t game = 0; game < games.count; ++game) {
    player.play(games.seed, games.first + game, follower);
    double& earned = payoffs.emplace_back(payoff.constant);
    for (const auto& [row, worth] : payoff.rows) earned += worth * player.count(row);
  }
  return payoffs;
}

bool falls_short(const std::vector<double>& payoffs, const std::vector<double>& best, double errors) {
  constexpr double worth_an_order = 0.005;  // of the spread of the payoff: a quarter of a point in an even game
  std::vector<double> shortfalls(best.size());
  std::ranges::transform(best, payoffs, shortfalls.begin(), std::minus());
  const double error = deviation_of(shortfalls) / std::sqrt(static_cast<double>(best.size()));
  return mean_of(shortfalls) > std::max(worth_an_order * deviation_of(best), errors * error);
}

}  // namespace sandtable::analysis::orders
