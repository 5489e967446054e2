// How the process answers signals.
#pragma once

#include <atomic>

namespace sandtable::cli {

// The flag that Ctrl-C, or a scheduler's SIGTERM, will set from now on. A command that has not wound up within a
// second of it is ended there and then; files are written so that this damages none.
const std::atomic<bool>& watch_for_signals();

// Makes a closed pipe or a limit on file size an error of the write, and not the end of the process.
void report_failed_writes();

}  // namespace sandtable::cli
