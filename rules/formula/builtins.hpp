// The words that every rule file has. A file's own name wins over any of them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

// BUILTIN(word, least arguments, most, form, how it is used, the function in compile/bind that binds it)
// clang-format off
#define SANDTABLE_BUILTINS(BUILTIN)                                                                                    \
  BUILTIN(true, 0, 0, fact, "", bind_truth<true>)                                                                      \
  BUILTIN(false, 0, 0, fact, "", bind_truth<false>)                                                                    \
  BUILTIN(nobody, 0, 0, fact, "", bind_nobody<Type::figure>)                                                           \
  BUILTIN(no_side, 0, 0, fact, "", bind_nobody<Type::side>)                                                            \
  BUILTIN(self, 0, 0, fact, "", bind_self)                                                                             \
  BUILTIN(figure, 0, 0, fact, "", bind_owner<Owner::figure>)                                                           \
  BUILTIN(side, 0, 0, fact, "", bind_owner<Owner::side>)                                                               \
  BUILTIN(beaten, 0, 0, fact, "", bind_beaten)                                                                         \
  BUILTIN(turn, 0, 0, fact, "", bind_game_word<&FixedWords::turn, Type::number>)                                       \
  BUILTIN(winner, 0, 0, fact, "", bind_game_word<&FixedWords::winner, Type::side>)                                     \
  BUILTIN(min, 2, 50, values, "min(a, b)", bind_extreme<Node::Kind::minimum>)                                          \
  BUILTIN(max, 2, 50, values, "max(a, b)", bind_extreme<Node::Kind::maximum>)                                          \
  BUILTIN(abs, 1, 1, values, "abs(a)", bind_absolute)                                                                  \
  BUILTIN(odds, 2, 2, values, "odds(attack, defence)", bind_odds)                                                      \
  BUILTIN(range, 1, 2, places, "range(place) or range(from, to)", bind_between_places<op::range, Type::number>)        \
  BUILTIN(walk, 1, 2, places, "walk(place) or walk(from, to)", bind_between_places<op::walk, Type::number>)            \
  BUILTIN(halfway, 1, 2, places, "halfway(place) or halfway(from, to)", bind_between_places<op::halfway, Type::point>) \
  BUILTIN(point, 2, 2, places, "point(x, y)", bind_point)                                                              \
  BUILTIN(line_crosses, 3, 3, places, "line_crosses(from, to, area)", bind_line_crosses)                               \
  BUILTIN(position, 0, 0, fact, "", bind_position)                                                                     \
  BUILTIN(home, 0, 0, fact, "", bind_home)                                                                             \
  BUILTIN(nearest, 1, 2, group, "nearest(group) or nearest(group, place)", bind_over_group)                            \
  BUILTIN(farthest, 1, 2, group, "farthest(group) or farthest(group, place)", bind_over_group)                         \
  BUILTIN(first, 1, 1, group, "first(group)", bind_over_group)                                                         \
  BUILTIN(random, 1, 1, group, "random(group)", bind_over_group)                                                       \
  BUILTIN(count, 1, 1, group, "count(group)", bind_over_group)                                                         \
  BUILTIN(any, 1, 1, group, "any(group)", bind_over_group)                                                             \
  BUILTIN(total, 2, 2, group, "total(group, formula), where 'it' is each member", bind_over_group)                     \
  BUILTIN(lowest, 2, 2, group, "lowest(group, formula), where 'it' is each member", bind_over_group)                   \
  BUILTIN(highest, 2, 2, group, "highest(group, formula), where 'it' is each member", bind_over_group)                 \
  BUILTIN(list, 1, 1, group, "list(group)", bind_over_group)
// clang-format on

namespace sandtable::rules {

struct Builtin {
  enum class Form : std::uint8_t {
    fact,    // never has brackets
    values,  // without brackets, it is not this word
    places,  // without brackets, it is a mistake
    group,   // as values, but the first argument is a group
  };

  std::string_view word;
  std::size_t least = 0, most = 0;
  Form form = Form::fact;
  std::string_view usage;
};

#define SANDTABLE_DESCRIBE(word, least, most, form, usage, ...) Builtin{#word, least, most, Builtin::Form::form, usage},
inline constexpr std::array builtins{SANDTABLE_BUILTINS(SANDTABLE_DESCRIBE)};
#undef SANDTABLE_DESCRIBE

// Null if there is none.
constexpr const Builtin* find_builtin(std::string_view word) {
  for (const Builtin& builtin : builtins) {
    if (builtin.word == word) return &builtin;
  }
  return nullptr;
}

}  // namespace sandtable::rules
