// From random bits to throws. Runs and replays share this, so they throw the same faces.
#pragma once

#include <cstdint>
#include <span>

#include "rules/compile/instruction.hpp"
#include "sim/streams.hpp"

namespace sandtable::sim {

// Takes one die off the top of the bits, leaving the rest for the next. Up to most_plain_dice dice of up to 100
// faces, or one of any size, are then fair to 1 part in 10^11.
inline int take_face(std::uint64_t& bits, std::uint32_t faces) {
  __extension__ const auto product = static_cast<unsigned __int128>(bits) * faces;
  bits = static_cast<std::uint64_t>(product);
  return static_cast<int>(product >> 64U) + 1;
}

// Reorders the faces.
int read_pool(std::span<int> faces, rules::Pool pool, std::int64_t number);

// Each die of a pool takes a number of its own from the stream.
int throw_pool(std::uint64_t& position, std::uint64_t game, int dice, int faces, rules::Pool pool, std::int64_t number);

// One of 0 to count - 1, all equally likely.
int draw_index(std::uint64_t& position, std::uint64_t game, int count);

}  // namespace sandtable::sim
