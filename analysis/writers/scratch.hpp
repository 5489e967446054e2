// Temporary files and folders.
#pragma once

#include <filesystem>
#include <string>

namespace sandtable::analysis {

// A name for a temporary file that no other is likely to have.
std::string scratch_name();

// A new folder, removed with all that it holds. Throws WriteError if none can be made.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace sandtable::analysis
