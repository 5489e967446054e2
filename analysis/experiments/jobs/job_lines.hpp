// The lines of journals and shards, each one JSON value: a heading, the job, a record for each point and, in a
// shard, an ending. docs/results.md describes them. A line that is not what it should be decodes to nothing.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/experiments/jobs/job.hpp"
#include "analysis/experiments/jobs/shard.hpp"

namespace sandtable::analysis {

constexpr int job_format = 1;

// `kind` is "shard" or "journal". Lines have no line end.
std::string heading_line(std::string_view kind, Shard shard);
std::string job_line(const Job& job);
std::string record_line(const Record& record);
std::string ending_line(std::uint32_t checksum);

// Reads the first line. Throws BadInput, naming the file, if it is of a newer format.
std::optional<Shard> read_heading(std::istream& file, std::string_view kind, const std::string& path);
std::optional<Job> decode_job(std::string_view line);
std::optional<Record> decode_record(std::string_view line, const Job& job);
bool is_ending(std::string_view line);

}  // namespace sandtable::analysis
