// How large a set of rules may be. Each limit is far above real use, and is there so that a damaged or runaway
// file is refused at once. docs/limits.md lists them.
#pragma once

#include <cstddef>

namespace sandtable::rules::limits {

constexpr std::size_t megabyte = 1'000'000;

// For a scenario with all its includes, overlays and sheets together.
constexpr std::size_t file_bytes = 4 * megabyte;
constexpr std::size_t files = 500;
constexpr std::size_t json_values = 300'000;

constexpr std::size_t nesting = 60;  // brackets open at once
constexpr std::size_t sheet_cells = 1'000'000;
constexpr std::size_t name_length = 100;   // characters
constexpr std::size_t entries = 2'000;     // of one kind in one place: parameters, tests, one test's modifiers
constexpr std::size_t table_rows = 1'000;  // and profiles in a set
constexpr std::size_t table_columns = 100;
constexpr int list_items = 1'000;  // in one cell of a profile
constexpr int card_copies = 1'000;
constexpr std::size_t mixed_plans = 100;  // in one side's strategy
constexpr int mixed_weight = 1'000'000;
constexpr std::size_t figures = 10'000;
constexpr std::size_t figure_attributes = 1'000'000;  // figures times attributes
constexpr int ground_size = 5'000;   // a side; beyond it a float cannot tell positions a thousandth apart
constexpr std::size_t faults = 200;  // reading stops at this many

}  // namespace sandtable::rules::limits
