// Rulebooks from text, for the tests in this folder.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "rules/book/band.hpp"
#include "rules/book/load.hpp"
#include "tests/rules/refusal.hpp"
#include "tests/support/paths.hpp"

namespace sandtable::test {

// The overlays are named a.json, b.json and so on.
inline rules::Rulebook book_from(const std::string& scenario, const std::vector<std::string>& overlays = {}) {
  std::vector<rules::Source> sources;
  sources.reserve(overlays.size());
  for (const std::string& text : overlays)
    sources.push_back({static_cast<char>('a' + sources.size()) + std::string(".json"), text});
  return rules::read_rulebook({"mine.json", scenario}, sources, scenarios_dir());
}

inline rules::Rulebook shipped_book(const std::string& name, const std::vector<std::string>& overlays = {}) {
  return book_from(R"({"include": ")" + name + "\"}", overlays);
}

template <class Kind>
const Kind& entry_named(const std::vector<Kind>& entries, const std::string& name) {
  return entries.at(static_cast<std::size_t>(std::ranges::find(entries, name, &Kind::name) - entries.begin()));
}

template <class Kind>
std::string names_of(const std::vector<Kind>& entries) {
  std::string names;
  for (const Kind& entry : entries) names += (names.empty() ? "" : " ") + entry.name;
  return names;
}

inline std::string bands_of(const rules::Table& table, std::size_t column = 0) {
  std::string bands;
  for (const rules::Row& row : table.rows)
    bands += (bands.empty() ? "" : ", ") + rules::band_text(row.bands.at(column));
  return bands;
}

struct Case {
  std::string input, expected;
};

}  // namespace sandtable::test
