#include "analysis/play/good_play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/play/learn.hpp"
#include "analysis/play/small_game.hpp"
#include "rules/strategy/strategy.hpp"
#include "rules/text/unicode.hpp"
#include "sim/streams.hpp"

namespace sandtable::analysis {
namespace {

void check_that_it_has_choices(const rules::Program& program) {
  if (std::ranges::any_of(program.choices, &rules::ChoiceInfo::is_used)) return;
  if (!program.choices.empty()) {
    throw rules::BadInput(fmt::format(
        R"(this game has no choices to solve, as no rule says "choose"; put "choose {}" among the steps where a player decides)",
        rules::printable(program.choices.front().name)));
  }
  throw rules::BadInput(
      "this game has no choices, so there is nothing to solve. To add one, write\n"
      R"(  "choices": {"stance": {"options": {"fire": {"do": "..."}, "wait": {}}, "script": "fire"}})"
      "\nand put \"choose stance\" among the steps where a player decides. The scenario pig is a small example.");
}

std::vector<bool> sides_to_improve(const std::vector<std::string>& sides, const std::optional<std::string>& typed) {
  std::vector<bool> free(sides.size(), !typed);
  if (!typed) return free;
  const auto side = std::ranges::find(sides, rules::composed(*typed));
  if (side == sides.end()) {
    throw rules::BadInput(
        fmt::format("--for: unknown side {}{}", rules::in_quotes(*typed), rules::suggestion(*typed, sides)));
  }
  free[side - sides.begin()] = true;
  return free;
}

Goal goal_of_request(const PlayRequest& request, const rules::Rulebook& book, const rules::Program& program) {
  check_that_it_has_choices(program);
  return {book, program, request.goal};
}

// A ratio is made large by making top - level * bottom large, and moving the level to where the ratio then stands,
// until it stays there (Dinkelbach, 1967). Any other goal takes one round.
class PlaySearch {
 public:
  PlaySearch(const PlayTask& task, const rules::Rulebook& book, sim::Runner& runner)
      : task_(&task), book_(&book), runner_(&runner), program_(rules::compile(book)) {
    if (!task.goal.is_ratio()) return;
    const sim::Tally pilot = runner.play(program_, pilot_games());
    const GoalLevel level = task.goal.level(program_.plan, pilot);
    if (level.divisor > 0) start_ = level;
  }

  // Absent if the game is too large, and then `why_not` says why.
  std::optional<GoodPlay> exactly(std::string& why_not) const {
    constexpr int most_rounds = 12;
    std::optional<GoodPlay> kept;
    GoalLevel level = start_;
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();
    for (int round = 0; round < most_rounds; ++round) {
      SmallGame small = solve_small_game(task_->problem(*book_, program_, leaning(level)), *runner_);
      why_not = small.why_not;
      if (!small.play || (kept && small.play->stopped)) break;
      GoodPlay play = applied(std::move(*small.play), level);
      if (!task_->goal.is_ratio() || play.found.stopped) return play;
      const GoalLevel reached = level_under(play);
      if (reached.divisor <= 0) return kept ? kept : play;
      const double moved = std::abs(reached.value - level.value);
      const double settled = std::max(play.found.gap.value_or(0), 1e-9 * std::max(1.0, std::abs(level.value)));
      if (moved <= settled) return play;
      play.found.gap = play.found.gap.value_or(0) + moved;
      kept = std::move(play);
      // Where two sides pull, the levels could go round for ever.
      (reached.value > level.value ? low : high) = level.value;
      level = {reached.value > low && reached.value < high ? reached.value : (low + high) / 2, reached.divisor};
    }
    if (kept) kept->found.stopped = runner_->stop_flag() != nullptr && runner_->stop_flag()->load();
    return kept;
  }

  [[nodiscard]] GoodPlay by_learning() const {
    if (!task_->goal.is_ratio()) return learned(*book_, start_, 0, 1);
    constexpr double first_share = 0.3;
    GoodPlay first = learned(*book_, start_, 0, first_share);
    if (first.found.stopped) return first;
    try {
      const GoalLevel reached = level_under(first);
      return learned(first.book, reached.divisor > 0 ? reached : start_, first_share, 1);
    } catch (const sim::Interrupted&) {
      first.found.stopped = true;
      return first;
    }
  }

