// Every operation of the bytecode, with its effects and its operands. The emitter, the passes, the listing, the exact
// solver and both engines read this table; instruction.hpp says what each effect and role means.
#pragma once

// OPERATION(name, effects, _(role, operand)...). An offset, a word or a row is added to the input before it.
// clang-format off
#define SANDTABLE_OPERATIONS(OPERATION, _)                                                                             \
  /* Numbers. */                                                                                                       \
  OPERATION(copy, none, _(result, result) _(input, value))                                                             \
  OPERATION(constant, none, _(result, result) _(constant, low_bits) _(constant, high_bits))                            \
  OPERATION(linear, faults, _(result, result) _(input, left) _(constant, left_factor) _(input, right)                  \
            _(constant, right_factor) _(constant, addend))                                                             \
  OPERATION(multiply, faults, _(result, result) _(input, left) _(input, right))                                        \
  OPERATION(divide, faults, _(result, result) _(input, left) _(input, right) _(offset, offset))                        \
  OPERATION(remainder, faults, _(result, result) _(input, left) _(input, right) _(offset, offset))                     \
  OPERATION(minimum, faults, _(result, result) _(input, left) _(input, right) _(offset, offset))                       \
  OPERATION(maximum, faults, _(result, result) _(input, left) _(input, right) _(offset, offset))                       \
  OPERATION(lookup, none, _(result, result) _(input, key) _(offset, table))                                            \
  /* One more axis of a key: the value, kept from least to most, counts from 0 in steps of the stride. */              \
  OPERATION(extend_key, none, _(result, result) _(input, key) _(input, value) _(constant, least) _(constant, most)     \
            _(constant, stride))                                                                                       \
                                                                                                                       \
  /* The game's memory. linear_load is `linear` whose right is loaded. */                                              \
  OPERATION(load, none, _(result, result) _(input, owner) _(word, word))                                               \
  OPERATION(linear_load, faults, _(result, result) _(input, left) _(constant, left_factor) _(input, owner)             \
            _(word, word) _(constant, right_factor) _(constant, addend))                                               \
  OPERATION(store, stores | faults, _(input, owner) _(word, word) _(input, value) _(offset, offset))                   \
  OPERATION(increase, stores | faults, _(input, owner) _(word, word) _(input, amount) _(constant, factor)              \
            _(constant, addend))                                                                                       \
  OPERATION(store_if_zero, stores, _(input, value) _(offset, offset) _(word, word))                                    \
  OPERATION(clear_if_zero, stores, _(word, guard) _(word, first) _(constant, length))                                  \
                                                                                                                       \
  /* Jumps. A jump_table is followed by its options, of which it takes one. */                                         \
  OPERATION(jump, jumps, )                                                                                             \
  OPERATION(jump_table, selects, _(input, index) _(offset, offset) _(constant, options))                               \
  OPERATION(option, jumps, )                                                                                           \
  OPERATION(if_between, branches, _(input, value) _(constant, low) _(constant, high))                                  \
  OPERATION(if_load_between, branches, _(input, owner) _(word, word) _(constant, low) _(constant, high))               \
  OPERATION(if_at_most, branches, _(input, left) _(input, right) _(offset, offset))                                    \
  OPERATION(if_equal, branches, _(input, left) _(input, right) _(offset, offset))                                      \
                                                                                                                       \
  /* Dice. A throw that is only compared or looked up is one instruction, so that `exact` branches by outcome and */   \
  /* not by face. roll_on_edges gives the number of the first edge that the throw does not pass. */                    \
  OPERATION(roll, throws | counts, _(result, result) _(input, thrower) _(stream, stream) _(constant, dice)             \
            _(constant, faces) _(extra_row, extra))                                                                    \
  OPERATION(if_roll_at_most, throws | counts | branches, _(input, thrower) _(stream, stream) _(constant, dice)         \
            _(constant, faces) _(input, bound) _(offset, offset) _(extra_row, extra))                                  \
  OPERATION(roll_on_edges, throws | counts, _(result, result) _(input, thrower) _(stream, stream) _(constant, dice)    \
            _(constant, faces) _(inputs, edges) _(length, edge_count) _(extra_row, extra))                             \
  OPERATION(roll_lookup, throws | counts, _(result, result) _(input, thrower) _(stream, stream) _(constant, dice)      \
            _(constant, faces) _(input, shift) _(offset, table) _(extra_row, extra))                                   \
  OPERATION(roll_pool, throws | counts | faults | slow, _(result, result) _(input, thrower) _(stream, stream)          \
            _(input, dice)                                                                                             \
            _(constant, faces) _(constant, reading) _(input, number) _(extra_row, extra))                              \
                                                                                                                       \
  /* Pools that Code::pools describes. The dice that a `let` keeps are thrown, thrown again and read apart. */         \
  OPERATION(roll_dice, throws | counts | faults | slow, _(result, result) _(input, thrower) _(stream, stream)          \
            _(constant, pool) _(inputs, inputs) _(length, input_count))                                                \
  OPERATION(roll_kept, throws | counts | faults | slow, _(new_dice, result) _(input, thrower) _(stream, stream)        \
            _(constant, pool) _(inputs, inputs) _(length, input_count))                                                \
  OPERATION(reroll_kept, throws | counts | faults | slow, _(new_dice, result) _(input, thrower) _(stream, stream)      \
            _(dice, kept) _(constant, pool) _(inputs, inputs) _(length, input_count))                                  \
  OPERATION(read_kept, slow, _(result, result) _(dice, kept) _(constant, pool) _(inputs, inputs)                       \
            _(length, input_count))                                                                                    \
                                                                                                                       \
  /* Cards. A pile is given by its first word; see deck.hpp. pick_card leaves the card where it is. */                 \
  OPERATION(pick_card, throws | slow, _(result, result) _(input, thrower) _(stream, stream) _(input, pile)             \
            _(input, size) _(constant, deck) _(constant, scripted))                                                    \
  OPERATION(move_card, stores | faults | slow, _(input, card) _(input, from) _(input, to) _(constant, deck))           \
  OPERATION(move_pile, stores | slow, _(input, from) _(input, to) _(constant, deck))                                   \
  OPERATION(require_empty, faults, _(input, size))                                                                     \
                                                                                                                       \
  /* Choices; see menu.hpp. ask and consult give a place among the open options, or else follow_script. */             \
  OPERATION(ask, throws | faults | slow, _(result, result) _(input, thrower) _(stream, stream) _(constant, choice))    \
  OPERATION(consult, throws | faults | slow, _(result, result) _(input, thrower) _(stream, stream) _(input, policy)    \
            _(constant, choice))                                                                                       \
  OPERATION(tell, narrates | faults | slow, _(input, option) _(constant, choice))                                      \
  OPERATION(draw_weighted, throws | slow, _(result, result) _(input, thrower) _(stream, stream) _(constant, weights)   \
            _(constant, count))                                                                                        \
  OPERATION(show_wide, stores | slow, _(input, value) _(word, word))                                                   \
  OPERATION(show_group, stores | slow, _(group, group) _(word, word))                                                  \
  OPERATION(show_dice, stores | slow, _(dice, kept) _(word, word))                                                     \
  OPERATION(require_options, faults, _(input, count))                                                                  \
                                                                                                                       \
  /* The ground. */                                                                                                    \
  OPERATION(position, faults, _(result, result) _(input, figure))                                                      \
  OPERATION(make_point, none, _(result, result) _(input, x) _(input, y))                                               \
  OPERATION(range, faults, _(result, result) _(place, from) _(place, to))                                              \
  OPERATION(walk, faults | slow, _(result, result) _(place, from) _(place, to))                                        \
  OPERATION(halfway, faults | slow, _(result, result) _(place, from) _(place, to))                                     \
  OPERATION(home, faults | slow, _(result, result) _(input, figure))                                                   \
  OPERATION(nearest_in, faults | slow, _(result, result) _(place, from) _(constant, area))                             \
  OPERATION(if_walk_within, faults | branches | slow, _(place, from) _(place, to) _(input, reach) _(offset, offset))   \
  OPERATION(if_inside, faults | branches | slow, _(place, at) _(constant, area))                                       \
  OPERATION(if_line_crosses, faults | branches | slow, _(place, from) _(place, to) _(constant, area))                  \
  OPERATION(put, moves | faults | slow, _(input, figure) _(place, to))                                                 \
  OPERATION(advance, moves | faults | slow, _(input, figure) _(place, goal) _(input, distance) _(offset, offset))      \
  OPERATION(withdraw, moves | faults | slow, _(input, figure) _(place, threat) _(input, distance) _(offset, offset))   \
                                                                                                                       \
  /* Groups. pick gives a BaseGroup as the viewer sees it. enlist puts a figure on a watch list, or takes him off. */  \
  OPERATION(pick, spends, _(new_group, result) _(input, viewer) _(constant, base))                                     \
  OPERATION(pick_listed, spends, _(new_group, result) _(input, viewer) _(constant, base) _(constant, list))            \
  OPERATION(copy_group, none, _(new_group, result) _(group, group))                                                    \
  OPERATION(enlist, stores, _(input, figure) _(word, word) _(constant, low) _(constant, high) _(constant, list))       \
  OPERATION(keep_listed, none, _(changed_group, group) _(constant, list))                                              \
  OPERATION(keep_where, slow, _(changed_group, group) _(word, word) _(constant, low) _(constant, high))                \
  OPERATION(keep_within, faults | slow, _(changed_group, group) _(place, centre) _(input, reach) _(offset, offset))    \
  OPERATION(keep_by_walk, faults | slow, _(changed_group, group) _(place, centre) _(input, reach) _(offset, offset)    \
            _(constant, beyond) _(constant, outward))                                                                  \
  OPERATION(drop, none, _(changed_group, group) _(input, member))                                                      \
  OPERATION(size, none, _(result, result) _(group, group))                                                             \
  OPERATION(nearest, faults | slow, _(result, result) _(group, group) _(place, centre))                                \
  OPERATION(if_member, branches, _(group, group) _(input, member))                                                     \
                                                                                                                       \
  /* Going through a group. Each take branches to `no` if nobody is left. No member comes before `from`. */            \
  OPERATION(take_first, branches, _(result, member) _(changed_group, group) _(input, from))                            \
  OPERATION(count_members, slow, _(new_census, result) _(group, group))                                                \
  OPERATION(take_random, throws | branches | slow, _(result, member) _(changed_group, group) _(changed_census, census) \
            _(input, thrower) _(stream, stream))                                                                       \
  OPERATION(draw_index, throws | slow, _(result, result) _(input, size) _(input, thrower) _(stream, stream))           \
  OPERATION(new_queue, slow, _(new_queue, result))                                                                     \
  OPERATION(enqueue, none, _(changed_queue, queue) _(input, member) _(input, key))                                     \
  OPERATION(sort_queue, slow, _(changed_queue, queue))                                                                 \
  OPERATION(take_next, branches, _(result, member) _(changed_queue, queue))                                            \
                                                                                                                       \
  /* Measures. A counter with too many keys for fixed rows is keyed, and gets its rows in play. */                     \
  OPERATION(count, counts, _(extra_row, first) _(extra_row, second) _(extra_row, third) _(extra_row, fourth))          \
  OPERATION(count_at, counts, _(input, key) _(row, row) _(extra_row, extra))                                           \
  OPERATION(count_at_load, counts, _(input, key) _(row, row) _(input, owner) _(word, word) _(constant, stride)         \
            _(extra_row, extra))                                                                                       \
  OPERATION(add_at, counts | faults, _(input, key) _(row, row) _(input, amount) _(offset, offset))                     \
  OPERATION(add_keyed, counts | faults, _(constant, counter) _(input, key) _(offset, key_offset) _(input, amount)      \
            _(offset, offset))                                                                                         \
                                                                                                                       \
  /* Procedures. The callee's frame begins at register `frame`, with any arguments after the third already in it. */   \
  /* finish drops every frame first. */                                                                                \
  OPERATION(call, calls | spends, _(procedure, procedure) _(constant, frame) _(constant, arguments) _(input, first)    \
            _(input, second) _(input, third) _(inputs, rest) _(length, rest_count))                                    \
  OPERATION(tail_call, leaves | spends, _(procedure, procedure) _(constant, arguments) _(input, first)                 \
            _(input, second) _(input, third))                                                                          \
  OPERATION(leave, leaves, )                                                                                           \
  OPERATION(finish, leaves, _(procedure, procedure))                                                                   \
  OPERATION(halt, leaves, _(input, probe))                                                                             \
                                                                                                                       \
  /* The allowance of steps, which each turn and activation renews. */                                                 \
  OPERATION(spend, spends, )                                                                                           \
  OPERATION(refuel, refuels, )                                                                                         \
  OPERATION(lend_steps, stores, _(result, left))                                                                       \
  OPERATION(restore_steps, stores, _(input, left))                                                                     \
  OPERATION(next_turn, stores | counts | branches, _(word, turn) _(constant, limit) _(extra_row, extra))               \
                                                                                                                       \
  /* Checks and narration. */                                                                                          \
  OPERATION(require_somebody, faults, _(input, member))                                                                \
  OPERATION(require_area, faults, _(input, area) _(constant, areas))                                                   \
  OPERATION(require_key, faults, _(input, number) _(constant, most))                                                   \
  OPERATION(no_row, faults | leaves, )                                                                                 \
  OPERATION(note, narrates | slow, _(constant, number) _(inputs, values) _(length, value_count))
// clang-format on
