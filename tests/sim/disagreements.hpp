// Ways of playing that must give the same result. Each function says where they do not, or gives "".
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/exact.hpp"
#include "sim/player.hpp"
#include "sim/trace.hpp"

namespace sandtable::test {

// What comes of the first games of seed 1.
struct Outcome {
  sim::Tally tally;   // of the games before any error
  std::string error;  // with its place and game

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

inline Outcome outcome_of(const rules::Program& program, std::uint64_t games,
                          sim::Engine engine = sim::Engine::native) {
  sim::Player player(program, engine);
  try {
    player.play({.count = games});
    return {.tally = player.take()};
  } catch (const sim::PlayError& error) {
    Outcome before = outcome_of(program, error.game() - 1, engine);
    before.error += error.what();
    return before;
  }
}

inline std::string row_name(const rules::Program& program, rules::RowId row) {
  for (const rules::Cell& cell : rules::list_cells(program.plan, {row})) {
    if (cell.top == row) return "the count of " + cell.name;
    if (cell.bottom == row) return "the divisor of " + cell.name;
  }
  return "counter " + std::to_string(row.counter) + " at key " + std::to_string(row.key);
}

inline std::string difference(const std::string& ways, const rules::Program& program, const Outcome& one,
                              const Outcome& other) {
  if (one == other) return "";
  if (one.error != other.error) return ways + " differ in their errors:\n" + one.error + "\nagainst\n" + other.error;
  for (const sim::Tally* tally : {&one.tally, &other.tally}) {
    for (const auto& [row, sums] : tally->rows) {
      if (one.tally.sums(row) == other.tally.sums(row)) continue;
      const auto total = [&, id = row](const Outcome& outcome) {
        return std::to_string(static_cast<std::int64_t>(outcome.tally.sums(id).sum));
      };
      return ways + " differ in " + row_name(program, row) + ": " + total(one) + " against " + total(other);
    }
  }
  return ways + " differ in their products of counts, or in the number of games";
}

inline std::uint64_t games_at_step_limit(const rules::Program& program, const sim::Tally& tally) {
  return static_cast<std::uint64_t>(tally.sums(rules::find_cell(program.plan, "limit_rate").value().top).sum);
}

inline std::string engine_disagreement(const rules::Program& program, std::uint64_t games) {
  const Outcome interpreted = outcome_of(program, games, sim::Engine::interpreter);
  const Outcome native = outcome_of(program, games);
  if (native != interpreted || !sim::has_native_engine())
    return difference("machine code and the interpreter", program, native, interpreted);
  // Machine code hands an error or a limit to the interpreter. To hand over any other game would hide a fault.
  sim::Player player(program);
  player.play({.count = native.tally.games});
  if (player.interpreted_games() <= games_at_step_limit(program, native.tally)) return "";
  return "machine code gave up a game that had no error and met no limit";
}

inline std::string pass_disagreement(const rules::Rulebook& book, std::uint64_t games) {
  const rules::Program optimised = rules::compile(book);
  const rules::Program plain = rules::compile(book, {.optimise = false});
  const std::string found =
      difference("passes on and off", optimised, outcome_of(optimised, games), outcome_of(plain, games));
  return found.empty() ? engine_disagreement(plain, games) : found;
}

// Narration works out some formulas that play has no need of. Those can use steps, or go wrong, so only games that
// come to a proper end are compared.
inline std::string replay_disagreement(const rules::Rulebook& book, std::uint64_t games) {
  const rules::Program program = rules::compile(book);
  const rules::Program narrated = rules::compile(book, {.narrate = true});
  sim::Player player(program);
  const std::uint64_t without_error = outcome_of(program, games).tally.games;
  for (std::uint64_t game = 1; game <= without_error; ++game) {
    player.play({.first = game, .count = 1});
    const Outcome sampled{.tally = player.take()};
    const sim::Trace trace = sim::trace(narrated, 1, game);
    if (trace.ending == sim::Trace::Ending::fault || trace.ending == sim::Trace::Ending::step_limit) continue;
    if (games_at_step_limit(program, sampled.tally) > 0 || sampled.tally == trace.tally) continue;
    return difference("play and replay", program, sampled, {.tally = trace.tally});
  }
  return "";
}

inline std::string any_disagreement(const rules::Rulebook& book, std::uint64_t games) {
  std::string found = engine_disagreement(rules::compile(book), games);
  if (found.empty()) found = pass_disagreement(book, games);
  return found.empty() ? replay_disagreement(book, games) : found;
}

// The first row whose mean is further from the exact one than `errors` standard errors and `counts` more.
inline std::string stray_row(const rules::Program& program, sim::ExactResult exact, const sim::Tally& tally,
                             double errors, double counts) {
  const auto games = static_cast<double>(tally.games);
  for (const auto& [row, sums] : tally.rows) exact.rows.try_emplace(row, 0);
  for (const auto& [row, expected] : exact.rows) {
    const double mean = static_cast<double>(tally.sums(row).sum) / games;
    const double variance = std::max(0.0, static_cast<double>(tally.sums(row).squares) / games - mean * mean);
    if (std::abs(mean - expected) <= errors * std::sqrt(variance / games) + counts / games) continue;
    return "the mean of " + row_name(program, row) + " is " + std::to_string(mean) + " when sampled, and " +
           std::to_string(expected) + " when solved";
  }
  return "";
}

inline std::string sampling_disagreement(const rules::Program& program, const sim::ExactResult& exact,
                                         std::uint64_t games) {
  // Where chance plays no part, a few games hit every mean, and those rules may be very long.
  const Outcome few = outcome_of(program, 7);
  if (few.error.empty() && stray_row(program, exact, few.tally, 0, 1e-9).empty()) return "";
  const Outcome many = outcome_of(program, games);
  if (!many.error.empty()) return "sampling meets an error that solving does not: " + many.error;
  // The counts allow for what is too rare to show its variance.
  return stray_row(program, exact, many.tally, 5, 12);
}

}  // namespace sandtable::test
