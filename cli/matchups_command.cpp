#include <fmt/format.h>

#include <algorithm>

#include "analysis/experiments/matchups/matchups.hpp"
#include "analysis/experiments/matchups/matchups_report.hpp"
#include "analysis/experiments/sweep/recorder.hpp"
#include "cli/army_options.hpp"
#include "cli/point_jobs.hpp"
#include "cli/reporting.hpp"
#include "cli/shared_options.hpp"
#include "rules/text/lists.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::cli {
namespace {

constexpr std::uint64_t default_matchup_trials = 10'000;

analysis::Contest varied_contest(const Invocation& call, const analysis::RulesWith& rules_with) {
  const Arguments& given = call.arguments();
  for (const char* own : {"vary", "overlays"}) {
    for (const char* other : {"among", "budget", "only", "armies"})
      given.refuse_both(own, other, "they are two ways to give the options");
  }
  analysis::VariedOptions asked{.varies = given.all("vary"), .side = given.text("side")};
  for (const std::string& list : given.all("overlays"))
    asked.overlays.push_back(rules::rejoin_at_commas(rules::split_outside_brackets(list, ','), is_file));
  analysis::Contest contest = analysis::contest_of_options(asked, rules_with);
  for (const rules::Setting& fixed : settings(call)) {
    if (std::ranges::count(contest.titles, fixed.name) == 0) continue;
    throw rules::BadInput(
        fmt::format("{} is given values twice, by --set and by --vary; keep one", rules::in_quotes(fixed.name)));
  }
  return contest;
}

analysis::Contest contest_asked_for(Invocation& call, const analysis::RulesWith& rules_with) {
  const Arguments& given = call.arguments();
  if (given.has("vary") || given.has("overlays")) return varied_contest(call, rules_with);
  if (given.has("side"))
    throw rules::BadInput("--side goes with --vary or --overlays; armies are played in both seats");
  given.refuse_both("armies", "budget", "the sheet says what each army has");
  const analysis::ArmyList list = army_list(call);
  if (const auto sheet = given.text("armies")) {
    rules::Diagnostics warnings;
    analysis::Contest contest = analysis::contest_of_armies(list, *sheet, warnings);
    call.warn(warnings);
    return contest;
  }
  return analysis::contest_of_profiles(list, list.prices(), army_budget(call, list));
}

// It stands beside the first output that is a file.
analysis::Journal journal_of_matchups(const Invocation& call, const analysis::Job& job,
                                      const std::vector<std::string>& inputs) {
  const bool resume = call.arguments().has("resume");
  for (const analysis::OutputRequest::File& file : output_request(call).files) {
    if (!analysis::OutputFile(file.path).is_regular_file()) continue;
    const std::string path = analysis::journal_path(file.path);
    static_cast<void>(analysis::OutputFile(path, inputs));  // only to check that it may be written
    return {job, {}, path, resume};
  }
  if (resume) throw rules::BadInput("--resume needs the output file of the job that was stopped, as in --csv FILE");
  return analysis::Journal(job);
}

void play_every_matchup(Invocation& call, const PlayPoint& play, const analysis::Job& job,
                        const std::vector<std::string>& inputs) {
  analysis::Outputs outputs = open_outputs(call, inputs);
  analysis::Journal journal = journal_of_matchups(call, job, inputs);
  const auto report_so_far = [&] {
    std::vector<analysis::PointResult> cells;
    journal.replay([&](const analysis::Record& record) { cells.push_back(std::get<analysis::PointResult>(record)); });
    return analysis::matchups_report(job, cells);
  };
  try {
    play_remaining_points(call, play, job, {}, journal,
                          [&](const analysis::Record& record) { journal.append(record); });
  } catch (const sim::Interrupted&) {
    if (journal.size() > 0) show_unfinished(output_request(call), report_so_far());
    tell_what_is_kept(job, {}, journal, "");
    throw;
  }
  deliver(call, outputs, report_so_far());
  journal.discard();
}

ExitStatus perform_matchups(Invocation& call) {
  const Arguments& given = call.arguments();
  const std::optional<ShardRequest> shard = shard_request(call);
  const analysis::RulesWith rules_with = [&](const std::vector<std::string>& overlays) {
    rules::RuleFiles files = rule_files(call);
    std::ranges::copy(overlays, std::back_inserter(files.overlays));
    return load_rules(call, files, settings(call));
  };
  const analysis::Effort games = effort(call, default_matchup_trials);
  const bool exact = given.has("exact");
  const analysis::Matchups matchups(contest_asked_for(call, rules_with), rules_with, games.trials,
                                    exact ? std::optional(exact_options(call)) : std::nullopt, call.runner());
  call.warn(matchups.warnings());
  analysis::Job job = describe_job(call, matchups.base_rules(), exact ? std::nullopt : std::optional(games));
  matchups.describe(job);
  std::vector<std::string> inputs = matchups.inputs();
  if (const auto sheet = given.text("armies")) inputs.push_back(*sheet);
  const PlayPoint play = [&](std::size_t cell, sim::Games some) { return matchups.play(cell, some); };
  if (shard) {
    play_one_shard(call, play, job, *shard, inputs);
  } else {
    play_every_matchup(call, play, job, inputs);
  }
  return exit_done;
}

}  // namespace

Command matchups_command() {
  const Options lists{
      {"vary", name_value("NAME[=VALUES]"),
       "One side's options: A,B,C or LO:HI[:STEP], or a bare NAME for all its labels. The first list is the rows, and "
       "the second the columns",
       true},
      {"overlays", name_value("LIST"), "One side's options, as overlays: none,rush,rush+flank", true},
      {"side", name_value("SIDE"), "Whose options the rows are, if their name does not say (default: the first side)"},
      {"armies", path_value(),
       "Play the armies in this sheet, which has a row for each and a column for each profile"}};
  const Options effort{
      {"exact", flag(), "Solve each match-up exactly; for small games"}, resume_option(), memory_option()};
  return {
      .name = "matchups",
      .summary = "Play every option against every other: what beats what?",
      .operands = "SCENARIO",
      .about =
          "Plays each of one side's options against each of the other's, and draws the scores as a heat map. It "
          "says what is best, what is never worth taking, which options beat each other in a ring, what the seat "
          "is worth, and what mix a good player would pick. Where the dice do not settle a claim, it says 'unsure'.\n\n"
          "Give two lists of options, with --vary or --overlays. With none, it plays an army of each profile "
          "against each, at equal points and in both seats. A score is the wins and half the draws.",
      .options =
          join({lists, army_options(), effort, rule_options(),
                play_options("Games in each match-up", default_matchup_trials), output_options(), shard_options()}),
      .examples = {{"An army of each profile against each",
                    "sandtable matchups squads --among kind --budget 600 --trials 1000"},
                   {"Each side's choice of numbers",
                    "sandtable matchups squads --vary red.army.veterans=0:2 --vary blue.army.troopers=1:3"}},
      .perform = perform_matchups};
}

}  // namespace sandtable::cli
