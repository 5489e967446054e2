// Where the shipped scenarios are. They are found from the program's own place, so an installation can be moved.
#pragma once

#include <filesystem>

namespace sandtable::cli {

// The folder that SANDTABLE_SCENARIOS names, or else the installed one, or else `scenarios` beside the program.
// Empty if there is none.
std::filesystem::path shipped_library();

}  // namespace sandtable::cli
