// Writes the tables and rosters of a rule set as CSV files, with an overlay that reads them back.
#pragma once

#include <filesystem>
#include <vector>

#include "rules/book/rulebook.hpp"

namespace sandtable::analysis {

// Makes the folder if need be, and returns the files' paths, the overlay last. If a file is already there with
// other contents, it may hold a designer's edits: then nothing is written, and BadInput is thrown.
std::vector<std::filesystem::path> export_sheets(const rules::Rulebook& book, const std::filesystem::path& folder);

}  // namespace sandtable::analysis
