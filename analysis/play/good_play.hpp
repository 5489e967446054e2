// Finds how the sides should play, by whichever method suits the game.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/play/goal.hpp"
#include "analysis/play/problem.hpp"
#include "sim/exact.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis {

enum class MethodWanted : std::uint8_t { any, exact, learn };

// As the user asked.
struct PlayRequest {
  std::optional<std::string> side, goal;
  double effort = 1;
  MethodWanted method = MethodWanted::any;
  std::uint64_t seed = 1;  // that of the reported games, from which the search makes another
};

// The same, checked against a game. A copy with some parts changed asks a further question of that game.
struct PlayTask {
  // Throws BadInput if the game has no choices, no such side, or nothing to play for.
  PlayTask(const PlayRequest& request, const rules::Rulebook& book, const rules::Program& program);

  Goal goal;
  std::vector<bool> free;  // by side
  double effort;
  MethodWanted method;
  std::uint64_t seed;  // the search's own
  std::optional<std::uint64_t> most_states;
  decltype(Problem::progress) progress;

  // For the program of that book, with a ratio taken at that level.
  [[nodiscard]] Problem problem(const rules::Rulebook& book, const rules::Program& program, GoalLevel level) const;
};

struct GoodPlay {
  FoundPlay found;
  rules::Rulebook book;  // with that play as its strategies
  GoalLevel level;
  std::string too_large;  // why the exact methods gave way to the learner, if they did
};

// After Ctrl-C, gives the best so far or throws sim::Interrupted. Throws sim::TooManyStates if only the exact methods
// are wanted and the game is too large.
GoodPlay find_good_play(const PlayTask& task, const rules::Rulebook& book, sim::Runner& runner);

// The rows of Goal::rows as the exact methods worked them out; none after learning.
std::optional<sim::ExactResult> exact_rows(const Goal& goal, const rules::MeasurePlan& plan, const FoundPlay& found);

// As in JSON and CSV: "backward_induction", "regret_minimisation" or "learning".
std::string_view method_key(Method method);

}  // namespace sandtable::analysis
