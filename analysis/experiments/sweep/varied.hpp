// From --vary, --together and a sheet of points to lists of values, checked against the rules before any game.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/experiments/vary.hpp"
#include "rules/book/rulebook.hpp"

namespace sandtable::analysis {

// One varied thing, with each value that it takes.
struct Varied {
  enum class Kind : std::uint8_t { setting, overlay, label };
  Kind kind = Kind::setting;
  std::string name;
  std::vector<std::string> values;
  std::string option = "--vary";  // where it came from, for errors
  bool takes_labels = false;      // its values are text, even where they look like numbers
};

// Things that move in step: all have as many values.
using InStep = std::vector<Varied>;

// These throw BadInput.
std::vector<InStep> varied_by_options(const std::vector<Vary>& varies,
                                      const std::vector<std::vector<std::string>>& together,
                                      const rules::Rulebook& book);

// A column for each name and a row for each point. A column headed "label", "notes" or the like sets nothing.
InStep varied_in_file(const std::string& path, const rules::Rulebook& book, rules::Diagnostics& warnings);

}  // namespace sandtable::analysis
