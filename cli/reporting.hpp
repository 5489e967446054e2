// From a command's report to its outputs.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/writers/outputs.hpp"
#include "analysis/writers/report.hpp"
#include "cli/invocation.hpp"
#include "rules/book/rulebook.hpp"

namespace sandtable::cli {

// The option's FILE, if it was given. Throws BadInput if its ending is that of another format than `format`.
std::optional<std::string> output_path(const Invocation& call, std::string_view option, std::string_view format);

// One for each format, and --csv-dialect.
Options output_options();
analysis::OutputRequest output_request(const Invocation& call);

// Call it before any game is played. `inputs` are the files that were read, such as Rulebook::files.
analysis::Outputs open_outputs(const Invocation& call, const std::vector<std::string>& inputs);

// For a command that writes an overlay too. Throws BadInput if another output would go to the same place.
void make_room_for(const analysis::OutputFile& overlay, analysis::OutputRequest& others,
                   std::string_view option = "overlay");

std::string version();

// With no seed or trials: a command that throws dice adds those.
analysis::Provenance provenance(const Invocation& call, const rules::Rulebook& book);

// Writes the report everywhere, then its warnings to standard error.
void deliver(Invocation& call, analysis::Outputs& outputs, const analysis::Report& report);

// After Ctrl-C: only the summary, and only if the request would have shown one.
void show_unfinished(const analysis::OutputRequest& request, const analysis::Report& report);

}  // namespace sandtable::cli
