// Numbers in as few bytes as they need.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sandtable::sim {

constexpr std::size_t longest_varint = 10;

inline void put_varint(char*& out, std::int64_t number) {
  auto bits = static_cast<std::uint64_t>(number);
  for (; bits >= 0x80; bits >>= 7U) *out++ = static_cast<char>(bits | 0x80U);
  *out++ = static_cast<char>(bits);
}

inline std::int64_t get_varint(const char*& in) {
  std::uint64_t bits = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(*in++);
    bits |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return static_cast<std::int64_t>(bits);
  }
}

}  // namespace sandtable::sim
