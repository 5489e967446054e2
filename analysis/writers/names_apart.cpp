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

std::vector<std::string> column_clash_warnings(const std::vector<std::string>& columns) {
  const std::vector<std::string> names = numbered_apart(columns);
  std::vector<std::string> warnings;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == columns[i]) continue;
    warnings.push_back(fmt::format("two columns of the results have the name '{}', so the later is headed '{}'",
                                   columns[i], names[i]));
  }
  return warnings;
}

}  // namespace sandtable::analysis
