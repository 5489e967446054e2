// What solve and --best-play ask of a search for good play.
#pragma once

#include <optional>

#include "analysis/play/good_play.hpp"
#include "cli/invocation.hpp"

namespace sandtable::cli {

// --for, --goal, --effort and --method.
Options search_options();
analysis::PlayRequest play_request(const Invocation& call);

// --best-play, and those. `where` is as in "at each point".
Options best_play_options(const std::string& where);
// Absent without --best-play, which the others then may not come without.
std::optional<analysis::PlayRequest> best_play_request(const Invocation& call);

}  // namespace sandtable::cli
