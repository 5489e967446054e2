#include "analysis/experiments/precision.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/estimates/quantity.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

constexpr std::uint64_t batch_unit = 1000;

// An interval narrows with the root of the games. At most `played` once every goal is met, and at most the cap.
double games_needed(const Effort& effort, const std::vector<double>& half_widths, std::uint64_t played) {
  const auto cap = static_cast<double>(effort.trials);
  double needed = 0;
  for (std::size_t goal = 0; goal < effort.goals.size(); ++goal) {
    const double excess = half_widths[goal] / effort.goals[goal].half_width;
    needed = std::max(needed, std::isnan(excess) ? cap : static_cast<double>(played) * excess * excess);
  }
  return std::min(needed, cap);
}

bool goals_are_met(const Effort& effort, const std::vector<double>& half_widths) {
  return std::ranges::equal(half_widths, effort.goals,
                            [](double half_width, const PrecisionGoal& goal) { return half_width <= goal.half_width; });
}

// An early guess may be far out, so the games grow at most fourfold at a time.
std::uint64_t next_boundary(double needed, std::uint64_t played) {
  const auto units = static_cast<std::uint64_t>(std::ceil(needed * 1.02 / batch_unit));
  return std::clamp(units * batch_unit, played + batch_unit, 4 * played);
}

}  // namespace

PrecisionGoal parse_precision(std::string_view argument) {
  const std::size_t equals = argument.rfind('=');
  std::string_view width = equals == std::string_view::npos ? "" : rules::trimmed(argument.substr(equals + 1));
  const bool percent = width.ends_with('%');
  if (percent) width.remove_suffix(1);
  const std::optional<double> number = rules::parse_number(width);
  if (equals == 0 || !number || *number <= 0) {
    throw rules::BadInput(
        fmt::format("--precision {}: write a measure and a half-width above 0, as in MEASURE=0.002 or MEASURE=0.2%",
                    rules::printable(argument)));
  }
  return {std::string(rules::trimmed(argument.substr(0, equals))), percent ? *number / 100 : *number};
}

bool play_in_batches(const Effort& effort, const std::function<std::vector<double>(sim::Games)>& play) {
  std::uint64_t played = 0;
  std::uint64_t boundary = effort.goals.empty() ? effort.trials : batch_unit;
  while (true) {
    boundary = std::min(boundary, effort.trials);
    const std::vector<double> half_widths = play({effort.seed, played + 1, boundary - played});
    played = boundary;
    if (effort.goals.empty() || goals_are_met(effort, half_widths)) return true;
    if (played == effort.trials) return false;
    boundary = next_boundary(games_needed(effort, half_widths, played), played);
  }
}

Played play_with_effort(sim::Runner& runner, const rules::Program& program, const Effort& effort,
                        std::atomic<std::uint64_t>* expected) {
  std::vector<Quantity> watched;
  watched.reserve(effort.goals.size());
  for (const PrecisionGoal& goal : effort.goals) {
    watched.push_back(find_quantity(program.plan, goal.measure, "--precision"));
  }
  Played played;
  const auto play_batch = [&](sim::Games games) {
    sim::Tally batch = runner.play_until_stopped(program, games);
    const bool whole = batch.games == games.count;
    batch.merge(played.tally);
    played.tally = std::move(batch);
    if (!whole) throw sim::Interrupted();
    std::vector<double> half_widths;
    half_widths.reserve(watched.size());
    for (const Quantity& quantity : watched) {
      half_widths.push_back(estimate(program.plan, quantity, played.tally).half_width());
    }
    if (expected != nullptr) *expected = std::llround(games_needed(effort, half_widths, played.tally.games));
    return half_widths;
  };
  try {
    played.precise = play_in_batches(effort, play_batch);
  } catch (const sim::Interrupted&) {
    played.stopped = true;
  }
  return played;
}

}  // namespace sandtable::analysis
