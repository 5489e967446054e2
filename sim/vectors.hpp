// Four numbers worked on as one. Every x86-64 and ARM64 processor has vectors of this size.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace sandtable::sim {

using FourFloats [[gnu::vector_size(16)]] = float;
using FourInts [[gnu::vector_size(16)]] = std::int32_t;  // a comparison gives -1 where it holds

inline FourFloats four_of(float one) { return FourFloats{one, one, one, one}; }
inline FourInts four_of(std::int32_t one) { return FourInts{one, one, one, one}; }

inline FourFloats four_from(const float* first) {
  FourFloats four;
  std::memcpy(&four, first, sizeof four);
  return four;
}
inline FourInts four_from(const std::int32_t* first) {
  FourInts four;
  std::memcpy(&four, first, sizeof four);
  return four;
}

// As std::min and std::max: of two equal numbers, the first.
inline FourFloats lesser(FourFloats a, FourFloats b) {
#ifdef __SSE2__
  return __builtin_ia32_minps(b, a);
#else
  return b < a ? b : a;
#endif
}
inline FourFloats greater(FourFloats a, FourFloats b) { return a < b ? b : a; }

// In all four lanes.
inline FourFloats least_lane(FourFloats four) {
  four = lesser(four, __builtin_shufflevector(four, four, 2, 3, 0, 1));
  return lesser(four, __builtin_shufflevector(four, four, 1, 0, 3, 2));
}

inline FourFloats magnitudes(FourFloats four) { return FourFloats(FourInts(four) & INT32_MAX); }

inline FourFloats square_roots(FourFloats four) {
#ifdef __SSE2__
  return __builtin_ia32_sqrtps(four);
#else
  return FourFloats{std::sqrt(four[0]), std::sqrt(four[1]), std::sqrt(four[2]), std::sqrt(four[3])};
#endif
}

// A bit for each lane in which a comparison holds.
inline unsigned bits_of(FourInts holds) {
#ifdef __SSE2__
  return __builtin_ia32_movmskps(FourFloats(holds));
#else
  holds &= FourInts{1, 2, 4, 8};
  return holds[0] | holds[1] | holds[2] | holds[3];
#endif
}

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
