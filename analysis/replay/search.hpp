// Finds a game worth telling among the games of a run. The answer does not depend on the number of threads.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>

#include "rules/book/rulebook.hpp"
#include "rules/compile/program.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis {

struct Wanted {
  std::optional<rules::Text> where;  // a condition on the finished game
  std::optional<rules::Text> most;   // a number to make as large as can be; without it, the first game will do
};

struct FoundGame {
  std::uint64_t game = 0;
  std::int32_t amount = 0;  // of `most`
};

// The earliest among equals. `searched` counts the games as they are passed, for a progress bar.
std::optional<FoundGame> find_game(const rules::Rulebook& book, const Wanted& wanted, sim::Games games,
                                   sim::Runner& runner, std::atomic<std::uint64_t>& searched);

// The rules' measure of how long a chain is: a distribution per episode, for choice one in the headline.
// In rules with no episodes, any distribution of their own. Nothing if there is none.
std::optional<std::string> chain_measure(const rules::Rulebook& book);

}  // namespace sandtable::analysis
