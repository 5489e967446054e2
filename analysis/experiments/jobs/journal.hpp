// The points of a sweep that are done, kept on disk and not in memory. Every output is written from here, so a
// resumed sweep cannot differ from an unbroken one.
#pragma once

#include <boost/crc.hpp>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analysis/experiments/jobs/growing_file.hpp"
#include "analysis/experiments/jobs/job.hpp"
#include "analysis/experiments/jobs/shard.hpp"
#include "analysis/writers/scratch.hpp"
#include "platform/platform.hpp"

namespace sandtable::analysis {

class Journal {
 public:
  // One that lasts no longer than the process. The job must outlive the journal.
  explicit Journal(const Job& job);
  // With `resume`, goes on from the last sound record at `path`, and throws BadInput if that is of another job.
  // Without, a journal that is there is first renamed, so that no work is lost to a forgotten --resume.
  // Either way, throws BadInput if another process is using it.
  Journal(const Job& job, Shard shard, std::string path, bool resume);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();  // removes the file if it holds no point

  void append(const Record& record);
  void replay(const RecordSink& sink);
  // Once the outputs are safely written.
  void discard();

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const std::string& path() const { return path_; }  // empty for a temporary one
  // About the journal that was found at `path`: that it was renamed, or could not all be trusted.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  bool take_up();
  void begin(const std::string& path);
  void append_line(std::string line);

  const Job* job_;
  Shard shard_;
  std::string path_;
  std::vector<std::string> warnings_;
  std::optional<platform::LockFile> lock_;
  std::optional<ScratchFolder> scratch_;
  std::optional<GrowingFile> file_;
  boost::crc_32_type checksum_;  // of the lines so far
  std::size_t size_ = 0;
};

// Renames the file, if there is one, to the first free name of PATH.old, PATH.old2 and so on, and gives that name.
std::string set_aside(const std::string& path);

}  // namespace sandtable::analysis
