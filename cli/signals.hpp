// How the process answers signals.
#pragma once

#include <atomic>

namespace sandtable::cli {

// The flag that Ctrl-C, or a scheduler's SIGTERM, will set from now on. A command that has not wound up within a
// second of it is ended there and then; files are written so that this damages none.
const std::atomic<bool>& watch_for_signals();

// The last step. If Ctrl-C was pressed, ends the process by that signal: a shell goes on with its loop or script
// after a program that merely exits. It shows the same status either way.
void pass_on_ctrl_c();

// Makes a closed pipe or a limit on file size an error of the write, and not the end of the process.
void report_failed_writes();

}  // namespace sandtable::cli
