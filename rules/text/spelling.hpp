// Names compared as people mean them. The "did you mean" built on this is declared in diagnostic.hpp.
#pragma once

#include <string>
#include <string_view>

namespace sandtable::rules {

// The same whatever the letter case, and whether words are parted by spaces, hyphens or underscores.
std::string loosely_spelt(std::string_view name);

}  // namespace sandtable::rules
