#include <fmt/format.h>

#include "analysis/experiments/sweep/recorder.hpp"
#include "analysis/experiments/sweep/sweep.hpp"
#include "cli/job_options.hpp"
#include "cli/point_jobs.hpp"
#include "cli/reporting.hpp"
#include "cli/search_options.hpp"
#include "cli/shared_options.hpp"
#include "rules/text/lists.hpp"

namespace sandtable::cli {
namespace {

analysis::SweepRequest sweep_request(const Invocation& call) {
  const Arguments& given = call.arguments();
  given.refuse_both("long", "pivot", "they are two layouts of the one table");
  given.refuse_both("exact", "precision", "an exact answer has no interval");
  analysis::SweepRequest request{
      .files = rule_files(call),
      .settings = settings(call),
      .points = analysis::PointsRequest{.overlays = rules::rejoin_at_commas(given.list("overlays"), is_file),
                                        .file = given.text("points"),
                                        .varies = given.all("vary"),
                                        .sobol = given.count("sobol")},
      .measures = given.list("measure"),
      .effort = effort(call)};
  for (const std::string& names : given.all("together")) {
    request.points.together.push_back(rules::split_outside_brackets(names, ','));
  }
  if (given.has("exact")) request.exact = exact_options(call);
  request.best_play = best_play_request(call);
  return request;
}

analysis::Job describe_sweep(const Invocation& call, const analysis::Sweep& sweep) {
  const Arguments& given = call.arguments();
  analysis::Job job =
      describe_job(call, sweep.base_rules(), given.has("exact") ? std::nullopt : std::optional(effort(call)));
  sweep.describe(job);
  if (!job.rules.sections.empty()) job.rules = sweep.rule_sheet();
  if (given.has("long")) job.layout = analysis::SweepLayout::long_form;
  if (given.has("pivot")) job.layout = analysis::SweepLayout::pivot;
  analysis::check_layout(job);
  return job;
}

void sweep_every_point(Invocation& call, const analysis::Sweep& sweep, const PlayPoint& play,
                       const analysis::Job& job) {
  const auto keeping = call.arguments().has("resume") ? analysis::Keeping::resuming : analysis::Keeping::afresh;
  analysis::SweepRecorder recorder(job, output_request(call), sweep.inputs(), keeping);
  try {
    play_remaining_points(call, play, job, {}, recorder.journal(),
                          [&](const auto& record) { recorder.add(std::get<analysis::PointResult>(record)); });
    for (const std::string& warning : recorder.finish()) call.warn(warning);
  } catch (const sim::Interrupted&) {
    for (const std::string& warning : recorder.break_off()) call.warn(warning);
    tell_what_is_kept(job, {}, recorder.journal(), recorder.partial_csv());
    throw;
  } catch (const std::exception&) {
    if (recorder.has_rows_on_disk()) print_error(fmt::format("The rows so far are in '{}'.\n", recorder.partial_csv()));
    throw;
  }
}

ExitStatus perform_sweep(Invocation& call) {
  const std::optional<ShardRequest> shard = shard_request(call);
  const analysis::Sweep sweep(sweep_request(call), call.runner());
  call.warn(sweep.warnings());
  const analysis::Job job = describe_sweep(call, sweep);
  const PlayPoint play = [&](std::size_t point, sim::Games games) { return sweep.play(point, games); };
  if (shard) {
    play_one_shard(call, play, job, *shard, sweep.inputs());
  } else {
    sweep_every_point(call, sweep, play, job);
  }
  return exit_done;
}

Options sweep_options() {
  return {
      {"vary", name_value("NAME=VALUES"),
       "LO:HI, LO:HI:STEP or A,B,C, for any name that --set takes; a bare NAME takes its plausible range or labels; "
       "repeat it for a grid",
       true},
      {"together", name_value("NAME,NAME"), "These varied names move in step, not as a grid", true},
      {"overlays", name_value("LIST"), "Try each of these overlays in turn, as in none,cover,cover+duck", true},
      {"points", path_value(), "Read points from a CSV with a column for each name"},
      {"sobol", count_value("N", 1, analysis::max_points), "Play N evenly spread points of the --vary grid, not all"},
      {"measure", name_value("M"),
       "Report only these measures; win_rate or hit_rate.* stands for all that begin so; may be a list, or repeated",
       true},
      {"long", flag(), "A row for each point and measure"},
      {"pivot", flag(), "One measure as a two-way table, for a heat map"},
      {"exact", flag(), "Solve each point exactly; for small games"},
      resume_option()};
}

}  // namespace

Command sweep_command() {
  return {
      .name = "sweep",
      .summary = "Play a range of values: how do the results change?",
      .operands = "SCENARIO",
      .about =
          "Plays the scenario at each point of a grid of values, all on the same dice, and draws the curve or heat "
          "map. The CSV has a row for each point, ready to chart. A point whose band edges cross is left out with a "
          "warning.\n\nWith an output file, rows reach the disk as points finish, and --resume goes on after Ctrl-C or "
          "a crash.",
      .options = join({sweep_options(),
                       best_play_options("at each point"),
                       rule_options(),
                       play_options("Games at each point"),
                       {precision_option(), memory_option()},
                       output_options(),
                       shard_options()}),
      .examples = {{"One parameter, as a curve and a CSV",
                    "sandtable sweep bridge_ambush --vary per_round=10:30:5 --csv sweep.csv"},
                   {"Both sides' strengths, as a heat map",
                    "sandtable sweep bridge_ambush --vary indians.count=3:8 --vary colonials.count=3:6 --trials 10k"},
                   {"The top of a table's band, exactly",
                    "sandtable sweep generals --vary chart.timid.D=50:90:10 --measure left_rate.timid --exact"},
                   {"Rival rules", "sandtable sweep bridge_ambush --overlays none,cover,cover+duck"}},
      .perform = perform_sweep};
}

}  // namespace sandtable::cli
