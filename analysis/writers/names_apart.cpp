#include "analysis/writers/names_apart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sandtable::analysis {

std::string apart_from(std::string word, const std::vector<std::string>& names) {
  while (std::ranges::find(names, word) != names.end()) word = fmt::format("({})", word);
  return word;
}

std::vector<std::string> numbered_apart(std::vector<std::string> names) {
  std::set<std::string> taken(names.begin(), names.end());
  std::set<std::string> seen;
  for (std::string& name : names) {
    if (seen.insert(name).second) continue;
    const std::string stem = name;
    for (int copy = 2; !taken.insert(name).second; ++copy) name = fmt::format("{} ({})", stem, copy);
  }
  return names;
}

}  // namespace sandtable::analysis
