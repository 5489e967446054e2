// Playing a job of many points, such as a sweep, with a journal to resume from, whole or as a shard.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analysis/experiments/jobs/journal.hpp"
#include "cli/job_options.hpp"

namespace sandtable::cli {

// Plays those games of that point. Any thread may call it.
using PlayPoint = std::function<analysis::Record(std::size_t, sim::Games)>;

Option resume_option();

// Plays those of the shard's points that the journal does not hold yet, and hands them over in order.
void play_remaining_points(Invocation& call, const PlayPoint& play, const analysis::Job& job, analysis::Shard shard,
                           const analysis::Journal& journal, const analysis::RecordSink& keep);

// After Ctrl-C. `rows` is the file with the rows so far, if there is one.
void tell_what_is_kept(const analysis::Job& job, analysis::Shard shard, const analysis::Journal& journal,
                       const std::string& rows);

void play_one_shard(Invocation& call, const PlayPoint& play, const analysis::Job& job, const ShardRequest& asked,
                    const std::vector<std::string>& inputs);

}  // namespace sandtable::cli
