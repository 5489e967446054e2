// The formats that a report can be written in. Options, help, completion and the outputs all read this one table.
#pragma once

#include <span>
#include <string_view>

#include "analysis/writers/csv.hpp"
#include "analysis/writers/output_file.hpp"
#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

struct Format {
  std::string_view name;          // its option, and the ending of its files
  std::string_view other_ending;  // may be empty
  std::string_view help;
  bool shows_everything = false;  // the rule sheet, and the charts that are for files only
  bool needs_scratch_folder = false;
  std::string_view lacks;  // what this build would need to write it; empty if it can
  void (*write)(const Report&, CsvDialect, OutputFile&) = nullptr;
};

std::span<const Format> formats();

// The format of that name or file ending, or null.
const Format* find_format(std::string_view name);

}  // namespace sandtable::analysis
