#include "cli/signals.hpp"

#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <string_view>
#include <tuple>

#include "cli/command.hpp"

namespace sandtable::cli {
namespace {

// A handler can reach nothing but static storage.
std::atomic<bool>& stop_requested() {
  static constinit std::atomic<bool> requested = false;
  return requested;
}

void end_now(int /*signal*/) {
  constexpr std::string_view message = "\nsandtable: interrupted\n";
  std::ignore = write(STDERR_FILENO, message.data(), message.size());
  _exit(exit_interrupted);
}

void request_stop(int /*signal*/) {
  if (stop_requested().exchange(true)) return;
  itimerval patience{};
  patience.it_value.tv_usec = 900'000;
  setitimer(ITIMER_REAL, &patience, nullptr);
}

void set_handler(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

}  // namespace

const std::atomic<bool>& watch_for_signals() {
  set_handler(SIGALRM, end_now);
  set_handler(SIGINT, request_stop);
  set_handler(SIGTERM, request_stop);
  return stop_requested();
}

void report_failed_writes() {
  set_handler(SIGPIPE, SIG_IGN);
  set_handler(SIGXFSZ, SIG_IGN);
}

}  // namespace sandtable::cli
