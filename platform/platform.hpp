// All that differs between operating systems: posix.cpp is for Linux, macOS and the browser, windows.cpp for Windows.
// On every system, arguments, the environment and the names of files are UTF-8, and streams take bytes unchanged.
#pragma once

#include <atomic>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace sandtable::platform {

// The process

// The first step. From then on, a closed pipe or a limit on file size is an error of the write, and ends nothing.
void begin_program();

// The last step. If Ctrl-C was pressed, it may end the process by that signal, since a POSIX shell goes on with its
// loop or script after a program that merely exits. If the program was started by a double click, it leaves a prompt
// in the window, which would otherwise close unread.
void end_program(int arguments);

// The flag that Ctrl-C, or a scheduler's SIGTERM, will set from now on. A command that has not wound up within a
// second of it is ended there and then, with `interrupted_status`; files are written so that this damages none.
const std::atomic<bool>& watch_for_signals();
constexpr int interrupted_status = 130;

// Gives a command that has much to save longer than that second, unless Ctrl-C is pressed again.
void allow_time_to_wind_up(int seconds);

// Empty if that cannot be told.
std::filesystem::path program_folder();

// Where shells leave wildcards to the program, the files that the argument matches. Otherwise the argument itself.
std::vector<std::string> expand_wildcards(const std::string& argument);

// Where the system's usual shell, bash or PowerShell, differs from the other.
struct ShellSyntax {
  std::string_view apostrophe;  // between single quotes
  std::string_view line_goes_on;
};
ShellSyntax shell_syntax();

// Streams

// Whether it is a terminal that takes escape sequences, for colour and for redrawing a line.
bool is_terminal(std::FILE* stream);

enum class Opening : std::uint8_t { new_file, append };  // new_file fails if the name is taken

// When these fail, last_error() says why.
std::FILE* open_to_write(const std::filesystem::path& path, Opening opening);
bool write(std::FILE* stream, std::string_view bytes);  // whole characters, if it is text
bool takes_bytes(std::FILE* device);
bool reach_disk(std::FILE* flushed);

// As errno, but a file that another program has open and will not share is device_or_resource_busy.
std::error_code last_error();

// Files

// Whether the name stands for a stream or a device, whatever the file system says of it: /dev/stderr, or NUL.
bool names_stream(const std::string& path);

// The same text for all spellings of one name. The file need not exist.
std::string file_identity(const std::filesystem::path& path);

// With / between folders. Unlike generic_string(), it keeps the two slashes that begin the name of a network share.
std::string with_slashes(const std::filesystem::path& path);

// Renames in one step, so that `to` is at all times either the earlier file or the new one.
std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

// A file that only one process can hold. The system frees it however its holder ends, so none is ever stale.
class LockFile {
 public:
  // Does not wait. Throws std::system_error if the file cannot be made.
  explicit LockFile(std::filesystem::path path);
  LockFile(const LockFile&) = delete;
  LockFile& operator=(const LockFile&) = delete;
  ~LockFile();  // removes the file, if it is held

  // False if another has it.
  [[nodiscard]] bool is_held() const { return handle_ != -1; }

 private:
  std::filesystem::path path_;
  std::intptr_t handle_ = -1;
};

}  // namespace sandtable::platform
