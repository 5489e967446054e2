#include "cli/library.hpp"

#include <cstdlib>
#include <system_error>

#include "platform/platform.hpp"

namespace sandtable::cli {

std::filesystem::path shipped_library() {
  if (const char* chosen = std::getenv("SANDTABLE_SCENARIOS"); chosen != nullptr && *chosen != '\0') return chosen;
  const std::filesystem::path folder = platform::program_folder();
  if (folder.empty()) return {};
  for (const char* place : {SANDTABLE_INSTALLED_SCENARIOS, "scenarios"}) {
    std::error_code fault;
    if (!std::filesystem::is_directory(folder / place, fault)) continue;
    const std::filesystem::path library = std::filesystem::canonical(folder / place, fault);
    return fault ? folder / place : library;  // as on a network share
  }
  return {};
}

}  // namespace sandtable::cli
