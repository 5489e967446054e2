#include "analysis/play/small_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/play/bare_game.hpp"
#include "rules/text/limits.hpp"
#include "sim/exact.hpp"
#include "sim/search/appraisal.hpp"
#include "sim/search/induction.hpp"
#include "sim/search/policy_tree.hpp"
#include "sim/search/regret.hpp"
#include "sim/search/turn_limit.hpp"

namespace sandtable::analysis {
namespace {

class SmallGameSolver {
 public:
  SmallGameSolver(const Problem& problem, sim::Runner& runner)
      : problem_(&problem),
        runner_(&runner),
        bare_(bare_game(problem)),
        most_states_(problem.most_states.value_or(5'000'000 * std::clamp(problem.effort, 0.01, 20.0))) {}

  SmallGame solve() {
    constexpr int short_game = 16;  // turns, whose number costs little to keep
    const int limit = bare_.idle_turn_limit.value_or(0);
    if (limit <= short_game) return attempt({.program = &bare_.program, .columns = bare_.columns}).found;

    rules::Program timeless = bare_.program;
    const auto code = std::make_shared<rules::Code>(*timeless.code);
    const int clock = sim::hide_turn_number(*code);
    timeless.code = code;
    Attempt first = attempt({&timeless, bare_.columns, clock, limit});
    if (!first.limit_matters) return std::move(first.found);

    // Most states can come about in most turns.
    const bool hopeless = first.states * limit / 4 > most_states_;
    Attempt second = hopeless ? too_many_states() : attempt({.program = &bare_.program, .columns = bare_.columns});
    const bool first_serves = first.found.play && first.near_best;
    if (first_serves && (!second.found.play || second.found.play->gap > first.found.play->gap))
      return std::move(first.found);
    return std::move(second.found);
  }

 private:
  struct Attempt {
    SmallGame found;
    std::uint64_t states = 0;
    bool limit_matters = false;  // so that it is worth trying again with the turn's number in the state
    bool near_best = false;      // though it does
  };

  static Attempt refusal(std::string why_not) {
    Attempt attempt;
    attempt.found.why_not = std::move(why_not);
    return attempt;
  }

  [[nodiscard]] Attempt too_many_states() const {
    return refusal(fmt::format("it can reach too many different positions to list (the limit is about {})",
                               fmt::group_digits(most_states_)));
  }

  static Attempt unsettled(const sim::Explored& explored) {
    Attempt attempt = refusal("its play can go round and round, and its values do not settle");
    attempt.states = explored.graph.size();
    attempt.limit_matters = true;
    return attempt;
  }

  [[nodiscard]] sim::SearchLimits stage(std::string_view name) const {
    const auto progress = [this, name](double share) {
      if (problem_->progress) problem_->progress(name, share);
    };
    progress(0);
    return {.effort = problem_->effort, .stop = runner_->stop_flag(), .progress = progress};
  }

  [[nodiscard]] sim::Explored explore(const sim::GameToSolve& game, std::uint64_t most_states, bool take_wins) const {
    sim::ExploreOptions options{.most_states = most_states, .endless = bare_.endless};
    for (std::size_t side = 0; take_wins && side < problem_->payoffs.size(); ++side) {
      std::map<rules::RowId, double> by_outcome;
      for (const auto& [row, weight] : bare_.columns[side]) by_outcome[row] += weight;
      double& best = options.sure_win.emplace_back();
      for (const auto& [row, weight] : by_outcome) best = std::max(best, weight);
    }
    return sim::explore(game, options, stage("Listing positions"));
  }

  [[nodiscard]] std::optional<Attempt> unless_whole(const sim::Explored& explored) const {
    if (explored.ending == sim::Explored::Ending::whole) return std::nullopt;
    Attempt attempt = too_many_states();
    attempt.limit_matters = explored.ending == sim::Explored::Ending::turn_matters;
    return attempt;
  }

  Attempt attempt(const sim::GameToSolve& game) {
    sim::Explored explored = explore(game, most_states_, bare_.only_outcomes);
    if (const std::optional<Attempt> failed = unless_whole(explored)) return *failed;
    sim::Induced induced = sim::induce(explored.graph, explored.cases, stage("Working back from the end"));
    if (!induced.settled) return unsettled(explored);
    if (!induced.weights) return attempt_with_secrets(game, std::move(explored));
    sim::Worth worth;
    for (const sim::NodeValues& values : induced.values) worth.values.push_back(values.back());
    for (const sim::NodeValues& values : induced.replies) worth.replies.push_back(values.back());
    return finish(game, explored, Method::backward_induction,
                  {std::move(*induced.weights), worth, std::move(induced.values), std::move(induced.replies)});
  }

