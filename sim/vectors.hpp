// Four numbers worked on as one. Every x86-64 and ARM64 processor has vectors of this size.
#pragma once

#include <array>
#include <cstdint>

namespace sandtable::sim {

using FourFloats [[gnu::vector_size(16)]] = float;
using FourInts [[gnu::vector_size(16)]] = std::int32_t;  // a comparison gives -1 where it holds

inline std::int32_t sum_of(FourInts four) {
  four += FourInts{four[2], four[3], four[0], four[1]};
  four += FourInts{four[1], four[0], four[3], four[2]};
  return four[0];
}

inline std::array<FourInts, 4> transposed(const std::array<FourInts, 4>& rows) {
  const auto low = [](FourInts a, FourInts b) { return FourInts{a[0], b[0], a[1], b[1]}; };
  const auto high = [](FourInts a, FourInts b) { return FourInts{a[2], b[2], a[3], b[3]}; };
  const std::array mixed{low(rows[0], rows[2]), low(rows[1], rows[3]), high(rows[0], rows[2]), high(rows[1], rows[3])};
  return {low(mixed[0], mixed[1]), high(mixed[0], mixed[1]), low(mixed[2], mixed[3]), high(mixed[2], mixed[3])};
}

}  // namespace sandtable::sim
