// One use of a command: its arguments, its two streams, and the stop flag that Ctrl-C sets.
#pragma once

#include <atomic>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.hpp"
#include "rules/text/diagnostic.hpp"
#include "sim/runner.hpp"

namespace sandtable::cli {

// To standard error, over any progress bar.
void print_error(std::string_view text);

class Invocation {
 public:
  Invocation(const Command& command, const std::vector<std::string>& words, const std::atomic<bool>& stop);

  [[nodiscard]] const std::string& command_name() const { return command_name_; }
  [[nodiscard]] const Arguments& arguments() const { return arguments_; }
  [[nodiscard]] const std::atomic<bool>& stop() const { return *stop_; }
  // The command as it could be typed again, less what cannot change a result: threads, outputs, --quiet.
  [[nodiscard]] const std::string& command_line() const { return command_line_; }
  // With the threads of --threads.
  sim::Runner& runner();

  // To standard output. Throws if it cannot be written, as to a closed pipe or a full disk.
  static void print(std::string_view text);
  // A line on standard error, unless --quiet.
  void inform(std::string_view message) const;
  // To standard error, even with --quiet, and each only once.
  void warn(std::string_view message);
  void warn(const rules::Diagnostics& warnings);

 private:
  Arguments arguments_;
  const std::atomic<bool>* stop_;
  std::string command_name_, command_line_;
  std::unique_ptr<sim::Runner> runner_;
  std::set<std::string> warned_;
};

}  // namespace sandtable::cli
