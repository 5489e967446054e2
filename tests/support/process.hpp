// Runs programs as a user would, and keeps what they print.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/scratch.hpp"

namespace sandtable::test {

struct Outcome {
  int status = 0;  // 128 plus the signal's number if one killed it, as in a shell
  std::string out, err;
  bool killed = false;  // by a signal
};

// A program that has been started with no input, for tests that act while it runs.
class Process {
 public:
  // An empty `folder` means a new, empty one.
  explicit Process(std::vector<std::string> command, const std::filesystem::path& folder = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void signal(int number) const;
  Outcome wait();

 private:
  Scratch scratch_;
  pid_t id_ = 0;
};

// A bash script that stops at its first failure, with the built program on its PATH as `sandtable`.
Outcome run_shell(const std::string& script, const std::filesystem::path& folder = {});

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace sandtable::test
