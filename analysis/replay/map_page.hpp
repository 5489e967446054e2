// A game as one offline page: the table from above and every figure's card, stepped along with the story.
#pragma once

#include <string>

#include "analysis/replay/story.hpp"

namespace sandtable::analysis {

std::string map_page(const Story& story, const rules::Program& program, const sim::Trace& trace);

}  // namespace sandtable::analysis
