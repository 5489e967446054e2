#include "cli/library.hpp"

#include <array>
#include <cstdint>
#include <cstdlib>
#include <system_error>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace sandtable::cli {
namespace {

std::filesystem::path own_folder() {
#ifdef __APPLE__
  std::array<char, 4096> buffer{};
  auto size = static_cast<std::uint32_t>(buffer.size());
  const std::filesystem::path program = _NSGetExecutablePath(buffer.data(), &size) == 0 ? buffer.data() : "";
#else
  const std::filesystem::path program = "/proc/self/exe";
#endif
  std::error_code ignored;
  return std::filesystem::canonical(program, ignored).parent_path();
}

}  // namespace

std::filesystem::path shipped_library() {
  if (const char* chosen = std::getenv("SANDTABLE_SCENARIOS"); chosen != nullptr && *chosen != '\0') return chosen;
  const std::filesystem::path folder = own_folder();
  if (folder.empty()) return {};
  for (const char* place : {SANDTABLE_INSTALLED_SCENARIOS, "scenarios"}) {
    std::error_code missing;
    std::filesystem::path library = std::filesystem::canonical(folder / place, missing);
    if (!missing) return library;
  }
  return {};
}

}  // namespace sandtable::cli
