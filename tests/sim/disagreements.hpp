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

inline Outcome outcome_of(const rules::Program& program, std::uint64_t games) {
  sim::Player player(program);
  try {
    player.play({.count = games});
    return {.tally = player.take()};
  } catch (const sim::PlayError& error) {
    Outcome before = outcome_of(program, error.game() - 1);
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

inline bool met_step_limit(const rules::Program& program, const sim::Tally& tally) {
  return tally.sums(rules::find_cell(program.plan, "limit_rate").value().top).sum > 0;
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
    if (met_step_limit(program, sampled.tally) || sampled.tally == trace.tally) continue;
    return difference("play and replay", program, sampled, {.tally = trace.tally});
  }
  return "";
}

inline std::string any_disagreement(const rules::Rulebook& book, std::uint64_t games) {
  return replay_disagreement(book, games);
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
