// The tree that parsing gives. Every node knows the characters it came from.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "rules/formula/formula.hpp"

namespace sandtable::rules {

// Whole numbers stay within this either way, so that the sum of two products always fits 64 bits.
constexpr int largest_number = 2'000'000'000;
constexpr std::size_t longest_formula = 2000;
constexpr int deepest_formula = 50;
constexpr int most_dice = 1000;
constexpr int most_faces = 10'000;

struct Syntax {
  enum class Kind : std::uint8_t {
    number,
    fraction,     // only for places
    quoted,       // 'word'
    name,         // word(parts...)
    indexed,      // who[parts[0]]
    dice,         // parts[0] dice of `number` faces; `word` is "", highest, lowest, >= or <=, of parts[1]
    pool,         // `word` is "d": parts[0] dice of parts[1]. Otherwise it is a step such as "reroll" or "count",
                  // taken on the dice parts[0], with its amount or its test (`alias`, then parts[1]...)
    cards,        // word parts[0] from parts[1] into parts[2], where `word` is draw, discard, put or reshuffle
    test,         // passes word(parts...)
    table,        // throw on word(parts...) as alias
    choice,       // choose word(parts...)
    negation,     // not parts[0]
    binary,       // parts[0] word parts[1]
    one_of,       // parts[0] in (parts[1]...)
    conditional,  // parts[1] if parts[0] else parts[2]
    group,        // word in parts[0], meeting all of parts[1]...
    // Steps
    sequence,
    let,       // let word = parts[0]
    assign,    // parts[0] word parts[1]
    when,      // if parts[0] then parts[1] else parts[2]
    move,      // move parts[0] word parts[1]
    announce,  // announce word(parts...)
    stop,
    end_game,
    narration,  // quoted parts are its own words; the others fill braces
    // Others
    // word, and for highest or lowest parts[0]. For alternate, `alias` and parts[0] are the order within a side, and
    // the other parts are a `let` named starting or skipping.
    order,
    split,  // each part is a `let`
  };

  Kind kind = Kind::number;
  std::string word;
  std::string alias;  // a table's "as"; dice as written, without who throws them
  double number = 0;
  std::vector<Syntax> parts;
  std::vector<Syntax> who;  // at most one: whose name, test, table, dice or move it is
  const Phrase* phrase = nullptr;
  std::size_t begin = 0, end = 0;

  [[nodiscard]] Place place() const;
  [[nodiscard]] std::string_view spelling() const;
  [[nodiscard]] bool is_bare_name() const { return kind == Kind::name && parts.empty() && who.empty(); }
};

struct Phrase : std::enable_shared_from_this<Phrase> {
  Text text;
  Syntax tree;
};

inline const Syntax& tree(const Formula& formula) { return formula.phrase().tree; }

// nearest, count and the others whose first argument is a group.
bool takes_group(std::string_view function);

}  // namespace sandtable::rules
