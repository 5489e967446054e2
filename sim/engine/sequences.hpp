// Runs of instructions that formulas, tests, tables, groups and measures often compile to. Each becomes one
// function, which saves the jumps between them. The list only affects speed: any program plays the same without it.
// It holds the runs that saved the most jumps in traces of several rule sets.
#pragma once

#include <tuple>

#include "rules/compile/instruction.hpp"

namespace sandtable::sim {

template <rules::Op... ops>
struct Run {};

namespace sequences {

using enum rules::Op;

// clang-format off
using Common = std::tuple<
    Run<call, load, mix, roll_lookup, increase>,
    Run<call, mix_load, mix_load>,
    Run<clear, take_first, refuel>,
    Run<constant, jump>,
    Run<constant, mix>,
    Run<copy_group, take_first>,
    Run<count, if_load_between>,
    Run<count, leave>,
    Run<count, mix_load>,
    Run<count, mix_load, maximum>,
    Run<count, mix_load, maximum, store, if_load_between>,
    Run<count_at, count_at_load, count_at_load, jump_table>,
    Run<count_at, lookup>,
    Run<count_at, lookup, count_at, lookup>,
    Run<count_at_load, count_at>,
    Run<count_at_load, count_at, range, count_keyed>,
    Run<count_at_load, leave>,
    Run<divide, mix, range, mix>,
    Run<divide, mix, range, mix, if_roll_at_most>,
    Run<drop, take_first>,
    Run<if_between, if_between>,
    Run<if_between, if_load_between>,
    Run<if_between, load, mix_load, mix, minimum>,
    Run<if_between, spend, if_load_between, roll, lookup>,
    Run<if_inside, drop, take_first>,
    Run<if_load_between, call, mix_load, mix_load>,
    Run<if_load_between, home>,
    Run<if_load_between, if_between, if_load_between, count, if_load_between>,
    Run<if_load_between, if_load_between>,
    Run<if_load_between, if_load_between, store, if_load_between, clear>,
    Run<if_roll_at_most, count, leave>,
    Run<if_roll_at_most, if_roll_at_most>,
    Run<if_roll_at_most, if_roll_at_most, next_turn, if_roll_at_most>,
    Run<if_roll_at_most, next_turn, if_roll_at_most, if_roll_at_most>,
    Run<if_walk_within, if_walk_within>,
    Run<increase, count_at_load, count_at, range, count_keyed>,
    Run<increase, if_load_between>,
    Run<increase, if_load_between, if_load_between, if_load_between>,
    Run<increase, if_load_between, if_load_between, if_load_between, mix>,
    Run<increase, load, load, multiply>,
    Run<jump, increase, if_load_between, if_load_between>,
    Run<load, add_at>,
    Run<load, load>,
    Run<load, minimum>,
    Run<load, mix>,
    Run<load, mix, roll_lookup, increase>,
    Run<lookup, load, add_at, load, lookup_count>,
    Run<lookup, mix>,
    Run<lookup_count, clear, take_first, refuel>,
    Run<mix_load, add_at>,
    Run<mix_load, count_keyed>,
    Run<mix_load, count_keyed, load, add_at>,
    Run<mix_load, count_keyed, load, add_at, load>,
    Run<mix_load, mix>,
    Run<mix_load, mix_load>,
    Run<mix_load, mix_load, roll_on_edges, jump_table>,
    Run<mix_load, roll_on_edges, jump_table>,
    Run<next_turn, if_roll_at_most>,
    Run<next_turn, if_roll_at_most, if_roll_at_most, count, if_load_between>,
    Run<pick_where, drop, keep_within, copy_group, take_first>,
    Run<position, if_walk_within>,
    Run<roll, lookup>,
    Run<roll, mix_load>,
    Run<roll_lookup, count_at>,
    Run<roll_on_edges, jump_table>,
    Run<roll_pool, add_at>,
    Run<store, if_load_between>,
    Run<store, if_load_between, clear>,
    Run<store, increase, count>,
    Run<store, increase, count, if_load_between>,
    Run<store, increase, count, if_walk_within>,
    Run<store, increase, pick_where, nearest>,
    Run<store, load, minimum>,
    Run<take_first, if_inside>,
    Run<take_first, leave>,
    Run<take_first, refuel>,
    Run<take_random, refuel, if_load_between>>;
// clang-format on

}  // namespace sequences
}  // namespace sandtable::sim
