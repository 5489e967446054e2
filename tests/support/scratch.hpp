// A folder that lasts as long as one test.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sandtable::test {

// Throws if the file cannot be read.
std::string read_file(const std::filesystem::path& file);

class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // The full path of a file in the folder, ready to be an argument.
  [[nodiscard]] std::string file(std::string_view name) const;
  // Makes any folders in `name`, and returns the file's full path.
  std::string write(std::string_view name, std::string_view bytes) const;  // NOLINT(modernize-use-nodiscard)
  [[nodiscard]] std::string read(std::string_view name) const;

 private:
  std::filesystem::path path_;
};

}  // namespace sandtable::test
