// Tables, profiles, decks and sides laid out as printed, with the NAME that sets each cell.
#pragma once

#include <string>
#include <vector>

#include "rules/book/settings.hpp"

namespace sandtable::analysis {

struct NameGrid {
  struct Cell {
    std::string name;  // for --set; empty if nothing sets it
    std::string text;  // if nothing sets it
  };
  struct Line {
    std::string name;
    std::vector<Cell> cells;  // one for each column
  };
  std::string kind;  // "table", "profiles", "deck", "army" or "figures"
  std::string name, about;
  std::vector<std::string> columns;
  std::vector<Line> rows;
};

// `knobs` are the book's. A grid in which nothing can be set is left out.
std::vector<NameGrid> name_grids(const rules::Rulebook& book, const std::vector<rules::Knob>& knobs);

}  // namespace sandtable::analysis
