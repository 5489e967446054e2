// Groups, and the two ways of putting one in order. A group is a bit for each entity, in 64-bit words.
#pragma once

#include <bit>
#include <cstdint>

namespace sandtable::sim {

constexpr std::uint64_t member_bit(std::int64_t member) { return std::uint64_t{1} << (member & 63); }

// Each byte of the result is the number of bits set in that byte and those below it. Not every x86-64 processor can
// count bits, and the compiler's stand-in is a slow call.
constexpr std::uint64_t running_bit_counts(std::uint64_t word) {
  word -= (word >> 1U) & 0x5555555555555555;
  word = (word & 0x3333333333333333) + ((word >> 2U) & 0x3333333333333333);
  return ((word + (word >> 4U)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101;
}
constexpr std::int64_t count_bits(std::uint64_t word) {
  return static_cast<std::int64_t>(running_bit_counts(word) >> 56U);
}

// The place of the word's set bit number `index`, counted from 0. It takes no branch, since the index is random.
constexpr std::int64_t nth_bit(std::uint64_t word, std::int64_t index) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  const auto bytes_up_to = [](std::uint64_t counts, std::uint64_t most) {
    return ((((((most * ones) | (ones << 7U)) - counts) >> 7U) & ones) * ones) >> 56U;
  };
  const std::uint64_t counts = running_bit_counts(word);
  const std::uint64_t shift = 8 * bytes_up_to(counts, index);
  const std::uint64_t rest = index - (((counts << 8U) >> shift) & 0xffU);
  const std::uint64_t spread = (((word >> shift) & 0xffU) * ones) & 0x8040201008040201;  // a bit to each byte
  return static_cast<std::int64_t>(shift + bytes_up_to((((spread + 0x7f * ones) >> 7U) & ones) * ones, rest));
}

// A census is a binary tree of a group's counts, so that a member is drawn without going through every word. The
// root is slot 1, the children of slot n are 2n and 2n + 1, and the leaves count the words.
constexpr std::int64_t census_root = 1;
constexpr std::int64_t census_leaves(std::int64_t words) {
  return static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(words)));
}

inline void take_census(std::int64_t* census, const std::uint64_t* group, std::int64_t words) {
  const std::int64_t leaves = census_leaves(words);
  for (std::int64_t word = 0; word < leaves; ++word) census[leaves + word] = word < words ? count_bits(group[word]) : 0;
  for (std::int64_t slot = leaves - 1; slot >= census_root; --slot)
    census[slot] = census[2 * slot] + census[2 * slot + 1];
  census[0] = 0;
}

// Removes and gives member number `index`, counted from 0.
inline std::int64_t take_nth_member(std::uint64_t* group, std::int64_t* census, std::int64_t words,
                                    std::int64_t index) {
  const std::int64_t leaves = census_leaves(words);
  std::int64_t slot = census_root;
  while (slot < leaves) {
    --census[slot];
    const std::int64_t left = census[2 * slot];
    const auto right = static_cast<std::int64_t>(index >= left);
    index -= left & -right;
    slot = 2 * slot + right;
  }
  --census[slot];
  const std::int64_t word = slot - leaves;
  const std::int64_t place = nth_bit(group[word], index);
  group[word] &= ~member_bit(place);
  return word * 64 + place;
}

// A queue's first slot is its length. Once it is sorted the others are members, with the next to go last.
inline void enqueue(std::int64_t* queue, std::int64_t member, std::int64_t key) {
  queue[++queue[0]] = key * (std::int64_t{1} << 32U) + (INT32_MAX - member);
}
// The highest key goes first, and of equal keys the first member.
void sort_queue(std::int64_t* queue);

}  // namespace sandtable::sim
