// A group is a bit for each entity, in 64-bit words.
#pragma once

#include <bit>
#include <cstdint>

namespace sandtable::sim {

inline std::int64_t group_size(const std::uint64_t* group, std::int64_t words) {
  std::int64_t size = 0;
  for (std::int64_t word = 0; word < words; ++word) size += std::popcount(group[word]);
  return size;
}

// Counted from 0. The group must have that many.
inline std::int64_t nth_member(const std::uint64_t* group, int index) {
  std::int64_t word = 0;
  for (; index >= std::popcount(group[word]); ++word) index -= std::popcount(group[word]);
  std::uint64_t rest = group[word];
  for (; index > 0; --index) rest &= rest - 1;
  return word * 64 + std::countr_zero(rest);
}

// The first of those with the highest key; -1 if the group is empty.
inline std::int64_t highest_member(const std::uint64_t* group, std::int64_t words, const std::int64_t* keys) {
  std::int64_t best = -1;
  for (std::int64_t word = 0; word < words; ++word) {
    for (std::uint64_t rest = group[word]; rest != 0; rest &= rest - 1) {
      const std::int64_t member = word * 64 + std::countr_zero(rest);
      if (best < 0 || keys[member] > keys[best]) best = member;
    }
  }
  return best;
}

}  // namespace sandtable::sim
