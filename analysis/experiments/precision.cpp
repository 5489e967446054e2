#include "analysis/experiments/precision.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

constexpr std::uint64_t batch_unit = 1000;
constexpr std::uint64_t most_games_unvaried = 1'000'000;

bool is_met(const PrecisionGoal& goal, const Estimate& estimate) {
  return !estimate.is_rough() && estimate.half_width() <= goal.half_width;
}

// Some means cannot vary, and waiting for them would take every such job to the cap.
bool is_over(const PrecisionGoal& goal, const Estimate& estimate, std::uint64_t played) {
  return is_met(goal, estimate) || (estimate.support == Support::unvaried && played >= most_games_unvaried);
}

// An interval narrows with the root of the games. Just `played` once every goal is met, and at most the cap.
double games_needed(const Effort& effort, const std::vector<Estimate>& estimates, std::uint64_t played) {
  const auto cap = static_cast<double>(effort.trials);
  double needed = 0;
  for (std::size_t goal = 0; goal < effort.goals.size(); ++goal) {
    const Estimate& estimate = estimates[goal];
    if (is_over(effort.goals[goal], estimate, played)) continue;
    const double excess = estimate.half_width() / effort.goals[goal].half_width;
    const double growth = std::max(excess * excess, estimate.is_rough() ? 2.0 : 0.0);
    needed = std::max(needed, std::isnan(excess) ? cap : static_cast<double>(played) * growth);
  }
  return std::min(std::max(needed, static_cast<double>(played)), cap);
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

Quantity goal_quantity(const rules::MeasurePlan& plan, const PrecisionGoal& goal) {
  Quantity quantity = find_quantity(plan, goal.measure, "--precision");
  if (quantity.kind == Quantity::Kind::longest) {
    throw rules::BadInput(fmt::format("--precision: {} is only the longest seen, and has no interval; try {}.p99",
                                      rules::in_quotes(quantity.name), measure_of(plan, quantity).name));
  }
  return quantity;
}

std::string precision_warning(const std::string& goals, std::uint64_t games, std::uint64_t cap) {
  if (games < cap) {
    return fmt::format("the precision {} is not known to be met, as a mean never varied in {} games", goals,
                       show_count(games));
  }
  return fmt::format("the cap of {} games was met before the precision {}; --trials raises it", show_count(cap), goals);
}

bool play_in_batches(const Effort& effort, const std::function<std::vector<Estimate>(sim::Games)>& play) {
  std::uint64_t played = 0;
  std::uint64_t boundary = effort.goals.empty() ? effort.trials : batch_unit;
  while (true) {
    boundary = std::min(boundary, effort.trials);
    const std::vector<Estimate> estimates = play({effort.seed, played + 1, boundary - played});
    played = boundary;
    if (std::ranges::equal(effort.goals, estimates, is_met)) return true;
    const auto over = [&](const PrecisionGoal& goal, const Estimate& found) { return is_over(goal, found, played); };
    if (played == effort.trials || std::ranges::equal(effort.goals, estimates, over)) return false;
    boundary = next_boundary(games_needed(effort, estimates, played), played);
  }
}

Played play_with_effort(sim::Runner& runner, const rules::Program& program, const Effort& effort,
                        std::atomic<std::uint64_t>* expected) {
  std::vector<Quantity> watched;
  watched.reserve(effort.goals.size());
  for (const PrecisionGoal& goal : effort.goals) watched.push_back(goal_quantity(program.plan, goal));
  Played played;
  const auto play_batch = [&](sim::Games games) {
    sim::Tally batch = runner.play_until_stopped(program, games);
    const bool whole = batch.games == games.count;
    batch.merge(played.tally);
    played.tally = std::move(batch);
    if (!whole) throw sim::Interrupted();
    std::vector<Estimate> estimates;
    estimates.reserve(watched.size());
    for (const Quantity& quantity : watched) estimates.push_back(estimate(program.plan, quantity, played.tally));
    if (expected != nullptr) *expected = std::llround(games_needed(effort, estimates, played.tally.games));
    return estimates;
  };
  try {
    played.precise = play_in_batches(effort, play_batch);
  } catch (const sim::Interrupted&) {
    played.stopped = true;
  }
  return played;
}

}  // namespace sandtable::analysis
