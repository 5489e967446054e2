// Whole numbers as people type them, read exactly.
#pragma once

#include <cstdint>
#include <string_view>

namespace sandtable::cli {

// Reads 1000000, 1e6, 1,000,000, 1_000_000, 1M or 2.5k. Throws rules::BadInput, naming the option.
std::uint64_t parse_count(std::string_view text, std::string_view option, std::uint64_t least, std::uint64_t most);

}  // namespace sandtable::cli
