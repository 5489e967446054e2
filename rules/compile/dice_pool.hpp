// A throw with re-rolls, explosions, unlike dice or symbols, as the engines read it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sandtable::rules {

constexpr int most_explosions = 100;     // of one die
constexpr int most_kinds_of_die = 16;    // in one pool
constexpr int most_symbol_faces = 4096;  // different ones, on all the dice of a game
constexpr int most_kept_faces = 24;      // different ones, in a `let`; each takes a register

// A constant, or one of the instruction's inputs.
struct PoolNumber {
  int constant = 0;
  int input = -1;
};

struct DieTest {
  enum class Kind : std::uint8_t { at_least, at_most, among, symbols, highest_face };
  Kind kind = Kind::highest_face;
  bool negated = false;
  std::vector<PoolNumber> values;  // numbers, or the labels of symbols
};

struct PoolStep {
  enum class Kind : std::uint8_t {
    // These treat each die alone, and have a test.
    reroll,
    explode,
    compound,
    // These rank the dice, and have an amount.
    reroll_lowest,
    reroll_highest,
    keep_lowest,
    keep_highest,
    drop_lowest,
    drop_highest,
  };
  Kind kind = Kind::reroll;
  DieTest test;
  PoolNumber amount;
  unsigned dice = ~0U;  // a bit for each kind of die that it applies to

  [[nodiscard]] bool ranks() const { return kind >= Kind::reroll_lowest; }
  [[nodiscard]] bool throws() const { return kind <= Kind::reroll_highest; }
  [[nodiscard]] bool is_open_ended() const { return kind == Kind::explode || kind == Kind::compound; }
};

// So many dice of one kind.
struct LikeDice {
  PoolNumber count, faces;
  int named = -1;  // in PoolTable::named; otherwise the faces are numbered from 1
};

struct DicePool {
  enum class Reading : std::uint8_t { sum, count, largest_set, symbol, kept };
  std::vector<LikeDice> dice;
  std::vector<PoolStep> steps;
  Reading reading = Reading::sum;
  DieTest counted;
  int inputs = 0;
};

struct NamedDie {
  struct Face {
    int number = 0;
    int symbols = 0;  // in PoolTable::symbols
  };
  std::string name;
  std::vector<Face> faces;
  int lowest = 0, highest = 0;
};

struct PoolTable {
  std::vector<DicePool> pools;
  std::vector<NamedDie> named;
  std::vector<std::vector<int>> symbols{{}};  // the labels on each different face; the first has none
};

}  // namespace sandtable::rules
