#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>

#include "analysis/experiments/run/run_report.hpp"
#include "analysis/experiments/solve/study.hpp"
#include "cli/job_options.hpp"
#include "cli/progress.hpp"
#include "cli/reporting.hpp"
#include "cli/search_options.hpp"
#include "cli/shared_options.hpp"
#include "platform/platform.hpp"
#include "rules/strategy/strategy.hpp"

namespace sandtable::cli {
namespace {

rules::Rulebook rules_with_bans(Invocation& call) {
  rules::Rulebook book = load_rules(call);
  for (const std::string& ban : call.arguments().all("ban")) book.bans.push_back(rules::typed_text("--ban", ban));
  return book;
}

// A CSV holds run's measures alone, so nothing more need be found out for it.
bool shows_the_study(const analysis::OutputRequest& request) {
  return request.shows_everything() || request.path_of("json") || (!request.quiet && request.path_of("csv") != "-");
}

analysis::GoodPlay search_with_progress(Invocation& call, analysis::PlayTask task, const rules::Rulebook& book) {
  std::atomic<double> share_done = 0;
  std::mutex telling;
  std::string stage;
  std::optional<Progress> progress;
  // One stage's pace says nothing of the next one's, so each is timed afresh.
  task.progress = [&](std::string_view name, double share) {
    const std::scoped_lock lock(telling);
    if (name != stage) progress.reset();  // or it might take the next stage's share for its own
    share_done = share;
    if (name == stage) return;
    stage = name;
    progress.emplace(call, stage, [&] { return share_done.load(); });
  };
  return analysis::find_good_play(task, book, call.runner());
}

analysis::PlayStudy study_with_progress(Invocation& call, const analysis::Solution& solution) {
  std::atomic<double> share_done = 0;
  const Progress progress(call, "The report", [&] { return share_done.load(); });
  return analysis::study_solution(solution, call.runner(), [&](double share) { share_done = share; });
}

ExitStatus perform_solve(Invocation& call) {
  constexpr int seconds_to_wind_up = 20;
  const analysis::Effort asked = effort(call);
  const rules::Rulebook book = rules_with_bans(call);
  const rules::Program program = compile_rules(call, book);
  const analysis::PlayTask task(play_request(call), book, program);
  const analysis::Job job = describe_job(call, book, asked);
  analysis::check_measures(job, program.plan);
  analysis::OutputRequest wanted = output_request(call);
  std::optional<analysis::OutputFile> strategy;
  if (const auto path = output_path(call, "strategy", "json"))
    make_room_for(strategy.emplace(*path, book.files), wanted, "strategy");
  analysis::Outputs outputs(wanted, book.files);

  platform::allow_time_to_wind_up(seconds_to_wind_up);
  analysis::GoodPlay play = search_with_progress(call, task, book);
  if (strategy) {
    strategy->write(rules::strategy_text(book, play.found.strategies, analysis::about_strategy(task, play.found)));
    strategy->commit();
  }
  const bool studies = shows_the_study(wanted);
  if (!studies && !play.too_large.empty())
    call.inform("The game could not be solved exactly, as " + play.too_large + ", so play was learned.");
  const analysis::Solution solution = [&] {
    const Progress progress(call, asked.trials);
    return analysis::play_solution(book, task, std::move(play), {asked.seed, 1, asked.trials}, call.runner());
  }();
  const analysis::PlayStudy study =
      studies && !solution.stopped ? study_with_progress(call, solution) : analysis::PlayStudy{};
  deliver(call, outputs, analysis::solve_report(job, solution, study));
  return solution.stopped || study.stopped ? exit_interrupted : exit_done;
}

}  // namespace

Command solve_command() {
  const Options own{
      {"ban", name_value("[SIDE.]CHOICE.OPTION"), "Forbid an option, to one side or to all; may be repeated", true},
      {"strategy", path_value(), "Write the play as an overlay, for --with"}};
  return {.name = "solve",
          .summary = "Find how to play: is it still fair when played well?",
          .operands = "SCENARIO",
          .about =
              "Finds how the sides should make the game's choices, and gives run's measures under that play. A small "
              "game is solved exactly; for a large one, strong play is learned.\n\n"
              "The report says how far the balance moves, what each option is worth, how much skill matters, what to "
              "do at the table, and how far to trust it. After Ctrl-C it gives the play found so far.",
          .options = join({search_options(), own, rule_options(), play_options("Games to play with what is found"),
                           view_options(), output_options()}),
          .examples = {{"A small game, exactly", "sandtable solve pig --set goal=20"},
                       {"One side's play, kept for run and replay",
                        "sandtable solve pig --set goal=20 --for second --strategy second.json"},
                       {"The ambush, with real choices for both sides",
                        "sandtable solve bridge_ambush --with tactics --html tactics.html"}},
          .perform = perform_solve};
}

}  // namespace sandtable::cli
