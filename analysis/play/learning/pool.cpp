#include "analysis/play/learning/pool.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/estimates/matrix_game.hpp"

namespace sandtable::analysis {
namespace {

constexpr std::size_t most_plans_in_mix = 4;

double benefit_of_doubt(StrategyPool::Role role, const SampleMean& result) {
  return role == StrategyPool::Role::rounded ? 2 * result.error + 0.005 * result.spread : 0;
}

}  // namespace

void StrategyPool::add(int side, const sim::Tactics& tactics, Role role) {
  std::vector<Member>& members = members_[side];
  if (std::ranges::find(members, tactics, &Member::tactics) == members.end()) members.push_back({tactics, role});
}

sim::Lineup StrategyPool::solve(const sim::Lineup& last, sim::Work for_each_pairing, Role least) {
  if (members_.size() != 2) return by_fictitious_play(last, for_each_pairing, least);
  fill_table(for_each_pairing);
  return {by_table(0, least), by_table(1, least)};
}

sim::Mixture StrategyPool::securest(int side, const std::vector<sim::Lineup>& lineups) const {
  const auto at_worst = [&](const sim::Lineup& lineup) {
    std::vector<double> totals(members_[1 - side].size());
    for (const auto& [tactics, share] : lineup[side]) {
      const auto member = std::ranges::find(members_[side], tactics, &Member::tactics) - members_[side].begin();
      const std::vector<double> merits = merits_against_each(side, member);
      for (std::size_t other = 0; other < totals.size(); ++other) totals[other] += share * merits[other];
    }
    return std::ranges::min(totals);
  };
  return (*std::ranges::max_element(lineups, {}, at_worst))[side];
}

void StrategyPool::fill_table(sim::Work for_each_pairing) {
  constexpr std::uint64_t most_games = 30'000;
  for (std::size_t row = 0; row < members_[0].size(); ++row) {
    std::vector<std::size_t> columns;
    std::vector<sim::Lineup> lineups;
    for (std::size_t column = 0; column < members_[1].size(); ++column) {
      if (table_.contains({row, column})) continue;
      columns.push_back(column);
      lineups.push_back({sim::Mixture{{members_[0][row].tactics, 1}}, sim::Mixture{{members_[1][column].tactics, 1}}});
    }
    std::vector<sim::Returns> returns =
        arena_.compare(lineups, for_each_pairing * static_cast<double>(lineups.size()), most_games);
    for (std::size_t place = 0; place < columns.size(); ++place) {
      std::vector<double>& leads = returns[place].payoffs[0];
      std::ranges::transform(leads, returns[place].payoffs[1], leads.begin(), std::minus());
      table_[{row, columns[place]}] = sample_mean(leads);
    }
  }
}

std::vector<std::size_t> StrategyPool::eligible(int side, Role least) const {
  least = std::min(least, std::ranges::max_element(members_[side], {}, &Member::role)->role);
  std::vector<std::size_t> found;
  for (std::size_t member = 0; member < members_[side].size(); ++member) {
    if (members_[side][member].role >= least) found.push_back(member);
  }
  return found;
}

std::vector<double> StrategyPool::merits_against_each(int side, std::size_t member) const {
  std::vector<double> merits;
  for (std::size_t other = 0; other < members_[1 - side].size(); ++other) {
    const SampleMean& lead = table_.at(side == 0 ? std::pair(member, other) : std::pair(other, member));
    merits.push_back((side == 0 ? lead.mean : -lead.mean) + benefit_of_doubt(members_[side][member].role, lead));
  }
  return merits;
}

sim::Mixture StrategyPool::by_table(int side, Role least) const {
  const std::vector<std::size_t> rows = eligible(side, least);
  Payoffs merits(rows.size());
  std::ranges::transform(rows, merits.begin(), [&](std::size_t member) { return merits_against_each(side, member); });
  const Equilibrium equilibrium = solve_matrix_game(merits);
  std::vector<double> shares(members_[side].size());
  for (std::size_t row = 0; row < rows.size(); ++row) shares[rows[row]] = equilibrium.row_mix[row];
  return mixture(side, shares, most_plans_in_mix);
}

// A table of three sides or more would be too large. In turn, each side adds its best reply to the others' mixes.
sim::Lineup StrategyPool::by_fictitious_play(sim::Lineup lineup, sim::Work for_each_pairing, Role least) const {
  constexpr int rounds = 4;
  std::vector<std::vector<double>> shares(members_.size());
  for (int round = 1; round <= rounds; ++round) {
    for (int side = 0; side < std::ssize(members_); ++side) {
      if (members_[side].size() == 1) continue;
      const std::vector<std::size_t> able = eligible(side, least);
      std::vector<sim::Tactics> entrants(able.size());
      std::ranges::transform(able, entrants.begin(),
                             [&](std::size_t member) { return members_[side][member].tactics; });
      const std::vector<sim::Returns> returns =
          Tryout{arena_, side, lineup}.play(entrants, for_each_pairing * static_cast<double>(able.size()) / rounds);
      std::vector<double> merits;
      for (std::size_t place = 0; place < able.size(); ++place) {
        const SampleMean payoff = sample_mean(returns[place].payoffs[side]);
        merits.push_back(payoff.mean + benefit_of_doubt(members_[side][able[place]].role, payoff));
      }
      shares[side].resize(members_[side].size());
      shares[side][able[std::ranges::max_element(merits) - merits.begin()]] += round;
      lineup[side] = mixture(side, shares[side], most_plans_in_mix);
    }
  }
  return lineup;
}

sim::Mixture StrategyPool::mixture(int side, const std::vector<double>& shares, std::size_t most) const {
  const double least = 0.02 * std::accumulate(shares.begin(), shares.end(), 0.0);
  sim::Mixture mix;
  for (std::size_t member = 0; member < shares.size(); ++member) {
    if (shares[member] >= least) mix.emplace_back(members_[side][member].tactics, shares[member]);
  }
  std::ranges::stable_sort(mix, std::greater(), [](const auto& part) { return part.second; });
  mix.resize(std::min(mix.size(), most));
  double total = 0;
  for (const auto& part : mix) total += part.second;
  for (auto& part : mix) part.second /= total;
  return mix;
}

}  // namespace sandtable::analysis
