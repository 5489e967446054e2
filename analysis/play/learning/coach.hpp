// Watches some games to see what each side has to decide, and gets learners ready for it.
#pragma once

#include <vector>

#include "analysis/play/learning/tryout.hpp"
#include "sim/learning/training.hpp"

namespace sandtable::analysis {

class Coach {
 public:
  // The free sides play as in the line-up, but stray from it, some games a little and some wholly.
  Coach(sim::Arena& arena, const sim::Lineup& lineup, const std::vector<bool>& free, sim::Work allowed);

  [[nodiscard]] bool decides(int side) const;
  // Of the payoff, in those games.
  [[nodiscard]] double spread(int side) const { return sample_mean(survey_.returns.payoffs[side]).spread; }
  [[nodiscard]] double highest_payoff(int side) const;
  // What a whole margin of losses is worth as a sign of the payoff. It may be 0, or less.
  [[nodiscard]] double per_margin(int side) const;

  // The best of the simple plans, found by changing one choice at a time. They can try at once what a learner
  // would come to only through many small steps, each of which might lose.
  [[nodiscard]] sim::Tactics best_rules_of_thumb(const Tryout& tryout, sim::Work allowed) const;

  struct Start {
    float doubt = 0;             // how often it departs from the side's play in the line-up; at 1 it starts blank
    bool keeps_scripts = false;  // those that it cannot imitate, because they go by what it does not see
  };
  [[nodiscard]] sim::Learner learner(int side, const sim::Lineup& lineup, Start start, sim::Work allowed) const;

  // A sample of the side's decisions, by choice.
  [[nodiscard]] std::vector<sim::Records> decisions(int side, const sim::Lineup& lineup, sim::Work allowed) const;

 private:
  sim::Arena& arena_;
  sim::Arena::Watched survey_;
};

}  // namespace sandtable::analysis
