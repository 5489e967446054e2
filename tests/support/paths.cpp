#include "tests/support/paths.hpp"

#include <cstdlib>

namespace sandtable::test {

std::filesystem::path source_dir() { return SANDTABLE_SOURCE_DIR; }
std::filesystem::path scenarios_dir() { return source_dir() / "scenarios"; }
std::filesystem::path build_dir() { return SANDTABLE_BUILD_DIR; }

// tests/windows/run names another, whose file must also be called "sandtable".
std::filesystem::path program_path() {
  const char* chosen = std::getenv("SANDTABLE");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  return chosen != nullptr ? std::filesystem::absolute(chosen) : build_dir() / "sandtable";
}

}  // namespace sandtable::test
