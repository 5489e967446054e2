#include <fmt/format.h>

#include <algorithm>

#include "analysis/experiments/tune/tune.hpp"
#include "analysis/sheet/sheet_changes.hpp"
#include "cli/job_options.hpp"
#include "cli/progress.hpp"
#include "cli/reporting.hpp"
#include "cli/search_options.hpp"
#include "cli/shared_options.hpp"

namespace sandtable::cli {
namespace {

void add_objective(const Arguments& given, analysis::TuneRequest& request) {
  using Relation = analysis::Target::Relation;
  const std::string option = given.has("maximise") ? "maximise" : "minimise";
  const std::optional<std::string> measure = given.text(option);
  if (!measure) return;
  analysis::Target objective{.criterion = analysis::Criterion{},
                             .relation = given.has("maximise") ? Relation::highest : Relation::lowest};
  objective.criterion.quantity = analysis::find_quantity(request.program.plan, *measure, "--" + option);
  request.targets.push_back(std::move(objective));
}

// Two sides also win equally often when neither ever does.
void show_games_without_a_winner(analysis::TuneRequest& request) {
  const rules::MeasurePlan& plan = request.program.plan;
  const bool evens_sides = std::ranges::any_of(request.targets, [&](const analysis::Target& target) {
    const std::optional<analysis::Quantity>& other = target.criterion.minus;
    return other && analysis::measure_of(plan, *other).kind == rules::MeasureInfo::Kind::outcome;
  });
  if (!evens_sides) return;
  for (const char* name : {"draw_rate", "unfinished_rate"}) {
    request.also_shown.push_back(analysis::find_quantity(plan, name, "--target"));
  }
}

analysis::TuneRequest tune_request(Invocation& call) {
  const Arguments& given = call.arguments();
  if (!given.has("vary")) throw rules::BadInput("tune needs something to vary, as in --vary NAME=LO:HI");
  if (!given.has("target") && !given.has("maximise") && !given.has("minimise")) {
    throw rules::BadInput("tune needs a target, as in --target MEASURE=0.5, or --maximise or --minimise MEASURE");
  }
  given.refuse_both("maximise", "minimise", "only one measure can come first; make the other a --target");
  given.refuse_both("exact", "trials", "exact results take no games");
  rules::Rulebook book = load_rules(call);
  rules::Program program = compile_rules(call, book);
  call.warn(program.idle_gaps);  // other settings may fall in them
  std::optional<int> step;
  if (const auto typed = given.count("step")) step = static_cast<int>(*typed);
  analysis::Space space(analysis::make_dials(book, analysis::parse_varies(given.all("vary"), book), step));

  analysis::TuneRequest request{std::move(book), std::move(program), std::move(space)};
  const rules::MeasurePlan& plan = request.program.plan;
  request.targets = analysis::parse_targets(given.all("target"), plan);
  add_objective(given, request);
  request.also_shown = given.has("measure") ? analysis::select_quantities(plan, given.list("measure"), "--measure")
                                            : analysis::leading_quantities(plan);
  show_games_without_a_winner(request);
  request.seed = seed(call);
  request.trials = given.count("trials");
  request.candidates = given.count("candidates");
  request.finalists = given.count("finalists").value_or(request.finalists);
  if (given.has("exact")) request.exact = exact_options(call);
  if (const auto search = best_play_request(call))
    request.best_play = std::make_shared<analysis::RememberedPlay>(*search);
  return request;
}

analysis::Tuning tune_with_progress(Invocation& call, analysis::TuneRequest& request) {
  const analysis::TunePlan plan = analysis::plan_tuning(call.runner(), request);
  if (!request.exact && !request.best_play) {
    const Progress progress(call, plan.search_games() + plan.trials + plan.runner_up_trials() * request.finalists);
    return analysis::tune(call.runner(), request, plan);
  }
  std::atomic<double> share_done = 0;
  const Progress progress(
      call, fmt::format("Up to {} {}", plan.candidates, request.best_play ? "searches" : "exact solutions"),
      [&] { return share_done.load(); });
  return analysis::tune(call.runner(), request, plan, &share_done);
}

ExitStatus perform_tune(Invocation& call) {
  analysis::TuneRequest request = tune_request(call);
  analysis::OutputRequest wanted = output_request(call);
  std::optional<analysis::OutputFile> overlay;
  if (const auto path = output_path(call, "overlay", "json"))
    make_room_for(overlay.emplace(*path, request.book.files), wanted);
  analysis::Outputs outputs(wanted, request.book.files);

  const analysis::Tuning tuning = tune_with_progress(call, request);
  analysis::Report report = analysis::tune_report(request, tuning);
  report.provenance = provenance(call, request.book);
  if (!request.exact) {
    report.provenance.seed = request.seed;
    report.provenance.trials = tuning.plan.trials;
  }
  const analysis::Finalist& best = tuning.finalists.front();
  if (outputs.shows_everything()) {
    const rules::Rulebook tuned = rules::with_settings(request.book, request.space.settings(best.candidate));
    report.rules = analysis::rule_sheet_with_changes({"today's rules", &request.book}, {{"the best setting", &tuned}});
  }
  const bool has_winner = best.looks_met && !tuning.stopped;
  deliver(call, outputs, report);
  if (overlay && has_winner) {
    overlay->write(analysis::winner_overlay(request, tuning));
    overlay->commit();
  } else if (overlay) {
    call.warn(fmt::format("{} was not written, as no setting is known to meet the target", overlay->path()));
  }
  return tuning.stopped ? exit_interrupted : exit_done;
}

}  // namespace

Command tune_command() {
  const Options own{
      {"vary", name_value("NAME[=VALUES]"),
       "What may change: LO:HI[:STEP] or A,B,C, a bare NAME for its plausible range, or a whole TABLE.COLUMN; may be "
       "repeated",
       true},
      {"target", name_value("M=V"),
       R"(What to aim for: M=V, M=V+-T, M=LO:HI, "M<=V" or "M>=V", where V is a number or another measure; )"
       "may be repeated",
       true},
      {"maximise", name_value("M"), "Of the settings that meet any targets, find the one with the highest M"},
      {"minimise", name_value("M"), "The same, with the lowest M"},
      {"step", count_value("N", 1, 1'000'000'000),
       "Keep to multiples of N wherever no step is given, except in a side's count"},
      {"overlay", path_value(), "Write the winner as an overlay, for --with"},
      {"exact", flag(), "Solve each setting exactly, for games small enough for 'exact'"},
      {"measure", name_value("M"), "Other measures to show, parted by commas (default: the headline ones)", true},
      {"finalists", count_value("N", 1, 100), "How many settings to confirm and show (default 5)"},
      {"candidates", count_value("N", 4, 100'000),
       "The most settings to try (default 400; with --exact, more for small games)"},
      {"trials", count_value("N", 1, max_trials),
       "Games to confirm the winner; the search plays about 10 times that (default: as the targets need)"},
      memory_option(),
      seed_option(),
      threads_option(),
      engine_option(),
      quiet_option()};
  return {
      .name = "tune",
      .summary = "Which values give the game I want?",
      .operands = "SCENARIO",
      .about =
          "Searches for values that can be printed in a rulebook and that meet every target, with the smallest "
          "change from today's rules. It plays the best few on fresh dice, and says yes or no only where their "
          "intervals settle it.\n\n"
          "Unless you give a tolerance, M=V is met within one point for a rate (less near 0 or 100%), and "
          "within 2% for a number. Two measures may be twice as far apart.",
      .options = join({own, best_play_options("each setting"), rule_options(), output_options()}),
      .examples =
          {{"Make the ambush fair",
            "sandtable tune bridge_ambush --vary indians.count --vary indians.ammo=3:9 "
            "--target win_rate.indians=win_rate.colonials"},
           {"Keep the generals on the table", "sandtable tune generals --vary ride --minimise left_rate"},
           {"Rewrite one column of a chart, in fives",
            "sandtable tune generals --vary chart.timid --step 5 --target left_rate.timid=0.3 --overlay bolder.json"}},
      .perform = perform_tune};
}

}  // namespace sandtable::cli
