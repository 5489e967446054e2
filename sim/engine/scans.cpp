#include "sim/engine/scans.hpp"

#include <array>
#include <bit>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/engine/scans.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sandtable::sim::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, scan_padding>;
using Integers = hn::RebindToSigned<Floats>;

template <typename Tag, typename Mask>
HWY_INLINE std::uint64_t bits_of(Tag tag, Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return bytes[0];
}

// Separate products and a sum, never a fused multiply-add, so that every processor agrees with `distance`.
HWY_INLINE hn::Vec<Floats> squared_ranges(const rules::Point* at, int first, rules::Point centre) {
  const Floats floats;
  hn::Vec<Floats> xs;
  hn::Vec<Floats> ys;
  hn::LoadInterleaved2(floats, &at[first].x, xs, ys);
  const auto across = hn::Sub(xs, hn::Set(floats, centre.x));
  const auto along = hn::Sub(ys, hn::Set(floats, centre.y));
  return hn::Add(hn::Mul(across, across), hn::Mul(along, along));
}

HWY_INLINE hn::Vec<Floats> rounded_roots(hn::Vec<Floats> squares) {
  const Floats floats;
  return hn::Add(hn::Min(hn::Sqrt(squares), hn::Set(floats, longest_length)), hn::Set(floats, half_up));
}

// Visits the vectors from the first member to the last.
template <typename Visit>
HWY_INLINE void for_each_vector(std::uint64_t members, const Visit& visit) {
  const int lanes = static_cast<int>(hn::Lanes(Floats()));
  const int end = 64 - std::countl_zero(members);
  int first = std::countr_zero(members);
  do {
    visit(first);
    first += lanes;
  } while (first < end);
}

std::uint64_t keep_where(std::uint64_t members, const std::int32_t* values, std::int32_t low, std::int32_t high) {
  const Integers integers;
  std::uint64_t outside = 0;
  for_each_vector(members, [&](int first) HWY_ATTR {
    const auto some = hn::LoadU(integers, values + first);
    outside |= bits_of(integers, hn::Or(hn::Lt(some, hn::Set(integers, low)), hn::Gt(some, hn::Set(integers, high))))
               << first;
  });
  return members & ~outside;
}

HWY_INLINE std::uint64_t bits_within(const rules::Point* at, int first, rules::Point centre, const Reach& reach) {
  const Floats floats;
  const auto squares = squared_ranges(at, first, centre);
  const std::uint64_t sure = bits_of(floats, hn::Lt(squares, hn::Set(floats, reach.surely)));
  if (sure == bits_of(floats, hn::Lt(squares, hn::Set(floats, reach.never)))) [[likely]]
    return sure << first;
  return bits_of(floats, hn::Lt(rounded_roots(squares), hn::Set(floats, reach.limit))) << first;
}

std::uint64_t keep_within(std::uint64_t members, const rules::Point* at, rules::Point centre, const Reach& reach) {
  std::uint64_t inside = 0;
  for_each_vector(members, [&](int first) HWY_ATTR { inside |= bits_within(at, first, centre, reach); });
  return members & inside;
}

Neighbours neighbours(std::uint64_t members, const rules::Point* at, const RegionId* regions, Spot centre,
                      const Reach& reach) {
  const hn::RebindToUnsigned<Floats> ids;
  Neighbours found;
  for_each_vector(members, [&](int first) HWY_ATTR {
    found.near |= members & bits_within(at, first, centre.at, reach);
    found.together |= bits_of(ids, hn::Eq(hn::LoadU(ids, regions + first), hn::Set(ids, centre.region))) << first;
  });
  return found;
}

std::int32_t nearest(std::uint64_t members, const rules::Point* at, rules::Point centre) {
  static constexpr std::array<std::int32_t, scan_padding> lane_bits{1, 2, 4, 8, 16, 32, 64, 128};
  static constexpr std::array<std::int32_t, scan_padding> lane_numbers{0, 1, 2, 3, 4, 5, 6, 7};  // quicker than Iota
  const Integers integers;
  auto best = hn::Set(integers, std::numeric_limits<std::int32_t>::max());
  for_each_vector(members, [&](int first) HWY_ATTR {
    const auto ranges = hn::ConvertTo(integers, rounded_roots(squared_ranges(at, first, centre)));
    const auto keys =
        hn::Add(hn::ShiftLeft<6>(ranges), hn::Add(hn::Set(integers, first), hn::LoadU(integers, lane_numbers.data())));
    const auto present = hn::TestBit(hn::Set(integers, static_cast<std::int32_t>((members >> first) & 0xffU)),
                                     hn::LoadU(integers, lane_bits.data()));
    best = hn::IfThenElse(present, hn::Min(best, keys), best);
  });
  return hn::GetLane(hn::MinOfLanes(integers, best));
}

Scans target_scans() { return {keep_where, keep_within, neighbours, nearest}; }

}  // namespace sandtable::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandtable::sim {

HWY_EXPORT(target_scans);

Scans best_scans() { return HWY_DYNAMIC_DISPATCH(target_scans)(); }

}  // namespace sandtable::sim
#endif
