// Choices as the engines see them. Before a policy or a caller is asked, the bytecode writes the open options and what
// is seen into the menu: words of the game's memory that mean nothing at any other time.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "rules/strategy/policy.hpp"

namespace sandtable::rules {

constexpr int most_number_options = 1000;

// The menu's first words.
enum MenuWord : std::uint8_t { menu_choice, menu_side, menu_options, menu_scripted, menu_locals, menu_heading };

// Where each part of one choice's menu begins in memory.
struct MenuLayout {
  int seen = 0, locals = 0, options = 0, of_options = 0, weights = 0;
  int seen_of_each = 0;  // option
  bool sees_all = false;
  int labels = 0;             // none, unless it is among labels
  std::vector<int> policies;  // that may be consulted, in MenuTable::policies
};

struct MenuTable {
  struct Gone {
    int attribute = 0, label = 0;
  };

  // In Decision::table, where they follow the words of memory and any positions.
  [[nodiscard]] int first_local(int figures) const {
    return static_cast<int>(table_words.size()) + (table_has_positions ? 2 * figures : 0);
  }

  int first = 0, size = 0;  // of no size if nobody is asked
  std::vector<MenuLayout> choices;
  std::vector<std::shared_ptr<const Policy>> policies;
  std::vector<int> table_words;  // of memory, with which Decision::table begins
  bool table_has_positions = false;
  int table = 0;  // where there is room to put it together, if a policy reads it
  std::vector<Gone> gone;
};

}  // namespace sandtable::rules
