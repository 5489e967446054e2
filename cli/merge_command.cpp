#include "analysis/experiments/jobs/shard_file.hpp"
#include "analysis/experiments/matchups/matchups_report.hpp"
#include "analysis/experiments/run/run_report.hpp"
#include "analysis/experiments/sweep/columns.hpp"
#include "analysis/experiments/sweep/recorder.hpp"
#include "cli/reporting.hpp"
#include "cli/shared_options.hpp"
#include "platform/platform.hpp"

namespace sandtable::cli {
namespace {

void merge_a_run(Invocation& call, const analysis::ShardSet& shards, const std::vector<std::string>& files) {
  analysis::Outputs outputs = open_outputs(call, files);
  shards.join([&](const analysis::Record& record) {
    const auto& whole = std::get<analysis::PointPart>(record);
    deliver(call, outputs, analysis::run_report(shards.job(), whole.plan, {whole.tally}));
  });
}

void join_points(const Invocation& call, const analysis::ShardSet& shards,
                 const std::function<void(const analysis::PointResult&)>& take) {
  shards.join([&](const analysis::Record& record) {
    if (call.stop()) throw sim::Interrupted();
    const auto* whole = std::get_if<analysis::PointPart>(&record);
    take(whole == nullptr ? std::get<analysis::PointResult>(record)
                          : analysis::conclude_point(*whole, {shards.job().columns, whole->plan}));
  });
}

void merge_a_sweep(Invocation& call, const analysis::ShardSet& shards, const std::vector<std::string>& files) {
  analysis::SweepRecorder recorder(shards.job(), output_request(call), files, analysis::Keeping::nothing);
  join_points(call, shards, [&](const analysis::PointResult& point) { recorder.add(point); });
  for (const std::string& warning : recorder.finish()) call.warn(warning);
}

void merge_matchups(Invocation& call, const analysis::ShardSet& shards, const std::vector<std::string>& files) {
  analysis::Outputs outputs = open_outputs(call, files);
  std::vector<analysis::PointResult> cells;
  join_points(call, shards, [&](const analysis::PointResult& cell) { cells.push_back(cell); });
  deliver(call, outputs, analysis::matchups_report(shards.job(), cells));
}

ExitStatus perform_merge(Invocation& call) {
  std::vector<std::string> files;
  for (const std::string& operand : call.arguments().operands()) {
    for (std::string& file : platform::expand_wildcards(operand)) files.push_back(std::move(file));
  }
  const analysis::ShardSet shards(files);
  if (shards.job().is_run()) {
    merge_a_run(call, shards, files);
  } else if (shards.job().seating != analysis::Seating::none) {
    merge_matchups(call, shards, files);
  } else {
    merge_a_sweep(call, shards, files);
  }
  return exit_done;
}

}  // namespace

Command merge_command() {
  return {.name = "merge",
          .summary = "Join the shards of a run, a sweep or match-ups",
          .operands = "SHARD...",
          .about =
              "Joins the files written by 'run', 'sweep' or 'matchups' with --shard, in any order, into the very bytes "
              "that one "
              "unbroken job would have written. It needs no rule files. A shard that is missing, doubled, cut off or "
              "from another job is refused by name.",
          .options = join({output_options(), {quiet_option()}}),
          .examples = {{"Two halves of a run, each perhaps on its own machine, then the whole",
                        "sandtable run generals --shard 1/2 --out first.shard"},
                       {"", "sandtable run generals --shard 2/2 --out second.shard"},
                       {"", "sandtable merge first.shard second.shard --csv generals.csv"}},
          .perform = perform_merge};
}

}  // namespace sandtable::cli
