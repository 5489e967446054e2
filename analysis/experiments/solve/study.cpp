#include "analysis/experiments/solve/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/experiments/changed_rules.hpp"
#include "analysis/experiments/contrast.hpp"
#include "analysis/experiments/solve/umpire.hpp"
#include "rules/strategy/strategy.hpp"

namespace sandtable::analysis {
namespace {

Estimate share_unwon(const rules::Program& program, Evidence evidence) {
  const std::optional<rules::Cell> drawn = rules::find_cell(program.plan, "draw_rate");
  const std::optional<rules::Cell> unfinished = rules::find_cell(program.plan, "unfinished_rate");
  if (!drawn || !unfinished || program.sides.size() < 2) return {};
  const double games = evidence.total(drawn->bottom);
  const double share = (evidence.total(drawn->top) + evidence.total(unfinished->top)) / games;
  return evidence.is_exact() ? certain(share) : estimate_proportion(share, games);
}

rules::Rulebook with_all_at_random(const rules::Rulebook& book, const rules::Program& program) {
  nlohmann::ordered_json strategies = nlohmann::ordered_json::object();
  for (const rules::SideInfo& side : program.sides) {
    for (const rules::ChoiceInfo& choice : program.choices) strategies[side.name][choice.name] = "random";
  }
  return rules::with_strategies(book, strategies);
}

class SolutionStudy {
 public:
  SolutionStudy(const Solution& solution, sim::Runner& runner, PlayStudy& study)
      : solution_(&solution),
        goal_(&solution.task.goal),
        runner_(&runner),
        study_(&study),
        umpire_(solution, runner),
        at_random_(with_all_at_random(*solution.given, solution.program)),
        script_program_(rules::compile(*solution.given)) {
    study.games = umpire_.games().count;
    study.has_script = !solution.given->strategies.empty() ||
                       std::ranges::any_of(solution.program.choices, &rules::ChoiceInfo::has_script);
  }

  void play_pairings() {
    script_ = runner_->play(script_program_, solution_->games);
    for (int side = 0; side < std::ssize(goal_->sides()); ++side) {
      if (chooses(side, solution_->program, solution_->tally) || chooses(side, script_program_, script_))
        study_->choosers.push_back(side);
    }
    study_->unwon = share_unwon(solution_->program, solution_->exact ? Evidence(*solution_->exact) : solution_->tally);
    study_->unwon_by_script = share_unwon(script_program_, script_);
    for (const int side : free_choosers()) {
      for (const PlayStyle own : {PlayStyle::random, PlayStyle::script, PlayStyle::found}) {
        for (const PlayStyle others : {PlayStyle::random, PlayStyle::script, PlayStyle::found})
          study_->pairings.push_back(pairing(side, own, others));
      }
    }
    // Two points of an even game, whose standard deviation is a half.
    constexpr double two_points = 0.02;
    double luck = 0;
    for (const Pairing& one : study_->pairings) luck = std::fmax(luck, one.luck);
    study_->margin = goal_->is_percent() ? two_points : std::max(2 * two_points * luck, 1e-6);
  }

  void ban_options(const std::function<void(double)>& progress) {
    study_options(*solution_, umpire_, script_program_, script_, *study_, progress);
  }

  void draw_up_orders() {
    const rules::Rulebook& found = solution_->play.book;
    const PlainOrders orders =
        plain_orders(solution_->task.problem(found, solution_->program, solution_->play.level), *runner_);
    const rules::Rulebook ordered = rules::with_strategies(found, orders.strategies);
    for (const int side : free_choosers()) {
      SideOrders told{.side = side};
      std::ranges::copy_if(orders.choices, std::back_inserter(told.choices),
                           [&](const ChoiceOrders& one) { return one.side == goal_->sides()[side]; });
      if (told.choices.empty()) continue;
      const rules::Rulebook book = with_side_from(found, goal_->sides()[side], ordered);
      told.loss = times(-1, umpire_.gain(side, book));
      // Against mixed play, orders may lose nothing until the other side notices them.
      if (solution_->all_free() && goal_->sides().size() == 2 && study_->choosers.size() == 2) {
        if (const std::optional<GoodPlay> reply = umpire_.solve_again(book, only(1 - side), {0.3, 2}))
          told.loss_to_reply = times(-1, umpire_.gain(side, *reply));
      }
      study_->orders.push_back(std::move(told));
    }
  }

  void seek_replies() {
    std::vector<int> sides = study_->choosers;
    if (!solution_->is_learned()) std::erase_if(sides, [&](int side) { return solution_->task.free[side]; });
    const Umpire::Share share{0.3, sides.size()};
    for (const int side : sides) {
      const std::optional<GoodPlay> exact = umpire_.solve_again(solution_->play.book, only(side), share);
      const Estimate gain = exact ? umpire_.gain(side, *exact)
                                  : umpire_.gain(side, umpire_.learn_again(solution_->play.book, only(side), share));
      study_->replies.push_back({side, gain, exact && exact->found.gap.value_or(1) < 1e-6});
    }
  }

