// A pool and its dice in plain words, for replays.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/engine/pool_throw.hpp"

namespace sandtable::sim {

// "4", "flag" or "hit+hit".
std::string face_words(const rules::Code& code, Shown die);

// "d6" or "d(battle)".
std::string die_words(const PoolThrow& asked, int kind);

// The throw with its numbers filled in, as in "5d6 reroll 1 count 3+".
std::string pool_words(const rules::Code& code, const PoolThrow& asked);

// What a PoolWitness saw, as in "1, 1 thrown again: 5, 2".
std::string step_words(const rules::Code& code, const rules::PoolStep* step, std::span<const Shown> chosen,
                       std::span<const Shown> fresh);

// The side of a named die that someone has typed: its symbols may be in any order or letter case.
std::optional<int> find_side(const rules::Code& code, const PoolThrow& asked, int kind, std::string_view typed);

}  // namespace sandtable::sim
