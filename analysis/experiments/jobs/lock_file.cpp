#include "analysis/experiments/jobs/lock_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "analysis/writers/output_file.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

bool still_has_name(int descriptor, const std::string& path) {
  struct stat opened {};
  struct stat named {};
  return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

}  // namespace

LockFile::LockFile(std::string path) : path_(std::move(path)) {
  constexpr mode_t read_and_write = 0666;
  while (!is_held()) {
    const int opened = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, read_and_write);
    if (opened < 0) {
      throw WriteError("cannot write '" + rules::printable(path_) + "': " + std::generic_category().message(errno));
    }
    // Any other failure is that of a file system with no locks, where work must still be possible.
    const bool is_taken = flock(opened, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    // The last holder may have removed the file since it was opened here.
    if (!is_taken && still_has_name(opened, path_)) {
      descriptor_ = opened;
    } else {
      close(opened);
    }
    if (is_taken) return;
  }
}

LockFile::~LockFile() {
  if (!is_held()) return;
  unlink(path_.c_str());
  close(descriptor_);
}

}  // namespace sandtable::analysis
