// What the sides' strategies decided over sampled games.
#pragma once

#include <cstdint>
#include <vector>

#include "rules/compile/program.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis::orders {

// One thing that a player was shown, however often.
struct Case {
  std::vector<std::int32_t> options, seen, seen_of_options;
  std::vector<double> shares;  // how often he took each option
  double weight = 0;           // how many decisions it stands for

  [[nodiscard]] rules::Decision decision() const {
    return {.options = options, .seen = seen, .seen_of_options = seen_of_options};
  }
};

// Of one side at one choice.
struct Watched {
  std::vector<Case> cases;  // a fair sample of them, if there were very many
  std::uint64_t decisions = 0;
  bool is_mixed = false;  // shown the same thing twice, he often did different things
};

template <class Each>
using BySideAndChoice = std::vector<std::vector<Each>>;

// The decisions that are met in a game, on average. The program has every side open, here and below.
BySideAndChoice<double> decision_rates(const rules::Program& program, std::uint64_t seed, sim::Runner& runner);

// Each side makes an occasional slip, which is not recorded, so that the orders also cover games that go astray.
BySideAndChoice<Watched> watch(const rules::Program& program, const BySideAndChoice<double>& rates, sim::Games games,
                               sim::Runner& runner);

}  // namespace sandtable::analysis::orders
