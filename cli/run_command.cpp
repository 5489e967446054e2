#include <fmt/format.h>

#include <utility>

#include "analysis/experiments/jobs/growing_file.hpp"
#include "analysis/experiments/jobs/shard_file.hpp"
#include "analysis/experiments/run/run_report.hpp"
#include "cli/job_options.hpp"
#include "cli/progress.hpp"
#include "cli/reporting.hpp"
#include "cli/shared_options.hpp"

namespace sandtable::cli {
namespace {

void run_one_shard(Invocation& call, const analysis::Job& job, const rules::Program& program, const ShardRequest& asked,
                   const std::vector<std::string>& inputs) {
  analysis::OutputFile file(asked.path, inputs);
  if (call.arguments().has("resume") && analysis::holds_shard(asked.path, job, asked.shard))
    return tell_of_shard(call, asked);
  const analysis::Stretch stretch(job, asked.shard);
  const sim::Games games = stretch.games(0);
  analysis::PointPart part{.plan = program.plan};
  {
    const Progress progress(call, games.count);
    part.tally = call.runner().play(program, games);
  }
  analysis::write_shard(file, job, asked.shard, [&](const analysis::RecordSink& sink) {
    if (stretch.points() > 0) sink(part);
  });
  tell_of_shard(call, asked);
}

analysis::Played play_the_run(Invocation& call, const rules::Program& program, const analysis::Effort& asked) {
  std::atomic<std::uint64_t> expected = asked.goals.empty() ? asked.trials : 0;
  const std::string job = asked.goals.empty() ? analysis::show_count(asked.trials) + " games" : "That precision";
  const Progress progress(call, job, [&] {
    const auto games = static_cast<double>(expected);
    return games > 0 ? static_cast<double>(call.runner().played()) / games : 0;
  });
  return analysis::play_with_effort(call.runner(), program, asked, asked.goals.empty() ? nullptr : &expected);
}

// Unfinished results go beside the files that were asked for, and never down a pipe, where they would pass for whole.
analysis::Outputs outputs_for_unfinished_run(const Invocation& call, const std::vector<std::string>& inputs) {
  analysis::OutputRequest request = output_request(call);
  for (const auto& [format, path] : std::exchange(request.files, {})) {
    const analysis::OutputFile asked(path);
    if (asked.is_standard_output()) request.quiet = true;
    if (!asked.is_regular_file()) continue;
    request.files.push_back({format, analysis::partial_path(path)});
    print_error(fmt::format("The results so far go to '{}'.\n", request.files.back().path));
  }
  return {request, inputs};
}

ExitStatus perform_run(Invocation& call) {
  call.arguments().refuse_both("shard", "precision", "no shard knows how precise the whole run is; give --trials");
  const std::optional<ShardRequest> shard = shard_request(call);
  if (!shard && call.arguments().has("resume")) {
    throw rules::BadInput("--resume: a run can only go on shard by shard; cut it up with --shard I/N");
  }
  const analysis::Effort asked = effort(call);
  const rules::Rulebook book = load_rules(call);
  const rules::Program program = compile_rules(call, book);
  const analysis::Job job = describe_job(call, book, asked);
  analysis::check_measures(job, program.plan);
  if (shard) {
    run_one_shard(call, job, program, *shard, book.files);
    return exit_done;
  }
  analysis::Outputs outputs = open_outputs(call, book.files);
  const analysis::Played played = play_the_run(call, program, asked);
  if (played.tally.games == 0) throw sim::Interrupted();
  if (played.stopped) outputs = outputs_for_unfinished_run(call, book.files);
  deliver(call, outputs, analysis::run_report(job, program.plan, played));
  return played.stopped ? exit_interrupted : exit_done;
}

}  // namespace

Command run_command() {
  return {
      .name = "run",
      .summary = "Play many games: what happens?",
      .operands = "SCENARIO",
      .about =
          "Plays the scenario many times and shows who wins and the rules' headline measures, each with its 95% "
          "interval. The files hold every measure. SCENARIO is a JSON file, or the name of a shipped scenario.",
      .options = join({rule_options(),
                       play_options(),
                       {precision_option()},
                       view_options(),
                       output_options(),
                       shard_options(),
                       {{"resume", flag(), "With --shard, do nothing if that shard of this job is already there"}}}),
      .examples = {{"A million ambushes", "sandtable run bridge_ambush --trials 1e6"},
                   {"With woods and worse shooting, as a report",
                    "sandtable run bridge_ambush --with cover --set per_round=15 --html report.html"},
                   {"Until the win rate is known to half a point",
                    "sandtable run bridge_ambush --precision win_rate.indians=0.005"}},
      .perform = perform_run};
}

}  // namespace sandtable::cli
