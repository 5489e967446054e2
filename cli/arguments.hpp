// A command's arguments as typed, each value checked as its option declares. Every fault is a rules::BadInput that
// names the option.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"

namespace sandtable::cli {

class Arguments {
 public:
  // `words` are those after the command's name.
  Arguments(const Command& command, const std::vector<std::string>& words);

  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
  // Whether the command has such an option, given or not.
  [[nodiscard]] bool takes(std::string_view option) const { return known_.contains(option); }
  // An option that the command does not have counts as not given.
  [[nodiscard]] bool has(std::string_view option) const;
  [[nodiscard]] std::optional<std::string> text(std::string_view option) const;
  [[nodiscard]] std::vector<std::string> all(std::string_view option) const;
  // Every use of the option, each split at commas.
  [[nodiscard]] std::vector<std::string> list(std::string_view option) const;
  [[nodiscard]] std::optional<std::uint64_t> count(std::string_view option) const;
  // Throws if both were given, saying why they do not go together.
  void refuse_both(std::string_view option, std::string_view other, std::string_view reason) const;

 private:
  std::set<std::string, std::less<>> known_;
  std::vector<std::string> operands_;
  std::map<std::string, std::vector<std::string>, std::less<>> options_;
  std::map<std::string, std::uint64_t> counts_;
};

}  // namespace sandtable::cli
