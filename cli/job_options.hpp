// What run, sweep and exact have in common: the description of the job, shards, and the solver's options.
#pragma once

#include <optional>
#include <string>

#include "analysis/experiments/jobs/job.hpp"
#include "analysis/experiments/jobs/shard.hpp"
#include "analysis/experiments/precision.hpp"
#include "cli/invocation.hpp"
#include "rules/book/rulebook.hpp"
#include "sim/exact.hpp"

namespace sandtable::cli {

// --all and --measure, for one set of results.
Options view_options();

// With no effort, an exact job. It has the rule sheet only if an output or a shard needs that.
analysis::Job describe_job(const Invocation& call, const rules::Rulebook& book,
                           const std::optional<analysis::Effort>& effort);

struct ShardRequest {
  analysis::Shard shard;
  std::string path;
};

// --shard and --out.
Options shard_options();
std::optional<ShardRequest> shard_request(const Invocation& call);
void tell_of_shard(const Invocation& call, const ShardRequest& written);

Option memory_option();
sim::ExactOptions exact_options(const Invocation& call);

}  // namespace sandtable::cli
