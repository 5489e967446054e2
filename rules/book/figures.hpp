// Writing figures out, whether as a file is read or, where their number is a formula, as it is compiled.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "rules/book/rulebook.hpp"

namespace sandtable::rules {

// Counts the figures of all sides, and throws BadInput once they are too many.
class FigureLimit {
 public:
  explicit FigureLimit(const Rulebook& book) : attributes_(book.attributes.size()) {}

  void admit(const Figure& figure, int copies);

 private:
  std::size_t attributes_;
  std::size_t figures_ = 0, values_ = 0;
};

// Adds "NAME 1" to "NAME count". Throws BadInput if they cannot be spaced out.
void add_copies(std::vector<Figure>& figures, Figure figure, int count, const std::array<Coordinate, 2>& spacing);

// "Guard" for "Guard 12"; nothing for a name that is not numbered so.
std::optional<std::string_view> copied_name(std::string_view name);

bool has_variable_copies(const Side& side);

// Adds the name to those that are taken, or else says where it was.
std::optional<Diagnostic> claim_figure_name(std::unordered_map<std::string, Place>& taken, const Figure& figure);

}  // namespace sandtable::rules
