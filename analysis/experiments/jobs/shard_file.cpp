#include "analysis/experiments/jobs/shard_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <fstream>
#include <map>
#include <optional>

#include "analysis/experiments/jobs/job_lines.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

constexpr std::string_view shard_kind = "shard";

rules::BadInput shard_fault(const std::string& path, std::string_view fault) {
  return rules::BadInput(fmt::format("'{}' {}", rules::printable(path), fault));
}

// Line ends may have changed on the way from another machine, and blank lines mean nothing.
bool next_shard_line(std::istream& file, std::string& line) {
  while (std::getline(file, line)) {
    if (line.ends_with('\r')) line.pop_back();
    if (!rules::trimmed(line).empty()) return true;
  }
  return false;
}

struct CheckedShard {
  std::optional<Job> job;
  Shard shard;
  std::string fault;  // why there is no job
};

// Reads the whole file, to be sure of it.
CheckedShard check_shard(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return {.fault = error ? "is not there" : "is not a file"};
  std::ifstream file(path, std::ios::binary);
  if (!file) return {.fault = "cannot be read"};
  const std::optional<Shard> heading = read_heading(file, shard_kind, path);
  if (!heading) return {.fault = "is not a shard, or is cut off in its first line; --shard I/N writes shards"};
  const Shard shard = *heading;

  boost::crc_32_type checksum;
  std::string second_line;
  std::string line = heading_line(shard_kind, shard);
  do {
    checksum.process_bytes(line.data(), line.size());
    if (!next_shard_line(file, line)) {
      return {.fault = fmt::format("is cut off; copy shard {}/{} or play it again", shard.number, shard.of)};
    }
    if (second_line.empty()) second_line = line;
  } while (!is_ending(line));
  const bool sound = line == ending_line(checksum.checksum()) && !next_shard_line(file, line);
  std::optional<Job> job = sound ? decode_job(second_line) : std::nullopt;
  if (job) return {std::move(job), shard};
  return {.fault = fmt::format("is damaged or edited; copy shard {}/{} or play it again", shard.number, shard.of)};
}

Job job_in_shard(const std::string& path, Shard& shard) {
  CheckedShard checked = check_shard(path);
  if (!checked.job) throw shard_fault(path, checked.fault);
  shard = checked.shard;
  return std::move(*checked.job);
}

// Reads the files, and sorts them by the job that they belong to.
class ShardRoll {
 public:
  explicit ShardRoll(const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
      try {
        enrol(path);
      } catch (const rules::BadInput& fault) {
        complain(fault.what());
      }
    }
  }

  // The job that most of the files share is taken to be the one meant.
  std::vector<std::string> paths_in_order() {
    if (!jobs_.empty()) {
      const auto meant = std::ranges::max_element(jobs_, {}, [](const Cut& cut) { return cut.paths.size(); });
      for (const Cut& cut : jobs_) {
        if (&cut != &*meant) complain_of_strangers(cut, *meant);
      }
      if (faults_.empty()) complain_of_gaps(*meant);
      complain_of_doubles(*meant);
    }
    if (!faults_.empty()) throw rules::BadInput(faults_);
    std::vector<std::string> paths;
    for (const auto& [number, path] : jobs_.front().paths) paths.push_back(path);
    return paths;
  }

 private:
  struct Cut {
    Job job;
    std::uint64_t shards = 0;
    std::multimap<std::uint64_t, std::string> paths;
  };

  void complain(std::string message) { faults_.push_back({{}, std::move(message)}); }

  void enrol(const std::string& path) {
    Shard shard;
    Job job = job_in_shard(path, shard);
    auto cut = std::ranges::find_if(
        jobs_, [&](const Cut& met) { return met.shards == shard.of && first_difference(met.job, job).empty(); });
    if (cut == jobs_.end()) cut = jobs_.insert(cut, {std::move(job), shard.of});
    cut->paths.emplace(shard.number, path);
  }

  void complain_of_strangers(const Cut& cut, const Cut& meant) {
    std::string difference = first_difference(meant.job, cut.job);
    if (difference.empty()) difference = fmt::format("it is one of {} shards, not of {}", cut.shards, meant.shards);
    for (const auto& [number, path] : cut.paths) {
      complain(fmt::format("'{}' is not of the same job as '{}': {}", rules::printable(path),
                           rules::printable(meant.paths.begin()->second), difference));
    }
  }

  void complain_of_gaps(const Cut& cut) {
    constexpr std::size_t most_named = 50;
    std::vector<std::string> missing;
    for (std::uint64_t number = 1; number <= cut.shards; ++number) {
      if (!cut.paths.contains(number)) missing.push_back(fmt::format("{}/{}", number, cut.shards));
    }
    const std::size_t count = missing.size();
    if (count == 1) return complain(fmt::format("shard {} is missing", missing.front()));
    missing.resize(std::min(count, most_named));
    if (count > most_named) missing.emplace_back("...");
    if (count > 0) complain(fmt::format("{} shards are missing: {}", count, fmt::join(missing, ", ")));
  }

  void complain_of_doubles(const Cut& cut) {
    for (auto entry = cut.paths.begin(); entry != cut.paths.end(); ++entry) {
      const auto first = cut.paths.lower_bound(entry->first);
      if (first == entry) continue;
      complain(fmt::format("shard {}/{} is given twice, as '{}' and '{}'", entry->first, cut.shards,
                           rules::printable(first->second), rules::printable(entry->second)));
    }
  }

  std::vector<Cut> jobs_;
  rules::Diagnostics faults_;
};

