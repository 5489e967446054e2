// Where the checkout and the build are, wherever a test is run from.
#pragma once

#include <filesystem>

namespace sandtable::test {

std::filesystem::path source_dir();
std::filesystem::path scenarios_dir();
std::filesystem::path build_dir();
std::filesystem::path program_path();

}  // namespace sandtable::test
