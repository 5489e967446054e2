// Runs of instructions that formulas, tests, tables, groups and measures often compile to. Each becomes one
// function, which saves the jumps between them and the reading of some operands. The first that fits is used. The
// list only affects speed: any program plays the same without it. `bench/choose_runs` writes it.
#pragma once

#include <cstddef>
#include <tuple>

#include "sim/engine/shape.hpp"

namespace sandtable::sim {

template <Shape... shapes>
struct Run {};

namespace sequences {

using enum rules::Op;
using enum Fact;

constexpr std::size_t longest = 10;

// clang-format off
using Common = std::tuple<
    Run<load, load>>;
// clang-format on

}  // namespace sequences
}  // namespace sandtable::sim
