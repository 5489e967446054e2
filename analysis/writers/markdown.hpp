// The rule sheet as Markdown, with pipe tables.
#pragma once

#include <string>

#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

std::string markdown_text(const RuleSheet& sheet);

}  // namespace sandtable::analysis
