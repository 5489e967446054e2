// The part of a program that only the interpreter reads.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "rules/compile/instruction.hpp"
#include "rules/compile/measure_plan.hpp"
#include "rules/compile/note.hpp"
#include "rules/formula/syntax.hpp"

namespace sandtable::rules {

enum class Type : std::uint8_t {
  nothing,
  number,
  flag,
  label,
  figure,
  side,
  game,
  point,
  area,
  group,
  side_group,
  keys
};

// Whoever can own an attribute or throw dice has a number: the figures, nobody, the sides, then the game.
struct Entities {
  int figures = 0, sides = 0;

  [[nodiscard]] int nobody() const { return figures; }
  [[nodiscard]] int side(int index) const { return figures + 1 + index; }
  [[nodiscard]] int game() const { return side(sides); }
  [[nodiscard]] int size() const { return game() + 1; }
  [[nodiscard]] int group_words() const { return (size() + 63) / 64; }
};

// Memory begins with the side of each entity. These words follow.
struct FixedWords {
  int turn = 0, winner = 0, decided = 0;
};

// The figures whose attribute lies in a range, as a group that play keeps up to date, so that nothing need search
// for them. Only labels and flags have watch lists, since the code always says which of those it sets.
struct WatchList {
  int attribute = 0, low = 0, high = 0;
  int first = 0;  // of its words, among those of all watch lists
};

// Its values are: who, those that its kind calls for, then those that stand between its words.
struct Note {
  NoteKind kind = NoteKind::say;
  std::string name, dice;
  bool quiet = false, at_most = true;
  std::vector<Type> types;
  std::vector<std::string> words;
  std::vector<std::string> outcomes, columns;  // a test's words for failed and passed, or a table's rows
};

constexpr int no_number = -largest_number - 1;  // a note's value, where there is none

struct Code {
  std::vector<Instruction> instructions;               // a game begins at the first
  std::vector<const Syntax*> origins;                  // for each instruction; may be null
  std::vector<std::shared_ptr<const Phrase>> phrases;  // keep the origins alive
  int closing = 0;                                     // where a game that met the step limit goes on
  int frame_size = 0;                                  // of the largest
  int step_limit = 0;

  Entities entities;
  FixedWords words;
  std::vector<std::int32_t> memory;  // as a game begins
  std::vector<WatchList> watch_lists;
  std::vector<std::int32_t> data;
  std::vector<std::string> throw_kinds;  // stream = kind * entities.size() + thrower

  std::vector<RowId> fixed_rows;  // those that instructions name by number; first the spare, then the dice
  int limit_row = 0;

  std::vector<Note> notes;
  std::vector<std::string> labels;
};

}  // namespace sandtable::rules
