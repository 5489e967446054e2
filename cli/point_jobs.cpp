#include "cli/point_jobs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/experiments/jobs/shard_file.hpp"
#include "analysis/experiments/sweep/recorder.hpp"
#include "cli/progress.hpp"

namespace sandtable::cli {
namespace {

// The threads share long points, and do not take one each, so that rows come steadily and a kill loses little.
std::size_t points_at_once(const analysis::Job& job, int threads) {
  constexpr std::uint64_t games_for_each_thread = 400'000;
  constexpr std::uint64_t enough_to_overlap = 3;
  if (!job.best_play.empty()) return 1;  // a search may take much memory
  if (job.exact || !job.precision.empty()) return SIZE_MAX;
  return std::max(enough_to_overlap, games_for_each_thread * threads / job.provenance.trials.value_or(1));
}

std::string point_noun(const analysis::Job& job) {
  return job.seating == analysis::Seating::none ? "point" : "match-up";
}

}  // namespace

Option resume_option() { return {"resume", flag(), "Go on from where this same command was stopped or killed"}; }

void play_remaining_points(Invocation& call, const PlayPoint& play, const analysis::Job& job, analysis::Shard shard,
                           const analysis::Journal& journal, const analysis::RecordSink& keep) {
  const analysis::Stretch stretch(job, shard);
  const std::size_t first = stretch.first_point() + journal.size();
  const std::size_t count = stretch.points() - journal.size();
  for (const std::string& warning : journal.warnings()) call.warn(warning);
  if (journal.size() > 0) {
    call.inform(fmt::format("Resuming: {} of {} {}s are done.", analysis::show_count(journal.size()),
                            analysis::show_count(stretch.points()), point_noun(job)));
  }
  double games = 0;
  for (std::size_t point = first; point < first + count; ++point)
    games += static_cast<double>(stretch.games(point).count);
  const bool games_are_known = !job.exact && job.precision.empty() && job.best_play.empty();
  std::string name = analysis::show_count(count, point_noun(job));
  if (games_are_known)
    name += ", " + analysis::show_count(static_cast<std::uint64_t>(std::min(games, 1e19))) + " games in all,";

  std::atomic<std::size_t> done = 0;
  const Progress progress(call, name, [&, before = call.runner().played()] {
    const double by_games = games_are_known ? static_cast<double>(call.runner().played() - before) / games : 0;
    return count == 0 ? 1 : std::max(by_games, static_cast<double>(done) / static_cast<double>(count));
  });
  const auto play_point = [&](std::size_t step) {
    return [&, record = play(first + step, stretch.games(first + step))] {
      keep(record);
      ++done;
    };
  };
  call.runner().in_order(count, play_point, points_at_once(job, call.runner().threads()));
}

void tell_what_is_kept(const analysis::Job& job, analysis::Shard shard, const analysis::Journal& journal,
                       const std::string& rows) {
  if (journal.size() == 0) return;
  std::string text = fmt::format("{} of {} {}s are done", analysis::show_count(journal.size()),
                                 analysis::show_count(analysis::Stretch(job, shard).points()), point_noun(job));
  if (!rows.empty()) text += fmt::format(", and their rows are in '{}'", rows);
  print_error(text + (journal.path().empty() ? ".\nOnly a job with an output file can be resumed.\n"
                                             : ".\nTo go on, add --resume to the same command.\n"));
}

void play_one_shard(Invocation& call, const PlayPoint& play, const analysis::Job& job, const ShardRequest& asked,
                    const std::vector<std::string>& inputs) {
  analysis::OutputFile file(asked.path, inputs);
  const bool resume = call.arguments().has("resume");
  if (resume && analysis::holds_shard(asked.path, job, asked.shard)) return tell_of_shard(call, asked);
  analysis::Journal journal = file.is_regular_file()
                                  ? analysis::Journal(job, asked.shard, analysis::journal_path(asked.path), resume)
                                  : analysis::Journal(job);
  try {
    play_remaining_points(call, play, job, asked.shard, journal, [&](const auto& record) { journal.append(record); });
  } catch (const sim::Interrupted&) {
    tell_what_is_kept(job, asked.shard, journal, "");
    throw;
  }
  analysis::write_shard(file, job, asked.shard, [&](const analysis::RecordSink& sink) { journal.replay(sink); });
  journal.discard();
  tell_of_shard(call, asked);
}

}  // namespace sandtable::cli
