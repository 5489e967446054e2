#include <fmt/format.h>

#include <algorithm>

#include "analysis/experiments/jobs/shard_file.hpp"
#include "analysis/experiments/sweep/recorder.hpp"
#include "analysis/experiments/sweep/sweep.hpp"
#include "cli/job_options.hpp"
#include "cli/progress.hpp"
#include "cli/reporting.hpp"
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

// The threads share long points, and do not take one each, so that rows come steadily and a kill loses little.
std::size_t points_at_once(const analysis::Job& job, int threads) {
  constexpr std::uint64_t games_for_each_thread = 400'000;
  constexpr std::uint64_t enough_to_overlap = 3;
  return std::max(enough_to_overlap, games_for_each_thread * threads / job.provenance.trials.value_or(1));
}

// Plays those of the shard's points that the journal does not hold yet.
void play_remaining_points(Invocation& call, const analysis::Sweep& sweep, const analysis::Job& job,
                           analysis::Shard shard, const analysis::Journal& journal, const analysis::RecordSink& keep) {
  const analysis::Stretch stretch(job, shard);
  const std::size_t first = stretch.first_point() + journal.size();
  const std::size_t count = stretch.points() - journal.size();
  for (const std::string& warning : journal.warnings()) call.warn(warning);
  if (journal.size() > 0) {
    call.inform(fmt::format("Resuming: {} of {} points are done.", analysis::show_count(journal.size()),
                            analysis::show_count(stretch.points())));
  }
  double games = 0;
  for (std::size_t point = first; point < first + count; ++point)
    games += static_cast<double>(stretch.games(point).count);
  const bool games_are_known = !job.exact && job.precision.empty();
  std::string name = analysis::show_count(count) + " points";
  if (games_are_known)
    name += ", " + analysis::show_count(static_cast<std::uint64_t>(std::min(games, 1e19))) + " games in all,";

  std::atomic<std::size_t> done = 0;
  const Progress progress(call, name, [&, before = call.runner().played()] {
    const double by_games = games_are_known ? static_cast<double>(call.runner().played() - before) / games : 0;
    return count == 0 ? 1 : std::max(by_games, static_cast<double>(done) / static_cast<double>(count));
  });
  const auto play_point = [&](std::size_t step) {
    return [&, record = sweep.play(first + step, stretch.games(first + step))] {
      keep(record);
      ++done;
    };
  };
  call.runner().in_order(count, play_point, games_are_known ? points_at_once(job, call.runner().threads()) : SIZE_MAX);
}

void tell_what_is_kept(const analysis::Journal& journal, std::size_t points, const std::string& rows) {
  if (journal.size() == 0) return;
  std::string text =
      fmt::format("{} of {} points are done", analysis::show_count(journal.size()), analysis::show_count(points));
  if (!rows.empty()) text += fmt::format(", and their rows are in '{}'", rows);
  print_error(text + (journal.path().empty() ? ".\nOnly a sweep with an output file can be resumed.\n"
                                             : ".\nTo go on, add --resume to the same command.\n"));
}

void sweep_one_shard(Invocation& call, const analysis::Sweep& sweep, const analysis::Job& job,
                     const ShardRequest& asked) {
  analysis::OutputFile file(asked.path, sweep.inputs());
  const bool resume = call.arguments().has("resume");
  if (resume && analysis::holds_shard(asked.path, job, asked.shard)) return tell_of_shard(call, asked);
  analysis::Journal journal = file.is_regular_file()
                                  ? analysis::Journal(job, asked.shard, analysis::journal_path(asked.path), resume)
                                  : analysis::Journal(job);
  try {
    play_remaining_points(call, sweep, job, asked.shard, journal, [&](const auto& record) { journal.append(record); });
  } catch (const sim::Interrupted&) {
    tell_what_is_kept(journal, analysis::Stretch(job, asked.shard).points(), "");
    throw;
  }
  analysis::write_shard(file, job, asked.shard, [&](const analysis::RecordSink& sink) { journal.replay(sink); });
  journal.discard();
  tell_of_shard(call, asked);
}

void sweep_every_point(Invocation& call, const analysis::Sweep& sweep, const analysis::Job& job) {
  const auto keeping = call.arguments().has("resume") ? analysis::Keeping::resuming : analysis::Keeping::afresh;
  analysis::SweepRecorder recorder(job, output_request(call), sweep.inputs(), keeping);
  try {
    play_remaining_points(call, sweep, job, {}, recorder.journal(),
                          [&](const auto& record) { recorder.add(std::get<analysis::PointResult>(record)); });
    for (const std::string& warning : recorder.finish()) call.warn(warning);
  } catch (const sim::Interrupted&) {
    for (const std::string& warning : recorder.break_off()) call.warn(warning);
    tell_what_is_kept(recorder.journal(), job.points(), recorder.partial_csv());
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
  if (shard) {
    sweep_one_shard(call, sweep, job, *shard);
  } else {
    sweep_every_point(call, sweep, job);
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
      {"resume", flag(), "Go on from where this same command was stopped or killed"}};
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
