// An instruction, with what is known of it when the engine is compiled. Knowing more only saves work.
#pragma once

#include <cstdint>

#include "rules/compile/instruction.hpp"

namespace sandtable::sim {

#define SANDTABLE_FACTS(X)                                                               \
  X(no_a) /* that input is the zero register */                                          \
  X(no_b)                                                                                \
  X(no_c)                                                                                \
  X(last_a) /* that input is the latest result of the run */                             \
  X(last_b)                                                                              \
  X(kept_a) /* that input is the figure that the run has kept at hand; see kept_input */ \
  X(kept_b)                                                                              \
  X(passing)  /* the result goes only to the next of the run, and need not be stored */  \
  X(figure_a) /* that place is a figure */                                               \
  X(figure_b)                                                                            \
  X(unit_k0) /* that constant is 1 */                                                    \
  X(unit_k1)                                                                             \
  X(no_k1) /* that constant is 0, which as a row is the spare one */                     \
  X(no_k2)                                                                               \
  X(one_die) /* is thrown */                                                             \
  X(two_dice)                                                                            \
  X(two_edges)    /* part the rows of a table */                                         \
  X(one_argument) /* is passed */                                                        \
  X(one_word)     /* holds a whole group */                                              \
  X(adjacent)     /* the run goes on from this branch at the very next instruction */    \
  X(then_no)      /* it goes on by the branch's `no`, and not its `yes` */

enum class Fact : std::uint8_t {
#define SANDTABLE_ENUMERATE(name) name,
  SANDTABLE_FACTS(SANDTABLE_ENUMERATE)
#undef SANDTABLE_ENUMERATE
};

struct Shape {
  // An op is the shape of which nothing is known.
  constexpr Shape(rules::Op plain = rules::Op::jump) : op(plain) {}

  [[nodiscard]] constexpr bool has(Fact fact) const { return ((facts >> static_cast<unsigned>(fact)) & 1U) != 0; }

  constexpr bool operator==(const Shape&) const = default;

  rules::Op op;
  unsigned facts = 0;
};

// The input that most likely names a figure. Steps tend to ask much of one figure, so a run keeps it at hand.
constexpr int kept_input(rules::Op op) {
  using enum rules::Op;
  if (op == mix_load || op == count_at_load) return 1;
  const bool owned = op == load || op == store || op == increase || op == if_load_between || op == enlist ||
                     op == store_if_unset || op == pick_listed || op == call || op == tail_call;
  return owned || rules::throws_dice(op) || (op >= position && op <= withdraw) ? 0 : -1;
}

constexpr Shape operator|(Shape shape, Fact fact) {
  shape.facts |= 1U << static_cast<unsigned>(fact);
  return shape;
}

}  // namespace sandtable::sim