void read_shard_records(const std::string& path, const Job& job, const std::function<void(Record)>& take) {
  std::ifstream file(path, std::ios::binary);
  std::string line;
  next_shard_line(file, line);
  next_shard_line(file, line);
  for (std::size_t number = 1; next_shard_line(file, line) && !is_ending(line); ++number) {
    std::optional<Record> record = decode_record(line, job);
    if (!record) {
      throw shard_fault(path, fmt::format("is damaged or edited in its record {}; copy it or play it again", number));
    }
    take(std::move(*record));
  }
}

}  // namespace

void write_shard(OutputFile& file, const Job& job, Shard shard, const std::function<void(const RecordSink&)>& records) {
  boost::crc_32_type checksum;
  const auto write_line = [&](const std::string& line) {
    checksum.process_bytes(line.data(), line.size());
    file.write(line + "\n");
  };
  write_line(heading_line(shard_kind, shard));
  write_line(job_line(job));
  records([&](const Record& record) { write_line(record_line(record)); });
  write_line(ending_line(checksum.checksum()));
  file.commit();
}

bool holds_shard(const std::string& path, const Job& job, Shard shard) {
  const CheckedShard held = check_shard(path);
  return held.job && first_difference(job, *held.job).empty() && held.shard == shard;
}

ShardSet::ShardSet(const std::vector<std::string>& paths) : paths_(ShardRoll(paths).paths_in_order()) {
  // The first shard speaks for all in what may differ between machines, such as the paths that were typed.
  Shard first;
  job_ = job_in_shard(paths_.front(), first);
}

void ShardSet::join(const RecordSink& sink) const {
  std::size_t next_point = 0;
  std::optional<PointPart> begun;
  for (const std::string& path : paths_) {
    read_shard_records(path, job_, [&](Record record) {
      const std::size_t point = point_of(record);
      auto* part = std::get_if<PointPart>(&record);
      // Each shard that has a share in a point that was left out says so.
      if (part == nullptr && point + 1 == next_point) return;
      if (point != next_point) throw shard_fault(path, "does not go on from the shard before it");
      if (part != nullptr && begun) part->tally.merge(begun->tally);
      begun.reset();
      if (part != nullptr && part->tally.games != job_.provenance.trials) {
        begun = std::move(*part);
        return;
      }
      ++next_point;
      sink(record);
    });
  }
  if (next_point != job_.points()) throw shard_fault(paths_.back(), "ends before the job does");
}

}  // namespace sandtable::analysis
