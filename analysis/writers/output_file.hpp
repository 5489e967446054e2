// A file that appears whole or not at all. It is written beside its target and renamed into place, so a failure
// never damages an earlier file. Devices, pipes and "-" (standard output) are written directly.
#pragma once

#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable::analysis {

// Writing failed through no fault of the input: a full disk, a closed pipe.
class WriteError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class OutputFile {
 public:
  // Throws rules::BadInput if the path cannot be written or is one of the inputs. Leaves nothing on disk until
  // the first write, so a job that is killed while it plays leaves no litter.
  explicit OutputFile(std::string path, const std::vector<std::string>& inputs = {});
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();  // discards what was not committed

  // These throw WriteError. SIGPIPE must be ignored for a closed pipe to be reported.
  void write(std::string_view bytes);
  void flush();
  void finish();  // every byte is on the disk, but the target is still untouched
  void commit();  // finishes, then replaces the target

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool is_standard_output() const { return standard_output_; }
  [[nodiscard]] bool is_regular_file() const { return !target_.empty(); }
  [[nodiscard]] bool same_target(const OutputFile& other) const;

 private:
  void check_target(const std::vector<std::string>& inputs);
  void open();
  void discard() noexcept;
  [[noreturn]] void fail() const;

  std::string path_;
  std::filesystem::path target_;  // with links followed; empty if written directly
  std::filesystem::path temporary_;
  std::FILE* stream_ = nullptr;
  bool standard_output_ = false;
  bool finished_ = false;
};

}  // namespace sandtable::analysis
