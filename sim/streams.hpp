// Random numbers keyed by game, thrower and kind of throw. Each stream is a stretch of the SplitMix64 sequence
// (Steele, Lea and Flood, 2014) that starts at a hash of those three, so no stream depends on any other's use.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sandtable::sim {

constexpr std::uint64_t stream_step = 0x9e3779b97f4a7c15;

constexpr std::array<unsigned, 3> scramble_shifts{30, 27, 31};
constexpr std::array<std::uint64_t, 2> scramble_factors{0xbf58476d1ce4e5b9, 0x94d049bb133111eb};

constexpr std::uint64_t scramble(std::uint64_t z) {
  z = (z ^ (z >> scramble_shifts[0])) * scramble_factors[0];
  z = (z ^ (z >> scramble_shifts[1])) * scramble_factors[1];
  return z ^ (z >> scramble_shifts[2]);
}

constexpr std::uint64_t game_key(std::uint64_t seed, std::uint64_t game) {
  return scramble(scramble(seed + stream_step) + game * stream_step);
}

// By names and not indices, so that adding a figure or a rule leaves everyone else's dice alone.
constexpr std::uint64_t stream_key(std::string_view thrower, std::string_view kind) {
  std::uint64_t key = stream_step;
  for (const std::string_view name : {thrower, kind}) {
    for (const char letter : name) key = scramble(key + static_cast<unsigned char>(letter));
    key = scramble(key + stream_step);
  }
  return key;
}

// `position` starts each game at its stream_key.
constexpr std::uint64_t next_bits(std::uint64_t& position, std::uint64_t game) {
  position += stream_step;
  return scramble(position + game);
}

}  // namespace sandtable::sim
