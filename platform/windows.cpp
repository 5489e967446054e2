// The manifest makes UTF-8 the program's code page, so that arguments, the environment and libraries' narrow names of
// files are UTF-8 as they come.
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstdlib>
#include <cwchar>
#include <utility>

#include "platform/platform.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the C library and the linker name these

// Wildcards are for expand_wildcards: the C library would also expand the * of a formula.
int _dowildcard = 0;

// libstdc++ reads a std::filesystem::path out as UTF-8, but makes one with mbrtowc, and msvcrt has no UTF-8 locale.
// So the linker sends those calls here. A character that is two units of UTF-16 takes two calls.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, std::size_t size, std::mbstate_t* waiting) {
  if (*waiting != 0) {
    *unit = static_cast<wchar_t>(std::exchange(*waiting, 0));
    return 1;
  }
  const int length = std::max(1, std::countl_one(static_cast<unsigned char>(*bytes)));
  std::array<wchar_t, 2> units{};
  const int made = std::cmp_greater(length, size)
                       ? 0
                       : MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, length, units.data(), 2);
  *unit = made == 0 ? L'\uFFFD' : units[0];
  if (made == 0) return 1;
  *waiting = units[1];
  return *bytes == '\0' ? 0 : length - (made - 1);
}

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace sandtable::platform {
namespace {

namespace fs = std::filesystem;

constexpr DWORD longest_path = 32768;

HANDLE handle_of(std::FILE* stream) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))); }

bool is_console(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

std::wstring to_utf16(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

struct Received {
  std::atomic<bool> stop = false;
  std::atomic<int> extra_seconds = 0;
};

// A handler can reach nothing but static storage.
Received& received() {
  static constinit Received signals;
  return signals;
}

// For Ctrl-C, Ctrl-Break and the closing of the window. Windows gives it a thread of its own.
BOOL WINAPI request_stop(DWORD /*event*/) {
  const bool pressed_before = received().stop.exchange(true);
  const int extra_seconds = received().extra_seconds;
  if (!pressed_before || extra_seconds == 0) Sleep(900 + 1000 * extra_seconds);
  constexpr std::string_view message = "\nsandtable: interrupted\n";
  DWORD written = 0;
  WriteFile(GetStdHandle(STD_ERROR_HANDLE), message.data(), message.size(), &written, nullptr);
  return TerminateProcess(GetCurrentProcess(), interrupted_status);
}

bool has_window_to_itself() {
  DWORD process = 0;
  return is_console(stdin) && is_console(stdout) && GetConsoleProcessList(&process, 1) == 1;
}

// PowerShell takes over the window, with this program's folder on its PATH.
bool start_powershell() {
  std::wstring system(MAX_PATH, L'\0');
  system.resize(GetSystemDirectoryW(system.data(), MAX_PATH));
  const std::wstring shell = system + LR"(\WindowsPowerShell\v1.0\powershell.exe)";
  const wchar_t* path = _wgetenv(L"PATH");
  SetEnvironmentVariableW(L"PATH", (program_folder().native() + L";" + (path == nullptr ? L"" : path)).c_str());
  std::wstring command = L"powershell -NoLogo";
  STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW)};
  PROCESS_INFORMATION process{};
  if (!CreateProcessW(shell.c_str(), command.data(), nullptr, nullptr, FALSE, 0, nullptr, nullptr, &startup, &process))
    return false;
  // A terminal may close its tab when the first program in it ends. Ctrl-C is now for what is typed there.
  SetConsoleCtrlHandler([](DWORD) WINAPI -> BOOL { return TRUE; }, TRUE);
  WaitForSingleObject(process.hProcess, INFINITE);
  return true;
}

std::error_code from_windows(DWORD error) {
  if (error == ERROR_SHARING_VIOLATION || error == ERROR_LOCK_VIOLATION) {
    return std::make_error_code(std::errc::device_or_resource_busy);
  }
  if (error == ERROR_NO_DATA || error == ERROR_BROKEN_PIPE || error == ERROR_PIPE_NOT_CONNECTED) {
    return std::make_error_code(std::errc::broken_pipe);
  }
  return {static_cast<int>(error), std::system_category()};
}

}  // namespace

void begin_program() {
  for (std::FILE* stream : {stdout, stderr}) {
    _setmode(_fileno(stream), _O_BINARY);
    if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode)) {
      SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
  }
  std::setvbuf(stderr, nullptr, _IONBF, 0);  // msvcrt holds it back when it is a file
}

void end_program(int arguments) {
  // One argument is a file that was dropped on the program. With more it may be a scheduled job, which must end.
  if (arguments > 1 || !has_window_to_itself()) return;
  write(stdout, "\nType commands here, such as: sandtable run bridge_ambush\n\n");
  if (start_powershell()) return;
  write(stdout, "PowerShell would not start. Open a terminal in this folder, and type them there.\nPress Enter.\n");
  std::getchar();
}

