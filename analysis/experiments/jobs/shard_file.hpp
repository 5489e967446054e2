// A shard on disk, and the joining of a job's shards.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analysis/experiments/jobs/job.hpp"
#include "analysis/experiments/jobs/shard.hpp"
#include "analysis/writers/output_file.hpp"

namespace sandtable::analysis {

// `records` hands each of the shard's records to the sink. Commits the file.
void write_shard(OutputFile& file, const Job& job, Shard shard, const std::function<void(const RecordSink&)>& records);

// Whether the file is that very shard, whole.
bool holds_shard(const std::string& path, const Job& job, Shard shard);

class ShardSet {
 public:
  // The paths may come in any order. Throws BadInput that names every shard that is missing, doubled, cut off,
  // damaged or of another job.
  explicit ShardSet(const std::vector<std::string>& paths);

  [[nodiscard]] const Job& job() const { return job_; }
  // Hands over each point once, in order. One that was cut between shards comes as a single part with all its games.
  void join(const RecordSink& sink) const;

 private:
  Job job_;
  std::vector<std::string> paths_;  // in the shards' order
};

}  // namespace sandtable::analysis
