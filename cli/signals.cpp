#include "cli/signals.hpp"

#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <string_view>
#include <tuple>

#include "cli/command.hpp"

namespace sandtable::cli {
namespace {

struct Received {
  std::atomic<bool> stop = false;  // either signal
  std::atomic<bool> ctrl_c = false;
};

// A handler can reach nothing but static storage.
Received& received() {
  static constinit Received signals;
  return signals;
}

void set_handler(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

// A shell makes its background jobs ignore Ctrl-C, and they must go on doing so.
void set_handler_unless_ignored(int signal, void (*handler)(int)) {
  struct sigaction inherited {};
  sigaction(signal, nullptr, &inherited);
  if (inherited.sa_handler != SIG_IGN) set_handler(signal, handler);
}

void end_now(int /*signal*/) {
  constexpr std::string_view message = "\nsandtable: interrupted\n";
  std::ignore = write(STDERR_FILENO, message.data(), message.size());
  pass_on_ctrl_c();
  _exit(exit_interrupted);
}

void request_stop(int signal) {
  if (signal == SIGINT) received().ctrl_c = true;
  if (received().stop.exchange(true)) return;
  itimerval patience{};
  patience.it_value.tv_usec = 900'000;
  setitimer(ITIMER_REAL, &patience, nullptr);
}

}  // namespace

const std::atomic<bool>& watch_for_signals() {
  set_handler(SIGALRM, end_now);
  set_handler_unless_ignored(SIGINT, request_stop);
  set_handler_unless_ignored(SIGTERM, request_stop);
  return received().stop;
}

void pass_on_ctrl_c() {
  set_handler_unless_ignored(SIGINT, SIG_DFL);
  if (received().ctrl_c) std::ignore = std::raise(SIGINT);
}

void report_failed_writes() {
  set_handler(SIGPIPE, SIG_IGN);
  set_handler(SIGXFSZ, SIG_IGN);
}

}  // namespace sandtable::cli
