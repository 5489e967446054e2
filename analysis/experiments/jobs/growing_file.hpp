// A file that is added to as work is done. Unlike an OutputFile it is there to be read while it grows, and
// whatever was added outlives a kill.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace sandtable::analysis {

// These throw WriteError.
class GrowingFile {
 public:
  // Adds to the file, making it if need be.
  explicit GrowingFile(std::string path);

  void append(std::string_view bytes);
  // The same open file, from its start, so that it can be read even after its name has been removed.
  std::istream& read_from_start();

 private:
  [[noreturn]] void fail() const;

  std::string path_;
  std::fstream stream_;
};

// "out.csv" gives "out.partial.csv".
std::string partial_path(const std::filesystem::path& path);

}  // namespace sandtable::analysis
