// From random bits to throws. Runs and replays share this, so they throw the same faces.
#pragma once

#include <cstdint>
#include <span>

#include "rules/compile/instruction.hpp"
#include "sim/streams.hpp"

namespace sandtable::sim {

// What an instruction asks of the dice.
struct Throw {
  enum class Kind : std::uint8_t {
    plain,      // the sum of a few dice that share one random number
    pool,       // each die has a random number of its own
    draw,       // one of 0 to faces - 1, which a replay cannot script
    described,  // by a rules::DicePool; see pool_throw.hpp
    card,       // a position in a pile of `faces` cards, from 0
    weighted,   // an index, by pending_weights; which a replay cannot script
    asked,      // no throw: an open side's choice
  };
  Kind kind = Kind::plain;
  std::int64_t stream = 0;
  int dice = 0, faces = 0;
  rules::Pool reading = rules::Pool::sum;
  std::int64_t number = 0;  // to keep, or to reach
};

// Takes one die off the top of the bits, leaving the rest for the next. Up to most_plain_dice dice of up to 100
// faces, or one of any size, are then fair to 1 part in 10^11.
inline int take_face(std::uint64_t& bits, std::uint32_t faces) {
  __extension__ const auto product = static_cast<unsigned __int128>(bits) * faces;
  bits = static_cast<std::uint64_t>(product);
  return static_cast<int>(product >> 64U) + 1;
}

int read_pool(std::span<const int> faces, rules::Pool reading, std::int64_t number);

int throw_pool(std::uint64_t& position, std::uint64_t game, int dice, int faces, rules::Pool reading,
               std::int64_t number);

// One of 0 to count - 1, all equally likely, as Boost.Random draws it.
int draw_by_division(std::uint64_t& position, std::uint64_t game, int count);

// For a count under 2^16, a product gives the same as that division unless its low half is this or more.
constexpr std::uint64_t doubtful_product = 0xffff'ffff'0000'0000;

inline int draw_index(std::uint64_t& position, std::uint64_t game, int count) {
  std::uint64_t next = position;
  std::uint64_t bits = next_bits(next, game);
  const int index = take_face(bits, count) - 1;
  if (bits >= doubtful_product || count > 0xffff) [[unlikely]]
    return draw_by_division(position, game, count);
  position = next;
  return index;
}

// The outcome, from the stream's position.
inline int make_throw(const Throw& asked, std::uint64_t& position, std::uint64_t game) {
  if (asked.kind == Throw::Kind::pool)
    return throw_pool(position, game, asked.dice, asked.faces, asked.reading, asked.number);
  if (asked.kind == Throw::Kind::draw || asked.kind == Throw::Kind::card)
    return asked.faces > 1 ? draw_index(position, game, asked.faces) : 0;
  std::uint64_t bits = next_bits(position, game);
  int total = take_face(bits, asked.faces);
  for (int die = 1; die < asked.dice; ++die) total += take_face(bits, asked.faces);
  return total;
}

}  // namespace sandtable::sim