  Attempt attempt_with_secrets(const sim::GameToSolve& game, sim::Explored explored) {
    const auto most = static_cast<std::uint64_t>(1'000'000 * std::clamp(problem_->effort, 0.01, 20.0));
    const auto fits = [&] { return explored.graph.size() <= most && explored.graph.edges.size() <= 3 * most; };
    if (fits() && explored.wins_taken) explored = explore(game, most, false);
    if (!fits() || explored.ending != sim::Explored::Ending::whole) {
      return refusal(fmt::format("it has secrets, and too many different positions for that (the limit is about {})",
                                 fmt::group_digits(most)));
    }
    std::optional<sim::Minimised> found = sim::minimise_regret(explored.graph, explored.cases, stage("Mixing play"));
    if (!found) return unsettled(explored);
    return finish(game, explored, Method::regret_minimisation, {std::move(found->weights), std::move(found->worth)});
  }

  // None if they would not fit in a file. Trees that are long for the sake of speed are the first to give way.
  [[nodiscard]] std::optional<nlohmann::ordered_json> strategies(const sim::Cases& cases, const sim::Weights& weights,
                                                                 const sim::SearchLimits& limits) const {
    constexpr std::size_t most_bytes = rules::limits::file_bytes * 2 / 3;
    constexpr std::size_t most_leaves = most_bytes / 6;
    for (const std::size_t for_speed : {most_leaves, most_leaves / 8}) {
      std::optional<nlohmann::ordered_json> json = tables_within({most_leaves, for_speed}, cases, weights, limits);
      if (!json || json->dump().size() <= most_bytes) return json;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<nlohmann::ordered_json> tables_within(sim::TreeRoom room, const sim::Cases& cases,
                                                                    const sim::Weights& weights,
                                                                    const sim::SearchLimits& limits) const {
    const rules::Program& program = bare_.program;
    std::vector<std::vector<std::uint32_t>> groups(program.sides.size() * program.choices.size());
    for (std::uint32_t number = 0; number < cases.size(); ++number)
      groups[cases[number].side * program.choices.size() + cases[number].choice].push_back(number);
    std::erase_if(groups, [](const std::vector<std::uint32_t>& group) { return group.empty(); });

    std::vector<std::optional<rules::PolicyTable>> tables(groups.size());
    const auto grow = [&](std::size_t index) {
      tables[index] = sim::grow_policy_tree(cases, weights, groups[index], room, limits);
    };
    if (limits.stop != nullptr) {
      runner_->for_each(groups.size(), grow);
    } else {
      for (std::size_t index = 0; index < groups.size(); ++index) grow(index);
    }

    auto json = nlohmann::ordered_json::object();
    for (std::size_t side = 0; side < program.sides.size(); ++side) {
      if (problem_->free[side]) json[program.sides[side].name] = nlohmann::ordered_json::object();
    }
    for (std::size_t index = 0; index < groups.size(); ++index) {
      if (!tables[index]) return std::nullopt;
      const sim::Cases::Info& info = cases[groups[index][0]];
      const rules::ChoiceInfo& choice = program.choices[info.choice];
      json[program.sides[info.side].name][choice.name]["table"] = rules::policy_table_json(*tables[index], choice);
    }
    return json;
  }

  Attempt finish(const sim::GameToSolve& game, const sim::Explored& explored, Method method,
                 const sim::PlayOnGraph& play) {
    sim::SearchLimits packing = stage("Writing out the play");
    if (packing.stopped() && method == Method::regret_minimisation) packing.stop = nullptr;
    std::optional<nlohmann::ordered_json> json = strategies(explored.cases, play.weights, packing);
    if (!json) return refusal("its best play is too long to write down");

    Attempt attempt;
    attempt.states = explored.graph.size();
    FoundPlay& found = attempt.found.play.emplace();
    found.method = method;
    found.strategies = std::move(*json);
    found.states = attempt.states;
    std::vector<double> means = play.worth.values;
    try {
      const auto appraisal = sim::appraise(game, explored, play, *runner_, stage("Checking the play"));
      if (!appraisal || (appraisal->endless > 1e-9 && !bare_.only_outcomes)) return unsettled(explored);
      found.gap = appraisal->gap;
      means = appraisal->means;
      if (appraisal->means_exact) found.means.assign(means.begin() + explored.graph.sides, means.end());
      const double scale = explored.graph.scale;
      attempt.limit_matters = !appraisal->means_exact || appraisal->gap > play.worth.gap() + 1e-6 * scale;
      attempt.near_best = appraisal->gap <= play.worth.gap() + 0.005 * scale;
    } catch (const sim::Interrupted&) {
      found.stopped = true;
      if (!game.clock && explored.left_out == 0) found.gap = play.worth.gap();
    }
    for (int side = 0; side < explored.graph.sides; ++side)
      found.values.push_back(problem_->payoffs[side].constant + means[side]);
    return attempt;
  }

  const Problem* problem_;
  sim::Runner* runner_;
  BareGame bare_;
  std::uint64_t most_states_;
};

}  // namespace

SmallGame solve_small_game(const Problem& problem, sim::Runner& runner) {
  try {
    return SmallGameSolver(problem, runner).solve();
  } catch (const sim::TooManyStates&) {
    return {.why_not = "one of its throws has too many outcomes to list"};
  }
}

}  // namespace sandtable::analysis
