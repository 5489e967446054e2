#include <sstream>
#include <stdexcept>

#include "analysis/experiments/jobs/job_lines.hpp"
#include "rules/text/diagnostic.hpp"
#include "tests/fuzz/targets.hpp"

namespace sandtable::fuzz {

// Line by line, since a whole shard's checksum would turn away nearly all that a fuzzer makes.
void shard(std::string_view bytes) {
  using namespace analysis;
  std::istringstream file{std::string(bytes)};
  try {
    if (!read_heading(file, "shard", "fuzz")) return;
  } catch (const rules::BadInput&) {
    return;
  }
  std::string line;
  std::getline(file, line);
  const std::optional<Job> job = decode_job(line);
  if (!job) return;
  if (!decode_job(job_line(*job))) throw std::logic_error("a job cannot be read back");
  while (std::getline(file, line) && !is_ending(line)) {
    const std::optional<Record> record = decode_record(line, *job);
    if (record && !decode_record(record_line(*record), *job)) throw std::logic_error("a record cannot be read back");
  }
}

}  // namespace sandtable::fuzz
