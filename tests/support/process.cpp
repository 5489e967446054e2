#include "tests/support/process.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include "tests/support/paths.hpp"

namespace sandtable::test {
namespace {

constexpr int cannot_start = 127;
constexpr int killed_by_signal = 128;

bool redirect(int stream, const char* file, int flags) {
  const int opened = open(file, flags | O_CLOEXEC, S_IRUSR | S_IWUSR);
  return opened >= 0 && dup2(opened, stream) >= 0;
}

}  // namespace

Process::Process(std::vector<std::string> command, const std::filesystem::path& folder) {
  const std::string out = scratch_.write("out", "");
  const std::string err = scratch_.write("err", "");
  const std::filesystem::path start = folder.empty() ? scratch_.path() / "work" : folder;
  std::filesystem::create_directories(start);
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  id_ = fork();
  if (id_ < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (id_ > 0) return;
  // A test run as a background job would otherwise hand down its deafness to Ctrl-C.
  std::signal(SIGINT, SIG_DFL);
  if (redirect(STDIN_FILENO, "/dev/null", O_RDONLY) && redirect(STDOUT_FILENO, out.c_str(), O_WRONLY) &&
      redirect(STDERR_FILENO, err.c_str(), O_WRONLY) && chdir(start.c_str()) == 0) {
    execvp(words.front(), words.data());
  }
  _exit(cannot_start);
}

Process::~Process() {
  if (id_ == 0) return;
  signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Process::signal(int number) const {
  if (id_ != 0) kill(id_, number);
}

Outcome Process::wait() {
  int status = 0;
  while (waitpid(id_, &status, 0) < 0) {
    if (errno != EINTR) throw std::system_error(errno, std::generic_category(), "waitpid");
  }
  id_ = 0;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : killed_by_signal + WTERMSIG(status), scratch_.read("out"),
          scratch_.read("err"), WIFSIGNALED(status)};
}

Outcome run_shell(const std::string& script, const std::filesystem::path& folder) {
  return Process({"bash", "-euo", "pipefail", "-c", "PATH=$1:$PATH; shift; " + script, "bash",
                  program_path().parent_path().string()},
                 folder)
      .wait();
}

}  // namespace sandtable::test
