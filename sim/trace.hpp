// One game, recorded moment by moment. The program must have been compiled with `narrate`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "rules/compile/note.hpp"
#include "rules/compile/program.hpp"
#include "sim/tally.hpp"

namespace sandtable::sim {

struct Moment {
  struct RowEdge {
    std::string row;
    int up_to = 0;
  };

  rules::NoteKind kind = rules::NoteKind::say;
  std::string name;  // of the test, table, attribute, event, action, trigger or episode; for a roll, what it is for
  rules::Owner owner = rules::Owner::game;
  int who = 0;       // the figure or side
  std::string text;  // the rules' own words, filled in; may be empty
  bool quiet = false;

  std::string dice;        // the "throw" as written
  std::vector<int> faces;  // every die thrown for this moment
  std::string shown;       // if any was of a pool with steps or named dice: the faces and what became of them, in words
  std::optional<int> number;          // the throw or number looked up, after modifiers; the turn; an episode's length
  int target = 0;                     // test
  bool at_most = true;                // test
  bool passed = false;                // test; for episode_close, whether the episode counted
  std::string row, column;            // table
  std::vector<RowEdge> edges;         // table: the tops of the rows that have one, in the column used
  std::string before, after;          // change; `after` is also a test's word, a table's result, a card and an option
  bool is_hand = false;               // change
  std::vector<std::string> declined;  // choice: the other options that were open
  rules::Point from, to;              // move
};

// A longer game is played to its end, but only this much of it is kept.
constexpr std::size_t most_moments = 500'000;

struct Trace {
  enum class Ending : std::uint8_t { won, drawn, unfinished, over, step_limit, out_of_dice, fault };

  std::vector<Moment> moments;
  Ending ending = Ending::over;  // `over`: the end of a game that has no victory
  int winner = -1;
  std::string wanted;         // out_of_dice: the die that was needed next, as in "d100"
  bool wants_card = false;    // or else `wanted` is the deck of the next card
  rules::Diagnostics faults;  // fault: what went wrong
  std::size_t unused_dice = 0;
  Tally tally;  // of this one game
};

Trace trace(const rules::Program& program, std::uint64_t seed, std::uint64_t game);

// With the user's own throws, one for each die. Random orders and picks come from the seed and use none of
// them. Throws BadInput for a face that the die does not have; 0 reads as 10 on a d10 and 100 on a d100.
Trace trace(const rules::Program& program, const std::vector<int>& faces, std::uint64_t seed = 1);
// The same where a face may be a symbol, or several joined by +, and each card that is drawn is named.
Trace trace_typed(const rules::Program& program, const std::vector<std::string>& faces, std::uint64_t seed = 1);

}  // namespace sandtable::sim