  void play_each_seed() {
    for (const nlohmann::ordered_json& strategies : solution_->play.found.by_seed) {
      const rules::Program program = rules::compile(rules::with_strategies(*solution_->given, strategies));
      const sim::Tally tally = runner_->play(program, umpire_.games());
      study_->by_seed.push_back(goal_->score(program.plan, solution_->first_free(), tally));
    }
  }

 private:
  using Lineup = std::vector<PlayStyle>;  // by side

  static bool chooses(int side, const rules::Program& program, const sim::Tally& tally) {
    return std::ranges::any_of(program.choices, [&](const rules::ChoiceInfo& choice) {
      return estimate_named(program, "choice." + choice.name + ".made." + program.sides[side].name, tally).value > 0;
    });
  }

  [[nodiscard]] std::vector<int> free_choosers() const {
    std::vector<int> sides = study_->choosers;
    std::erase_if(sides, [&](int side) { return !solution_->task.free[side]; });
    return sides;
  }

  [[nodiscard]] std::vector<bool> only(int side) const {
    std::vector<bool> free(goal_->sides().size());
    free[side] = true;
    return free;
  }

  // Line-ups that play alike are made alike, so that each is played once.
  [[nodiscard]] Lineup lineup(int side, PlayStyle own, PlayStyle others) const {
    Lineup styles(goal_->sides().size(), PlayStyle::script);
    for (const int chooser : study_->choosers) {
      const PlayStyle style = chooser == side ? own : others;
      if (style == PlayStyle::found ? solution_->task.free[chooser] : study_->has_script) styles[chooser] = style;
    }
    return styles;
  }

  // A score and its luck for each side.
  [[nodiscard]] std::vector<Pairing> results(const rules::MeasurePlan& plan, const sim::Tally& tally,
                                             const std::optional<sim::ExactResult>& exact) const {
    std::vector<Pairing> all;
    for (int side = 0; side < std::ssize(goal_->sides()); ++side) {
      const Estimate sampled = goal_->score(plan, side, tally);
      all.push_back({.score = exact ? goal_->score(plan, side, *exact) : sampled,
                     .luck = sampled.standard_error * std::sqrt(static_cast<double>(tally.games))});
    }
    return all;
  }

  [[nodiscard]] std::vector<Pairing> play(const Lineup& styles) const {
    if (styles == lineup(0, PlayStyle::found, PlayStyle::found))
      return results(solution_->program.plan, solution_->tally, solution_->exact);
    if (styles == lineup(0, PlayStyle::script, PlayStyle::script))
      return results(script_program_.plan, script_, umpire_.work_out(*solution_->given, script_program_));
    rules::Rulebook book = *solution_->given;
    for (std::size_t side = 0; side < styles.size(); ++side) {
      if (styles[side] == PlayStyle::script) continue;
      book = with_side_from(std::move(book), goal_->sides()[side],
                            styles[side] == PlayStyle::found ? solution_->play.book : at_random_);
    }
    const rules::Program program = rules::compile(book);
    return results(program.plan, runner_->play(program, umpire_.games()), umpire_.work_out(book, program));
  }

  Pairing pairing(int side, PlayStyle own, PlayStyle others) {
    const Lineup styles = lineup(side, own, others);
    if (!played_.contains(styles)) {
      played_[styles].resize(styles.size());
      try {
        played_[styles] = play(styles);
      } catch (const rules::BadInput& fault) {
        if (study_->warnings.empty())
          study_->warnings.push_back("some ways of playing make the rules go wrong: " + cause_of(fault));
      }
    }
    const Pairing& result = played_[styles][side];
    return {side, own, others, result.score, result.luck};
  }

  const Solution* solution_;
  const Goal* goal_;
  sim::Runner* runner_;
  PlayStudy* study_;
  Umpire umpire_;
  rules::Rulebook at_random_;
  rules::Program script_program_;
  sim::Tally script_;
  std::map<Lineup, std::vector<Pairing>> played_;
};

}  // namespace

const Pairing* PlayStudy::find(int side, PlayStyle own, PlayStyle others) const {
  const auto found = std::ranges::find_if(
      pairings, [&](const Pairing& one) { return one.side == side && one.own == own && one.others == others; });
  return found == pairings.end() || !found->score.has_value() ? nullptr : &*found;
}

PlayStudy study_solution(const Solution& solution, sim::Runner& runner, const std::function<void(double)>& progress) {
  PlayStudy study;
  SolutionStudy work(solution, runner, study);
  // A fault that only other play meets is no reason to withhold the rest.
  const auto attempt = [&](std::string_view what, double share_done, const std::function<void()>& part) {
    try {
      part();
    } catch (const rules::BadInput& fault) {
      study.warnings.push_back(fmt::format("{} could not be played: {}", what, cause_of(fault)));
    }
    progress(share_done);
  };
  try {
    attempt("the scripts", 0.1, [&] { work.play_pairings(); });
    work.ban_options([&](double share) { progress(0.1 + 0.45 * share); });
    attempt("the plain orders", 0.7, [&] { work.draw_up_orders(); });
    attempt("a reply", 0.97, [&] { work.seek_replies(); });
    attempt("one seed's strategy", 1, [&] { work.play_each_seed(); });
  } catch (const sim::Interrupted&) {
    study.stopped = true;
  }
  return study;
}

}  // namespace sandtable::analysis
