// Tells how a job is going, on standard error, for as long as it lives: a bar with the time left on a terminal,
// and anywhere one line when the job proves to be long. With SANDTABLE_PROGRESS=lines it writes a line at each new
// percentage, for programs to read. --quiet silences all.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "cli/invocation.hpp"

namespace sandtable::cli {

class Progress {
 public:
  // For so many more games on the invocation's runner; 0 if their number is not known.
  Progress(Invocation& call, std::uint64_t games);
  // For any job, such as "12 points of 100,000 games". `share_done` gives 0 to 1, on any thread.
  Progress(Invocation& call, std::string job, std::function<double()> share_done);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sandtable::cli
