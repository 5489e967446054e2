// For commands that are shown to be typed again.
#pragma once

#include <string>

namespace sandtable::rules {

// The word as it would have to be typed, in bash and PowerShell alike wherever they have a way in common.
std::string quoted_for_shell(const std::string& word);

}  // namespace sandtable::rules
