#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <tuple>
#include <utility>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "platform/platform.hpp"

namespace sandtable::platform {
namespace {

namespace fs = std::filesystem;

struct Received {
  std::atomic<bool> stop = false;  // either signal
  std::atomic<bool> ctrl_c = false;
  std::atomic<int> extra_seconds = 0;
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

void pass_on_ctrl_c() {
  set_handler_unless_ignored(SIGINT, SIG_DFL);
  if (received().ctrl_c) std::ignore = std::raise(SIGINT);
}

void end_now(int /*signal*/) {
  constexpr std::string_view message = "\nsandtable: interrupted\n";
  std::ignore = ::write(STDERR_FILENO, message.data(), message.size());
  pass_on_ctrl_c();
  _exit(interrupted_status);
}

void request_stop(int signal) {
  const bool pressed_before = signal == SIGINT && received().ctrl_c.exchange(true);
  if (pressed_before && received().extra_seconds > 0) end_now(signal);
  if (received().stop.exchange(true)) return;
  itimerval patience{};
  patience.it_value.tv_sec = received().extra_seconds;
  patience.it_value.tv_usec = 900'000;
  setitimer(ITIMER_REAL, &patience, nullptr);
}

bool still_has_name(int descriptor, const fs::path& path) {
  struct stat opened {};
  struct stat named {};
  return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

}  // namespace

void begin_program() {
  set_handler(SIGPIPE, SIG_IGN);
  set_handler(SIGXFSZ, SIG_IGN);
}

void end_program(int /*arguments*/) { pass_on_ctrl_c(); }

const std::atomic<bool>& watch_for_signals() {
  set_handler(SIGALRM, end_now);
  set_handler_unless_ignored(SIGINT, request_stop);
  set_handler_unless_ignored(SIGTERM, request_stop);
  return received().stop;
}

void allow_time_to_wind_up(int seconds) { received().extra_seconds = seconds; }

fs::path program_folder() {
#ifdef __APPLE__
  std::array<char, 4096> buffer{};
  auto size = static_cast<std::uint32_t>(buffer.size());
  const fs::path program = _NSGetExecutablePath(buffer.data(), &size) == 0 ? buffer.data() : "";
#else
  const fs::path program = "/proc/self/exe";
#endif
  std::error_code ignored;
  return fs::canonical(program, ignored).parent_path();
}

std::vector<std::string> expand_wildcards(const std::string& argument) { return {argument}; }

ShellSyntax shell_syntax() { return {.apostrophe = R"('\'')", .line_goes_on = " \\"}; }

bool is_terminal(std::FILE* stream) {
  const char* kind = std::getenv("TERM");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  return isatty(fileno(stream)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::FILE* open_to_write(const fs::path& path, Opening opening) {
  return std::fopen(path.c_str(), opening == Opening::new_file ? "wbx" : "ab");
}

bool write(std::FILE* stream, std::string_view bytes) {
  return bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
}

// An empty write changes nothing, yet a device that takes no bytes refuses it.
bool takes_bytes(std::FILE* device) { return ::write(fileno(device), "", 0) == 0; }

bool reach_disk(std::FILE* flushed) {
  return fsync(fileno(flushed)) == 0 || errno == EINVAL || errno == ENOTSUP;  // not every file system can
}

std::error_code last_error() { return {errno, std::generic_category()}; }

// These may lead to a regular file that the shell has open, which must be added to and not replaced.
bool names_stream(const std::string& path) {
  return path == "/dev/stderr" || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
}

std::string file_identity(const fs::path& path) {
  std::error_code fault;
  const fs::path real = fs::weakly_canonical(fs::absolute(path, fault), fault);
  return (fault ? path : real).string();
}

std::string with_slashes(const fs::path& path) { return path.generic_string(); }

std::error_code replace_file(const fs::path& from, const fs::path& to) {
  std::error_code error;
  if (const auto earlier = fs::status(to, error); fs::exists(earlier)) {
    fs::permissions(from, earlier.permissions(), error);
  }
  fs::rename(from, to, error);
  return error;
}

LockFile::LockFile(fs::path path) : path_(std::move(path)) {
  constexpr mode_t read_and_write = 0666;
  while (!is_held()) {
    const int opened = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, read_and_write);
    if (opened < 0) throw std::system_error(last_error());
    // Any other failure is that of a file system with no locks, where work must still be possible.
    const bool is_taken = flock(opened, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    // The last holder may have removed the file since it was opened here.
    if (!is_taken && still_has_name(opened, path_)) {
      handle_ = opened;
    } else {
      close(opened);
    }
    if (is_taken) return;
  }
}

LockFile::~LockFile() {
  if (!is_held()) return;
  unlink(path_.c_str());
  close(static_cast<int>(handle_));
}

}  // namespace sandtable::platform
