// The plans that each side has so far, and the mix of them that holds up best against all the others'.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "analysis/play/learning/tryout.hpp"

namespace sandtable::analysis {

class StrategyPool {
 public:
  enum class Role : std::uint8_t {
    ordinary,
    rounded,  // learned against a moving opponent, so it is preferred where the games cannot tell
  };

  explicit StrategyPool(sim::Arena& arena) : arena_(arena), members_(arena.sides()) {}

  void add(int side, const sim::Tactics& tactics, Role role);
  // A few plans for each side, of at least that role if it has any. `for_each_pairing` is the work for one line-up.
  [[nodiscard]] sim::Lineup solve(const sim::Lineup& last, sim::Work for_each_pairing, Role least = Role::ordinary);
  // Of two sides, after solve: which of its mixes in these line-ups does best against its worst enemy in the pool.
  [[nodiscard]] sim::Mixture securest(int side, const std::vector<sim::Lineup>& lineups) const;

 private:
  struct Member {
    sim::Tactics tactics;
    Role role;
  };

  void fill_table(sim::Work for_each_pairing);
  [[nodiscard]] std::vector<std::size_t> eligible(int side, Role least) const;
  [[nodiscard]] std::vector<double> merits_against_each(int side, std::size_t member) const;
  [[nodiscard]] sim::Mixture by_table(int side, Role least) const;
  [[nodiscard]] sim::Lineup by_fictitious_play(sim::Lineup lineup, sim::Work for_each_pairing, Role least) const;
  [[nodiscard]] sim::Mixture mixture(int side, const std::vector<double>& shares, std::size_t most) const;

  sim::Arena& arena_;
  std::vector<std::vector<Member>> members_;  // by side
  std::map<std::pair<std::size_t, std::size_t>, SampleMean>
      table_;  // of two sides: the first's payoff less the other's
};

}  // namespace sandtable::analysis
