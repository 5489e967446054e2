// The bytecode. Registers are 64-bit slots of the current frame, and register 0 always holds 0, so every operand
// can be "a register plus a constant". A point fills one register, a group as many as it has 64-bit words.
#pragma once

#include <array>
#include <cstdint>

namespace sandtable::rules {

// a, b, c are the input registers, k0..k3 the constants, m the game's memory. A "place" is a point, or a
// figure where `by_figure` says so. Those named if_, take and next_turn go on to `yes` or `no`.
// NOLINTNEXTLINE(cppcoreguidelines-macro-usage): one list makes both the enum and the interpreter's jump table.
#define SANDTABLE_OPS(X)                                                                                          \
  X(copy)            /* a */                                                                                      \
  X(constant)        /* the 64 bits k1:k0 */                                                                      \
  X(mix)             /* a*k0 + b*k1 + k2 */                                                                       \
  X(load)            /* m[k0 + a] */                                                                              \
  X(mix_load)        /* a*k0 + m[k3 + b]*k1 + k2 */                                                               \
  X(multiply)        /* a * b */                                                                                  \
  X(divide)          /* a / (b + k0) */                                                                           \
  X(remainder)       /* a % (b + k0) */                                                                           \
  X(minimum)         /* of a and b + k0 */                                                                        \
  X(maximum)         /* of a and b + k0 */                                                                        \
  X(lookup)          /* data[k0 + a] */                                                                           \
  X(store)           /* m[k0 + a] = b + k1 */                                                                     \
  X(increase)        /* m[k0 + a] += b*k1 + k2 */                                                                 \
  X(store_if_unset)  /* m[k1] = a + k0, if it is 0 */                                                             \
  X(clear)           /* k1 words of m from k0, if m[k2] is 0 */                                                   \
  X(jump)            /* to yes */                                                                                 \
  X(jump_table)      /* to the target of the (a + k0)th of the k1 `option`s that follow */                        \
  X(option)          /* never run */                                                                              \
  X(if_between)      /* k0 <= a <= k1 */                                                                          \
  X(if_load_between) /* k0 <= m[k2 + a] <= k1 */                                                                  \
  X(if_at_most)      /* a <= b + k0 */                                                                            \
  X(if_equal)        /* a == b + k0 */                                                                            \
  X(roll)            /* `dice` dice of k1 faces from stream k0 + a; adds 1 to row k2 */                           \
  X(if_roll_at_most) /* the same roll <= b + k3 */                                                                \
  X(roll_on_edges)   /* the first of the k3 registers from b that the same roll does not exceed, or k3 */         \
  X(roll_lookup)     /* data[k3 + b + the same roll] */                                                           \
  X(roll_pool)       /* b dice, read as the Pool k3 says with the number c */                                     \
  X(position)        /* of figure a */                                                                            \
  X(make_point)      /* a, b */                                                                                   \
  X(range)           /* from place a to place b */                                                                \
  X(walk)            /* likewise */                                                                               \
  X(if_walk_within)  /* that walk <= c + k0 */                                                                    \
  X(halfway)         /* along that route */                                                                       \
  X(home)            /* of figure a */                                                                            \
  X(nearest_in)      /* the point of area k0 nearest place a */                                                   \
  X(if_inside)       /* place a is in area k0 */                                                                  \
  X(if_line_crosses) /* the line between places a and b meets area k0 */                                          \
  X(place)           /* figure a at place b */                                                                    \
  X(advance)         /* figure a, toward place b, by c + k0 */                                                    \
  X(withdraw)        /* likewise, away from it */                                                                 \
  X(pick)            /* the BaseGroup k0, as a sees it */                                                         \
  X(pick_listed)     /* those of it that are on the watch list whose first word is k3 */                          \
  X(copy_group)      /* a */                                                                                      \
  X(keep_where)      /* in group a, those with k2 <= m[k1 + member] <= k3 */                                      \
  X(keep_listed)     /* in group a, those on the watch list whose first word is k3 */                             \
  X(enlist)          /* puts a on that watch list if k0 <= m[k2 + a] <= k1, and off it if not */                  \
  X(keep_within)     /* in group a, those at range c + k0 or less from place b */                                 \
  X(keep_by_walk)    /* likewise by the walk to it, or from it if k3; if k2, the others */                        \
  X(drop)            /* b from group a */                                                                         \
  X(size)            /* of group a */                                                                             \
  X(nearest)         /* in group a to place b; nobody if it is empty */                                           \
  X(if_member)       /* b is in group a */                                                                        \
  X(take_first)      /* moves a member of group a to the output, if there is one */                               \
  X(take_random)     /* likewise, by stream k0 + b */                                                             \
  X(take_highest)    /* likewise, by the keys in the registers from b */                                          \
  X(clear_keys)      /* a register for each entity */                                                             \
  X(set_key)         /* in the registers from a, that of member b to c */                                         \
  X(count)           /* adds 1 to rows k0..k3 */                                                                  \
  X(count_at)        /* adds 1 to rows k0 + a and k2 */                                                           \
  X(count_at_load)   /* adds 1 to rows k0 + a + m[k3 + b]*k1 and k2 */                                            \
  X(add_at)          /* adds b + k2 to row k0 + a */                                                              \
  X(count_keyed)     /* adds 1 to key a + k1 of counter k0 */                                                     \
  X(add_keyed)       /* adds b + k2 to it */                                                                      \
  X(call)            /* instruction k0 in a frame at register k1, whose first arguments are a, b, c; k2 in all */ \
  X(tail_call)       /* the same in this frame */                                                                 \
  X(leave)           /* returns */                                                                                \
  X(spend)           /* one step */                                                                               \
  X(refuel)          /* a new allowance of steps */                                                               \
  X(next_turn)       /* m[k0] < k1: adds 1 to it, and to row k2, and refuels */                                   \
  X(require)         /* a is not nobody */                                                                        \
  X(no_row)          /* no row of a table fits */                                                                 \
  X(finish)          /* drops all frames and goes on at instruction k0 */                                         \
  X(halt)            /* with the result a */                                                                      \
  X(note)            /* reports Note k0, with the k1 registers from a */

enum class Op : std::uint8_t {
#define SANDTABLE_ENUMERATE(name) name,
  SANDTABLE_OPS(SANDTABLE_ENUMERATE)
#undef SANDTABLE_ENUMERATE
};

constexpr std::size_t op_count = static_cast<std::size_t>(Op::note) + 1;

enum class Pool : std::uint8_t { sum, keep_highest, keep_lowest, count_at_least, count_at_most };
enum class BaseGroup : std::uint8_t { everyone, sides, members, enemies };
constexpr int base_group_kinds = 4;

using Register = std::int16_t;
constexpr Register zero_register = 0;
constexpr Register no_register = -1;
constexpr int spare_row = 0;  // takes the counts that an instruction has no use for
constexpr int dice_row = 1;
constexpr int most_plain_dice = 4;  // more than one random number could not throw fairly: they make a pool

struct Instruction {
  Op op = Op::jump;
  std::uint8_t by_figure = 0;  // a bit for each input
  std::uint8_t dice = 0;
  bool passing = false;  // only the next instruction reads the result
  Register out = no_register;
  std::array<Register, 3> in{};
  std::array<std::int32_t, 4> k{};
  std::int16_t yes = 0, no = 0;  // counted from this instruction
};

constexpr bool is_branch(Op op) {
  switch (op) {
    case Op::if_between:
    case Op::if_load_between:
    case Op::if_at_most:
    case Op::if_equal:
    case Op::if_roll_at_most:
    case Op::if_walk_within:
    case Op::if_inside:
    case Op::if_line_crosses:
    case Op::if_member:
    case Op::take_first:
    case Op::take_random:
    case Op::take_highest:
    case Op::next_turn:
      return true;
    default:
      return false;
  }
}

constexpr bool throws_dice(Op op) {
  return op == Op::roll || op == Op::if_roll_at_most || op == Op::roll_on_edges || op == Op::roll_lookup ||
         op == Op::roll_pool;
}

constexpr bool names_a_procedure(Op op) { return op == Op::call || op == Op::tail_call || op == Op::finish; }

// These use a step, and end the game if there are none left.
constexpr bool may_meet_limit(Op op) {
  return op == Op::call || op == Op::tail_call || op == Op::spend || op == Op::refuel || op == Op::pick ||
         op == Op::pick_listed;
}

// Nothing after it in this frame runs.
constexpr bool ends_procedure(Op op) {
  return op == Op::tail_call || op == Op::leave || op == Op::no_row || op == Op::finish || op == Op::halt;
}

}  // namespace sandtable::rules
