// The part of a program that only the engines read.
#pragma once

#include <bit>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "rules/compile/deck.hpp"
#include "rules/compile/dice_pool.hpp"
#include "rules/compile/instruction.hpp"
#include "rules/compile/measure_plan.hpp"
#include "rules/compile/menu.hpp"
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
  odds,
  group,
  side_group,
  dice,  // those that a `let` keeps
  census,
  queue
};

// An entity is whoever can own an attribute or throw dice. Their numbers go to the figures, nobody, the sides, then the
// game.
struct Entities {
  int figures = 0, sides = 0;

  [[nodiscard]] int nobody() const { return figures; }
  [[nodiscard]] int side(int index) const { return figures + 1 + index; }
  [[nodiscard]] int game() const { return side(sides); }
  [[nodiscard]] int size() const { return game() + 1; }
  [[nodiscard]] int group_words() const { return (size() + 63) / 64; }
  // The registers that a value of that type takes.
  [[nodiscard]] int width(Type type) const {
    if (type == Type::dice) return most_kept_faces;
    if (type == Type::queue) return 1 + size();
    if (type == Type::census) return 2 * static_cast<int>(std::bit_ceil(static_cast<unsigned>(group_words())));
    return type == Type::group || type == Type::side_group ? group_words() : 1;
  }
};

// Memory begins with the side of each entity. These words follow.
struct FixedWords {
  int turn = 0, winner = 0, decided = 0;
};

// The figures whose attribute lies in a range, as a group that play keeps up to date, so that nothing need search
// for them.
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
  int deck = -1;                               // for the change of a hand, whose one value is its pile
};

constexpr int no_number = -largest_number - 1;  // a note's value, where there is none

// Where an instruction came from. Either may be null.
struct InstructionSource {
  const Syntax* rule = nullptr;    // for the listing
  const Syntax* origin = nullptr;  // for an error in play
};

struct Code {
  std::vector<Instruction> instructions;  // a game begins at the first
  std::vector<InstructionSource> sources;
  std::vector<std::shared_ptr<const Phrase>> phrases;  // keep the sources alive
  int closing = 0;                                     // where a game that met the step limit goes on
  int frame_size = 0;                                  // of the largest
  int step_limit = 0;

  Entities entities;
  FixedWords words;
  std::vector<std::int32_t> memory;  // as a game begins
  std::vector<WatchList> watch_lists;
  std::vector<std::int32_t> data;
  PoolTable pools;
  DeckTable cards;
  MenuTable menus;
  std::vector<std::string> throw_kinds;  // each has a stream for every entity

  std::vector<RowId> fixed_rows;  // those that instructions name by number; first the spare, then the dice
  int limit_row = 0;

  std::vector<Note> notes;
  std::vector<std::string> labels;
  std::map<int, std::string> word_names, procedure_names;  // for the listing: by first word, and first instruction
};

}  // namespace sandtable::rules
