// From bytes on disk to UTF-8 text, however an editor or a spreadsheet saved them.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "rules/text/diagnostic.hpp"
#include "rules/text/limits.hpp"

namespace sandtable::rules {

// Takes UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte order mark, and ends every line with '\n'.
// Throws BadInput if the bytes are no plain text, saying what they seem to be.
std::shared_ptr<const Source> decode_source(std::string name, std::string_view bytes);

// Reads a regular file, never a device or a pipe. Throws BadInput, at `named_at` if that is where the path stood.
std::shared_ptr<const Source> read_source(const std::filesystem::path& path, const Place& named_at = {},
                                          std::size_t most_bytes = limits::file_bytes);

}  // namespace sandtable::rules
