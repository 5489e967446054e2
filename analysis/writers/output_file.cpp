#include "analysis/writers/output_file.hpp"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "analysis/writers/scratch.hpp"
#include "platform/platform.hpp"
#include "rules/text/diagnostic.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

namespace fs = std::filesystem;

std::string cannot_write(const std::string& path, std::string_view cause) {
  return fmt::format("cannot write {}: {}", path == "-" ? "to standard output" : "'" + rules::printable(path) + "'",
                     cause);
}

std::string cause_of(std::error_code error) {
  if (error == std::errc::no_space_on_device) return "no space is left on the disk";
  if (error == std::errc::broken_pipe) return "the program reading it closed the pipe";
  if (error == std::errc::device_or_resource_busy) return "another program has it open; close it there";
  return error.message();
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

// "out.csv" gives "out.new.csv", or else "out.new2.csv" and so on.
fs::path free_name_beside(const fs::path& path) {
  std::error_code unknown;
  for (int copy = 1;; ++copy) {
    const std::string ending = (copy == 1 ? ".new" : fmt::format(".new{}", copy)) + path.extension().string();
    fs::path name = fs::path(path).replace_extension(ending);
    if (!fs::exists(name, unknown)) return name;
  }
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
    } else if (!platform::takes_bytes(stream_)) {
      fail();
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
  if (platform::names_stream(path_)) return;
  std::error_code error;
  const fs::file_status status = fs::status(path_, error);
  if (error && status.type() != fs::file_type::not_found) refuse(error.message());
  if (fs::is_directory(status)) refuse("it is a folder; name a file in it");
  if (fs::is_other(status)) return;

  for (const std::string& input : inputs) {
    if (fs::equivalent(path_, input, error)) refuse("it is one of the input files; choose another name");
  }
  const fs::path target = follow_links(path_);
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  if (!fs::is_directory(folder, error)) refuse("there is no folder '" + rules::printable(folder.string()) + "'");
  if (fs::exists(status)) {
    // A rename would replace even a file that its owner has made read-only.
    std::FILE* earlier = platform::open_to_write(path_, platform::Opening::append);
    if (earlier == nullptr) refuse(cause_of(platform::last_error()));
    static_cast<void>(std::fclose(earlier));
  }
  target_ = target;
}

void OutputFile::open() {
  if (standard_output_) {
    stream_ = stdout;
  } else if (is_regular_file()) {
    fs::path temporary = target_.parent_path() / scratch_name();
    stream_ = platform::open_to_write(temporary, platform::Opening::new_file);
    if (stream_ != nullptr) temporary_ = std::move(temporary);
  } else {
    stream_ = platform::open_to_write(path_, platform::Opening::append);
  }
  if (stream_ == nullptr) fail();
}

void OutputFile::write(std::string_view bytes) {
  if (stream_ == nullptr) open();
  if (!platform::write(stream_, bytes)) fail();
}

void OutputFile::flush() {
  if (stream_ == nullptr) open();
  if (std::fflush(stream_) != 0) fail();
}

void OutputFile::finish() {
  if (finished_) return;
  flush();
  if (is_regular_file() && !platform::reach_disk(stream_)) fail();
  std::FILE* stream = std::exchange(stream_, nullptr);
  if (!standard_output_ && std::fclose(stream) != 0) fail();
  finished_ = true;
}

void OutputFile::commit() {
  finish();
  if (temporary_.empty()) return;
  const std::error_code error = platform::replace_file(temporary_, target_);
  if (!error) return temporary_.clear();
  // The earlier file may have been opened in a spreadsheet while the job ran, and the job must not be lost for that.
  const fs::path spare = free_name_beside(target_);
  if (platform::replace_file(temporary_, spare)) throw WriteError(cannot_write(path_, cause_of(error)));
  temporary_.clear();
  throw WriteError(
      fmt::format("{}. The new file is '{}'", cannot_write(path_, cause_of(error)), rules::printable(spare.string())));
}

bool OutputFile::same_target(const OutputFile& other) const {
  if (standard_output_) return other.standard_output_;
  return is_regular_file() && other.is_regular_file() &&
         platform::file_identity(target_) == platform::file_identity(other.target_);
}

void OutputFile::discard() noexcept {
  if (stream_ != nullptr && !standard_output_) static_cast<void>(std::fclose(stream_));
  stream_ = nullptr;
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
  temporary_.clear();
}

void OutputFile::fail() const {
  const std::error_code error = platform::last_error();
  throw WriteError(cannot_write(path_, cause_of(error)));
}

}  // namespace sandtable::analysis