const std::atomic<bool>& watch_for_signals() {
  SetConsoleCtrlHandler(request_stop, TRUE);
  return received().stop;
}

void allow_time_to_wind_up(int seconds) { received().extra_seconds = seconds; }

fs::path program_folder() {
  std::wstring program(longest_path, L'\0');
  program.resize(GetModuleFileNameW(nullptr, program.data(), longest_path));
  return fs::path(program).parent_path();
}

std::vector<std::string> expand_wildcards(const std::string& argument) {
  if (argument.find_first_of("*?") == std::string::npos) return {argument};
  WIN32_FIND_DATAW found{};
  const HANDLE search = FindFirstFileW(to_utf16(argument).c_str(), &found);
  if (search == INVALID_HANDLE_VALUE) return {argument};
  std::vector<std::string> files;
  do {
    if ((found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) continue;
    files.push_back(fs::path(argument).replace_filename(found.cFileName).string());
  } while (FindNextFileW(search, &found));
  FindClose(search);
  std::ranges::sort(files);
  return files.empty() ? std::vector{argument} : files;
}

ShellSyntax shell_syntax() { return {.apostrophe = "''", .line_goes_on = " `"}; }

bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::FILE* open_to_write(const fs::path& path, Opening opening) {
  // msvcrt's fopen has no "x".
  const int flags = _O_WRONLY | _O_CREAT | _O_BINARY | (opening == Opening::new_file ? _O_EXCL : _O_APPEND);
  const int descriptor = _wopen(path.c_str(), flags, _S_IREAD | _S_IWRITE);
  return descriptor < 0 ? nullptr : _fdopen(descriptor, opening == Opening::new_file ? "wb" : "ab");
}

// A console would read bytes in its own code page, which belongs to the user's shell.
bool write(std::FILE* stream, std::string_view bytes) {
  if (_isatty(_fileno(stream)) == 0 || !is_console(stream)) {
    return bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
  }
  const std::wstring text = to_utf16(bytes);
  DWORD written = 0;
  for (std::size_t done = 0; done < text.size(); done += written) {
    if (!WriteConsoleW(handle_of(stream), &text[done], text.size() - done, &written, nullptr)) {
      errno = EIO;
      return false;
    }
  }
  return true;
}

bool takes_bytes(std::FILE* /*device*/) { return true; }

bool reach_disk(std::FILE* flushed) {
  if (FlushFileBuffers(handle_of(flushed))) return true;
  const DWORD error = GetLastError();
  errno = error == ERROR_DISK_FULL ? ENOSPC : EIO;
  return error == ERROR_INVALID_FUNCTION || error == ERROR_NOT_SUPPORTED;  // not every file system can
}

// The C library has no errno of its own for a file in use or a closed pipe.
std::error_code last_error() {
  const std::error_code plain(errno, std::generic_category());
  if (errno != EACCES && errno != EINVAL) return plain;
  const std::error_code exact = from_windows(_doserrno);
  return exact.category() == std::generic_category() ? exact : plain;
}

bool names_stream(const std::string& path) {
  std::error_code ignored;
  return fs::absolute(path, ignored).native().starts_with(LR"(\\.\)");
}

std::string file_identity(const fs::path& path) {
  std::error_code fault;
  std::wstring whole = fs::absolute(path, fault).native();
  if (fault) whole = path.native();
  LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_UPPERCASE, whole.data(), std::ssize(whole), whole.data(),
                std::ssize(whole), nullptr, nullptr, 0);
  return fs::path(whole).string();
}

std::string with_slashes(const fs::path& path) {
  std::string text = path.string();
  std::ranges::replace(text, '\\', '/');
  return text;
}

// Virus scanners and cloud folders hold a new file open for a moment, so a refusal is not yet final.
std::error_code replace_file(const fs::path& from, const fs::path& to) {
  for (DWORD wait = 10; !MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING); wait *= 2) {
    const DWORD error = GetLastError();
    if (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION) return from_windows(error);
    if (wait > 500) return std::make_error_code(std::errc::device_or_resource_busy);
    Sleep(wait);
  }
  return {};
}

LockFile::LockFile(fs::path path) : path_(std::move(path)) {
  constexpr DWORD shared_with_nobody = 0;
  handle_ = reinterpret_cast<std::intptr_t>(CreateFileW(path_.c_str(), GENERIC_WRITE | DELETE, shared_with_nobody,
                                                        nullptr, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr));
  if (is_held()) return;
  const std::error_code error = from_windows(GetLastError());
  if (error != std::errc::device_or_resource_busy) throw std::system_error(error);
}

LockFile::~LockFile() {
  if (is_held()) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

}  // namespace sandtable::platform
