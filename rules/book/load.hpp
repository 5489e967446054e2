// From files to a Rulebook.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "rules/book/rulebook.hpp"

namespace sandtable::rules {

struct RuleFiles {
  std::string scenario;               // a path, or the name of a shipped scenario
  std::vector<std::string> overlays;  // paths, or names of variants
  std::filesystem::path library;      // the folder of shipped scenarios; may be empty
};

// Throws BadInput with every fault found.
Rulebook load_rulebook(const RuleFiles& files);

// The same for files held in memory. Their includes are looked up in `library`.
Rulebook read_rulebook(const Source& scenario, const std::vector<Source>& overlays = {},
                       const std::filesystem::path& library = {});

// Whether an overlay of that name would be found. Throws BadInput if the scenario is not.
bool names_overlay(const RuleFiles& files, const std::string& name);

// 16 hex digits that change with any rule or setting in force, and not with comments, layout, encoding, paths
// or the order of overlays.
std::string fingerprint(const Rulebook& book);

}  // namespace sandtable::rules
