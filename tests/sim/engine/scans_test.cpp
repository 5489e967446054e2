#include "sim/engine/scans.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "sim/streams.hpp"

namespace sandtable::sim {
namespace {

TEST_CASE("a reach ends exactly where a length begins to read as more") {
  for (std::int64_t whole = 0; whole < 1'000'000; whole += 1 + whole / 300) {
    const Reach reach = reach_of(whole);
    REQUIRE(whole_length(next_down(reach.length)) == whole);
    REQUIRE(whole_length(reach.length) == whole + 1);
    REQUIRE(whole_length(std::sqrt(next_down(reach.square))) == whole);
    REQUIRE(whole_length(std::sqrt(reach.square)) == whole + 1);
    REQUIRE(reach.never > reach.square);
  }
  CHECK(reach_of(-1).square == 0);
  CHECK(reach_of(999'999).length <= longest_length);
  CHECK(std::isinf(reach_of(1'000'000).length));
}

TEST_CASE("scans agree with measuring each member, and the first of the nearest wins") {
  std::uint64_t position = 0;
  const auto coordinate = [&] { return static_cast<float>(next_bits(position, 1) % 60) / 2; };
  std::array<Point, 64 + scan_padding> points{};
  for (int trial = 0; trial < 500; ++trial) {
    std::ranges::generate(points, [&] { return Point{coordinate(), coordinate()}; });
    const Point centre = trial % 50 == 0 ? Point{2e9F, 0} : Point{coordinate(), coordinate()};
    std::uint64_t members = 0;
    for (int i = 0; i <= trial % 40; ++i) members |= std::uint64_t{1} << next_bits(position, 1) % 64;
    std::uint64_t within = 0;
    std::int64_t nearest = INT64_MAX;
    for (int member = 0; member < 64; ++member) {
      if ((members >> member & 1U) == 0) continue;
      const std::int64_t range = whole_length(distance(points[member], centre));
      if (range <= 12) within |= std::uint64_t{1} << member;
      nearest = std::min(nearest, range * 64 + member);
    }
    REQUIRE(members_within(members, points.data(), centre, reach_of(12)) == within);
    REQUIRE(nearest_member(members, points.data(), centre) == nearest);
  }
}

}  // namespace
}  // namespace sandtable::sim
