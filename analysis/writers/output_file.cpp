#include "analysis/writers/output_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>
#include <utility>

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

#include "analysis/writers/scratch.hpp"
#include "rules/text/diagnostic.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

namespace fs = std::filesystem;

std::string cannot_write(const std::string& path, std::string_view cause) {
  return fmt::format("cannot write {}: {}", path == "-" ? "to standard output" : "'" + rules::printable(path) + "'",
                     cause);
}

std::string cause_of(int error) {
  if (error == ENOSPC) return "no space is left on the disk";
  if (error == EPIPE) return "the program reading it closed the pipe";
  return std::generic_category().message(error);
}

// These may lead to a regular file that the shell has open, which must be added to and not replaced.
bool names_open_stream(std::string_view path) {
  return path == "/dev/stderr" || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
}

// Unlike canonical(), this follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int link = 0; link < most_links && fs::is_symlink(path, error); ++link) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

bool reach_disk([[maybe_unused]] std::FILE* stream) {
#if __has_include(<unistd.h>)
  return fsync(fileno(stream)) == 0 || errno == EINVAL || errno == ENOTSUP;  // not every file system can
#else
  return true;
#endif
}

// An empty write changes nothing, yet a device that takes no bytes refuses it.
bool takes_bytes([[maybe_unused]] std::FILE* stream) {
#if __has_include(<unistd.h>)
  return ::write(fileno(stream), "", 0) == 0;
#else
  return true;
#endif
}

}  // namespace

OutputFile::OutputFile(std::string path, const std::vector<std::string>& inputs)
    : path_(std::move(path)), standard_output_(path_ == "-" || path_ == "/dev/stdout" || path_ == "/dev/fd/1") {
  if (standard_output_) return;
  check_target(inputs);
  std::error_code ignored;
  if (fs::is_fifo(path_, ignored)) return;  // opening would wait for a reader
  try {
    open();
    if (is_regular_file()) {
      write("\n");
      flush();
    } else if (!takes_bytes(stream_)) {
      fail(errno);
    }
  } catch (const WriteError& error) {
    const bool opened = stream_ != nullptr;
    discard();
    if (opened) throw;
    throw rules::BadInput(error.what());
  }
  discard();
}

OutputFile::~OutputFile() { discard(); }

void OutputFile::check_target(const std::vector<std::string>& inputs) {
  if (path_.empty()) throw rules::BadInput("an output file needs a name; '-' is standard output");
  const auto refuse = [this](std::string_view cause) { throw rules::BadInput(cannot_write(path_, cause)); };
  std::error_code error;
  const fs::file_status status = fs::status(path_, error);
  if (error && status.type() != fs::file_type::not_found) refuse(error.message());
  if (fs::is_directory(status)) refuse("it is a folder; name a file in it");
  if (names_open_stream(path_) || fs::is_other(status)) return;

  for (const std::string& input : inputs) {
    if (fs::equivalent(path_, input, error)) refuse("it is one of the input files; choose another name");
  }
  const fs::path target = follow_links(path_);
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  if (!fs::is_directory(folder, error)) refuse("there is no folder '" + rules::printable(folder.string()) + "'");
  if (fs::exists(status)) {
    // A rename would replace even a file that its owner has made read-only.
    std::FILE* earlier = std::fopen(path_.c_str(), "ab");
    if (earlier == nullptr) refuse(cause_of(errno));
    static_cast<void>(std::fclose(earlier));
  }
  target_ = fs::canonical(folder) / target.filename();
}

void OutputFile::open() {
  if (standard_output_) {
    stream_ = stdout;
  } else if (is_regular_file()) {
    fs::path temporary = target_.parent_path() / scratch_name();
    stream_ = std::fopen(temporary.string().c_str(), "wbx");
    if (stream_ != nullptr) temporary_ = std::move(temporary);
  } else {
    stream_ = std::fopen(path_.c_str(), "ab");
  }
  if (stream_ == nullptr) fail(errno);
}

void OutputFile::write(std::string_view bytes) {
  if (stream_ == nullptr) open();
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(errno);
}

void OutputFile::flush() {
  if (stream_ == nullptr) open();
  if (std::fflush(stream_) != 0) fail(errno);
}

void OutputFile::finish() {
  if (finished_) return;
  flush();
  if (is_regular_file() && !reach_disk(stream_)) fail(errno);
  std::FILE* stream = std::exchange(stream_, nullptr);
  if (!standard_output_ && std::fclose(stream) != 0) fail(errno);
  finished_ = true;
}

void OutputFile::commit() {
  finish();
  if (temporary_.empty()) return;
  std::error_code error;
  if (const auto earlier = fs::status(target_, error); fs::exists(earlier)) {
    fs::permissions(temporary_, earlier.permissions(), error);
  }
  fs::rename(temporary_, target_, error);
  if (error) throw WriteError(cannot_write(path_, error.message()));
  temporary_.clear();
}

bool OutputFile::same_target(const OutputFile& other) const {
  if (standard_output_) return other.standard_output_;
  return is_regular_file() && target_ == other.target_;
}

void OutputFile::discard() noexcept {
  if (stream_ != nullptr && !standard_output_) static_cast<void>(std::fclose(stream_));
  stream_ = nullptr;
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
  temporary_.clear();
}

void OutputFile::fail(int error) const { throw WriteError(cannot_write(path_, cause_of(error))); }

}  // namespace sandtable::analysis
