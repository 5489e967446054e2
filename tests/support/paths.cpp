#include "tests/support/paths.hpp"

namespace sandtable::test {

std::filesystem::path source_dir() { return SANDTABLE_SOURCE_DIR; }
std::filesystem::path scenarios_dir() { return source_dir() / "scenarios"; }
std::filesystem::path build_dir() { return SANDTABLE_BUILD_DIR; }
std::filesystem::path program_path() { return build_dir() / "sandtable"; }

}  // namespace sandtable::test