 private:
  [[nodiscard]] sim::Games pilot_games() const { return {sim::scramble(task_->seed), 1, 4'000}; }

  // At the right level, play that counts nothing at all is as good as any. A side that pulls alone is kept from it.
  [[nodiscard]] GoalLevel leaning(GoalLevel level) const {
    if (!task_->goal.is_ratio() || std::ranges::count(task_->free, true) != 1) return level;
    const auto side = static_cast<int>(std::find(task_->free.begin(), task_->free.end(), true) - task_->free.begin());
    level.value -= task_->goal.sense(side) * 1e-7 * std::max(1.0, std::abs(level.value));
    return level;
  }

  [[nodiscard]] GoodPlay applied(FoundPlay found, GoalLevel level) const {
    rules::Rulebook book = rules::with_strategies(*book_, found.strategies);
    return {std::move(found), std::move(book), level, ""};
  }

  [[nodiscard]] GoalLevel level_under(const GoodPlay& play) const {
    if (const auto known = exact_rows(task_->goal, program_.plan, play.found))
      return task_->goal.level(program_.plan, *known);
    const rules::Program program = rules::compile(play.book);
    return task_->goal.level(program.plan, runner_->play(program, pilot_games()));
  }

  // With the part of the effort that lies between two shares of it.
  [[nodiscard]] GoodPlay learned(const rules::Rulebook& start, GoalLevel level, double from, double to) const {
    Problem problem = task_->problem(start, rules::compile(start), level);
    problem.effort *= to - from;
    problem.seed += from > 0 ? 1 : 0;
    if (task_->progress) {
      problem.progress = [&](std::string_view stage, double share) {
        task_->progress(stage, from + share * (to - from));
      };
    }
    return applied(learn(problem, *runner_), level);
  }

  const PlayTask* task_;
  const rules::Rulebook* book_;
  sim::Runner* runner_;
  rules::Program program_;
  GoalLevel start_;
};

}  // namespace

PlayTask::PlayTask(const PlayRequest& request, const rules::Rulebook& book, const rules::Program& program)
    : goal(goal_of_request(request, book, program)),
      free(sides_to_improve(goal.sides(), request.side)),
      effort(request.effort),
      method(request.method),
      seed(sim::game_key(request.seed, sim::stream_key("search", "for good play"))) {}

Problem PlayTask::problem(const rules::Rulebook& book, const rules::Program& program, GoalLevel level) const {
  Problem made;
  made.book = &book;
  made.payoffs = goal.payoffs(program.plan, level);
  made.free = free;
  made.seed = seed;
  made.effort = effort;
  made.most_states = most_states;
  made.counted = goal.rows(program.plan);
  made.progress = progress;
  return made;
}

GoodPlay find_good_play(const PlayTask& task, const rules::Rulebook& book, sim::Runner& runner) {
  const PlaySearch search(task, book, runner);
  std::string why_not;
  if (task.method != MethodWanted::learn) {
    if (std::optional<GoodPlay> play = search.exactly(why_not)) return std::move(*play);
    if (task.method == MethodWanted::exact) {
      throw sim::TooManyStates(fmt::format(
          "--method exact: this game cannot be solved exactly, as {}; leave that option out, and play is learned",
          why_not));
    }
  }
  GoodPlay play = search.by_learning();
  play.too_large = why_not;
  return play;
}

std::optional<sim::ExactResult> exact_rows(const Goal& goal, const rules::MeasurePlan& plan, const FoundPlay& found) {
  const std::vector<rules::RowId> rows = goal.rows(plan);
  if (found.means.size() != rows.size() || found.method == Method::learning) return std::nullopt;
  sim::ExactResult known{.rows = {{games_row(plan), 1.0}}, .states = found.states};
  for (std::size_t i = 0; i < rows.size(); ++i) known.rows[rows[i]] = found.means[i];
  return known;
}

std::string_view method_key(Method method) {
  if (method == Method::learning) return "learning";
  return method == Method::backward_induction ? "backward_induction" : "regret_minimisation";
}

}  // namespace sandtable::analysis
