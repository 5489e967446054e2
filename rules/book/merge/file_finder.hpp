// Finds and reads the files of one set of rules, and holds them together within the limits.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rules/text/faults.hpp"
#include "rules/text/json.hpp"

namespace sandtable::rules {

class FileFinder {
 public:
  explicit FileFinder(std::filesystem::path library) : library_(std::move(library)) {}

  // Each of these throws BadInput, with the likely name, if there is no such file.
  [[nodiscard]] std::filesystem::path find_scenario(const std::string& name) const;
  [[nodiscard]] std::filesystem::path find_overlay(const std::string& name,
                                                   const std::filesystem::path& scenario) const;
  // Beside the file that names it, or else in the library.
  [[nodiscard]] std::filesystem::path find_named(const Text& name) const;

  [[nodiscard]] bool has_overlay(const std::string& name, const std::filesystem::path& scenario) const;
  [[nodiscard]] std::optional<std::filesystem::path> find_named_or_warn(const Text& name, Faults& faults) const;

  std::shared_ptr<const Source> read(const std::filesystem::path& path, const Place& named_at);

  // Counts what was made of a file toward the limit on values.
  void admit(const Json& tree);

  [[nodiscard]] const std::vector<std::string>& files_read() const { return files_; }

 private:
  std::filesystem::path library_;
  std::vector<std::string> files_;
  std::size_t bytes_ = 0, values_ = 0;
};

}  // namespace sandtable::rules
