#include "sim/ground.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "sim/streams.hpp"

namespace sandtable::sim {
namespace {

using rules::Edge;
using rules::Shape;

Shape rectangle(float left, float right, float bottom, float top) { return {"", {left, bottom}, {right, top}}; }

// Asked about plain points, whose regions it looks up each time.
struct Terrain : Ground {
  using Ground::Ground;

  [[nodiscard]] float walk(Point from, Point to) const { return Ground::walk(locate(from), locate(to)); }
  [[nodiscard]] Point halfway(Point from, Point to) const { return Ground::halfway(locate(from), locate(to)); }
  [[nodiscard]] Point home(Point from, Edge edge) const { return Ground::home(locate(from), edge); }
  [[nodiscard]] Point advance(Point from, Point to, float length) const {
    const Spot end = Ground::advance(locate(from), locate(to), length);
    REQUIRE(end.region == locate(end.at).region);
    return end.at;
  }
  [[nodiscard]] Point withdraw(Point from, Point threat, float length) const {
    const Spot end = Ground::withdraw(locate(from), threat, length);
    REQUIRE(end.region == locate(end.at).region);
    return end.at;
  }
  [[nodiscard]] Point nearest_in(const Shape& shape, Point from) const {
    const Spot nearest = Ground::nearest_in(Area(shape), from);
    REQUIRE(nearest.region == locate(nearest.at).region);
    return nearest.at;
  }
};

Terrain table_with(std::vector<Shape> water, std::vector<Shape> crossings = {}) {
  return Terrain({{36, 24}, {}, std::move(water), std::move(crossings)});
}

Terrain creek_and_bridge() { return table_with({rectangle(10, 14, 0, 24)}, {rectangle(10, 14, 11, 13)}); }

bool is_at(Point found, Point wanted) { return distance(found, wanted) < 0.02F; }

class Scatter {
 public:
  float up_to(int most, int parts = 1) {
    return static_cast<float>(next_bits(position_, 1) % (most * parts + 1)) / static_cast<float>(parts);
  }
  Point on(const Ground& ground, int parts) {
    for (;;) {
      const Point at{up_to(36, parts), up_to(24, parts)};
      if (ground.can_deploy(at)) return at;
    }
  }
  Shape patch(int longest) {
    const Point low{up_to(32), up_to(20)};
    return rectangle(low.x, low.x + 1 + up_to(longest), low.y, low.y + 1 + up_to(longest));
  }

 private:
  std::uint64_t position_ = 0;
};

// The creek's routes, written out for that one table.
std::vector<Point> route_over_the_creek(Point from, Point to) {
  const auto bank = [](Point at) { return static_cast<int>(at.x >= 10) + static_cast<int>(at.x > 14); };
  const std::array<Point, 2> ends{{{10, 12}, {14, 12}}};
  std::vector<Point> points{from};
  for (int here = bank(from); here != bank(to);) points.push_back(here < bank(to) ? ends.at(here++) : ends.at(--here));
  points.push_back(to);
  return points;
}

TEST_CASE("routes over the creek pass through the middle of each end of the bridge") {
  const Terrain ground = creek_and_bridge();
  Scatter scatter;
  for (int i = 0; i < 3000; ++i) {
    const Point from = i % 3 == 0 ? Point{10 + scatter.up_to(4, 2), 11 + scatter.up_to(2, 2)} : scatter.on(ground, 7);
    const Point to = scatter.on(ground, 2);
    const std::vector<Point> points = route_over_the_creek(from, to);
    float length = 0;
    Point after_six = to;
    for (std::size_t leg = 1; leg < points.size(); ++leg) {
      const float step = distance(points[leg - 1], points[leg]);
      if (length <= 6 && length + step > 6) after_six = along(points[leg - 1], points[leg], 6 - length, step);
      length += step;
    }
    REQUIRE(ground.walk(from, to) == doctest::Approx(length).epsilon(1e-6));
    REQUIRE(distance(ground.advance(from, to, 6), after_six) < 1e-4F);
  }
}

TEST_CASE("the way home is straight from a man's own bank, and along the road from anywhere else") {
  const Terrain ground = creek_and_bridge();
  CHECK(is_at(ground.home({20, 6}, Edge::east), {36, 6}));
  CHECK(is_at(ground.home({9, 3}, Edge::west), {0, 3}));
  CHECK(is_at(ground.home({20, 6}, Edge::west), {0, 12}));
  CHECK(is_at(ground.home({12, 11.5F}, Edge::west), {0, 12}));
  CHECK(is_at(ground.home({14, 11}, Edge::east), {36, 12}));
  CHECK(is_at(ground.home({20, 6}, Edge::north), {20, 24}));
  CHECK(is_at(ground.home({20, 6}, Edge::none), {20, 6}));
}

TEST_CASE("the water's edge is refused at deployment, but a move may end there") {
  const Terrain ground = creek_and_bridge();
  CHECK(ground.can_deploy({10, 11}));
  CHECK(ground.can_deploy({0, 24}));
  CHECK_FALSE(ground.can_deploy({10, 5}));
  CHECK_FALSE(ground.can_deploy({37, 5}));
  CHECK_FALSE(ground.can_stand({12, 5}));
  CHECK_FALSE(ground.can_stand({12, 0}));
  CHECK(ground.walk({13.9995F, 5}, {20, 5}) == doctest::Approx(6).epsilon(1e-3));
}

TEST_CASE("a withdrawal stops at water or at the table's edge") {
  const Terrain ground = creek_and_bridge();
  CHECK(is_at(ground.withdraw({16, 5}, {20, 5}, 6), {14, 5}));
  CHECK(is_at(ground.withdraw({14, 5}, {20, 5}, 6), {14, 5}));
  CHECK(is_at(ground.withdraw({14, 5}, {14, 1}, 3), {14, 8}));
  CHECK(is_at(ground.withdraw({16, 12.5F}, {20, 12.5F}, 8), {8, 12.5F}));
  CHECK(is_at(ground.withdraw({34, 20}, {33, 19}, 9), {36, 22}));
  CHECK(is_at(ground.withdraw({20, 5}, {20, 5}, 6), {20, 5}));
}

TEST_CASE("a river along x is crossed by whichever ford is the shorter way") {
  const Terrain ground = table_with({rectangle(0, 36, 10, 12)}, {rectangle(4, 6, 9, 13), rectangle(29, 31, 10, 12)});
  CHECK(ground.walk({8, 6}, {8, 16}) == doctest::Approx(12));
  CHECK(ground.walk({27, 6}, {27, 16}) == doctest::Approx(12));
  CHECK(is_at(ground.home({27, 6}, Edge::north), {30, 24}));
}

TEST_CASE("two rivers are crossed one after the other") {
  const Terrain ground = table_with({rectangle(10, 12, 0, 24), rectangle(20, 22, 0, 24)},
                                    {rectangle(10, 12, 3, 5), rectangle(20, 22, 9, 11)});
  CHECK(ground.walk({5, 4}, {30, 10}) == doctest::Approx(27));
  CHECK(is_at(ground.advance({5, 4}, {30, 10}, 12), {16, 7}));
}

TEST_CASE("a route goes round a pond's corners") {
  const Terrain ground = table_with({rectangle(10, 20, 8, 20)});
  CHECK(ground.walk({7, 12}, {23, 12}) == doctest::Approx(20));
  CHECK(is_at(ground.advance({7, 12}, {23, 12}, 10), {15, 8}));
  CHECK(ground.walk({15, 8}, {23, 12}) == doctest::Approx(10));
  CHECK(is_at(ground.home({23, 12}, Edge::west), {0, 8}));
}

TEST_CASE("a man who follows the bank is not drawn back to the middle of a ford that he passes") {
  const Terrain ground = table_with({rectangle(10, 14, 0, 24)}, {rectangle(10, 14, 6, 18)});
  Point at{14, 0};
  for (int move = 0; move < 6; ++move) at = ground.advance(at, {14, 24}, 4);
  CHECK(is_at(at, {14, 24}));
}

TEST_CASE("nobody slips between rectangles that touch, or along the table's edge") {
  const Terrain bent = table_with({rectangle(10, 12, 0, 12), rectangle(10, 22, 12, 14), rectangle(20, 22, 14, 24)});
  CHECK(bent.walk({5, 12}, {15, 12}) == no_route);
  CHECK(is_at(bent.advance({5, 12}, {15, 12}, 9), {10, 12}));
  CHECK(is_at(bent.advance({5, 0}, {15, 0}, 9), {10, 0}));
  CHECK(table_with({rectangle(10, 20, 8, 12), rectangle(10, 20, 12, 16)}).walk({7, 12}, {23, 12}) == 20);
  CHECK(table_with({rectangle(10, 20, 0, 4)}).walk({7, 0}, {23, 0}) == 20);
  CHECK(table_with({rectangle(8, 12, 8, 12), rectangle(12, 16, 12, 16)}).walk({11, 13}, {13, 11}) > 14);
}

TEST_CASE("an island is reached only by its causeway") {
  const std::vector moat{rectangle(10, 20, 6, 8), rectangle(10, 20, 16, 18), rectangle(10, 12, 8, 16),
                         rectangle(18, 20, 8, 16)};
  CHECK(table_with(moat).walk({15, 12}, {30, 12}) == no_route);
  CHECK(is_at(table_with(moat).home({15, 12}, Edge::east), {36, 12}));
  CHECK(table_with(moat, {rectangle(10, 12, 11, 13)}).walk({15, 12}, {30, 6}) == doctest::Approx(31));
}

TEST_CASE("the nearest point of an area is one that can be stood on") {
  const Terrain ground = creek_and_bridge();
  const Shape circle{"", {7, 0}, {17, 10}, true};
  CHECK(is_at(ground.nearest_in(rectangle(20, 30, 5, 10), {16, 12}), {20, 10}));
  CHECK(is_at(ground.nearest_in(rectangle(12, 30, 2, 6), {5, 4}), {14, 4}));
  CHECK(is_at(ground.nearest_in(circle, {30, 5}), {17, 5}));
  CHECK(is_at(ground.nearest_in(circle, {16, 5}), {16, 5}));
  CHECK(is_at(ground.nearest_in(circle, {12.5F, 12}), {14, 9.583F}));
}

TEST_CASE("a line crosses an area only by passing through it") {
  const Area circle({"", {0, 0}, {10, 10}, true});
  const Area square(rectangle(0, 10, 0, 10));
  CHECK(circle.is_crossed({-5, 5}, {15, 5}));
  CHECK_FALSE(circle.is_crossed({-1, 2}, {2, -1}));
  CHECK(square.is_crossed({-1, 2}, {2, -1}));
  CHECK_FALSE(square.is_crossed({-1, 1}, {1, -1}));
  CHECK(Area(rectangle(5, 5, 0, 10)).is_crossed({0, 5}, {9, 6}));
  CHECK(circle.contains({10.0005F, 5}));
  CHECK_FALSE(circle.contains({9, 9}));
}

TEST_CASE("a circle ends exactly where the distance from its centre says") {
  Scatter scatter;
  for (int i = 0; i < 2000; ++i) {
    const float radius = 0.5F + scatter.up_to(30, 8);
    const Area circle({"", {-radius, -radius}, {radius, radius}, true});
    const Point heading{1 + scatter.up_to(9), scatter.up_to(9)};
    const Point outer = along({}, heading, radius + slack, distance({}, heading));
    const Point inner = along({}, heading, radius - slack, distance({}, heading));
    REQUIRE(circle.contains(outer) == (distance({}, outer) <= radius + slack));
    REQUIRE(circle.is_crossed(inner, inner) == (distance({}, inner) < radius - slack));
  }
}

TEST_CASE("a move that ends within slack of a border is in the region that is found there") {
  const Terrain ground = creek_and_bridge();
  for (int step = -30; step <= 30; ++step) {
    const float over = static_cast<float>(step) * slack / 10;
    CHECK(ground.advance({4, 12}, {30, 12}, 6 + over).x == doctest::Approx(10 + over));
    CHECK(ground.advance({4, 12}, {30, 12}, 10 + over).x == doctest::Approx(14 + over));
  }
}

// Bellman and Ford's method over the corners of ponds that do not touch.
float walk_round(const std::vector<Shape>& ponds, Point from, Point to) {
  std::vector<Point> points{from, to};
  for (const Shape& pond : ponds)
    points.insert(points.end(), {pond.low, pond.high, {pond.low.x, pond.high.y}, {pond.high.x, pond.low.y}});
  const std::vector<Area> water(ponds.begin(), ponds.end());
  std::vector<float> lengths(points.size(), no_route);
  lengths[0] = 0;
  for (bool shortened = true; std::exchange(shortened, false);) {
    for (std::size_t a = 0; a < points.size(); ++a) {
      for (std::size_t b = 0; b < points.size(); ++b) {
        const float length = lengths[a] + distance(points[a], points[b]);
        const auto is_crossed = [&](const Area& pond) { return pond.is_crossed(points[a], points[b]); };
        if (length >= lengths[b] || std::ranges::any_of(water, is_crossed)) continue;
        lengths[b] = length;
        shortened = true;
      }
    }
  }
  return lengths[1];
}

TEST_CASE("among many ponds the route is the shortest, however far round it must go") {
  Scatter scatter;
  std::vector ponds{rectangle(17.5F, 18.5F, 0.5F, 23.5F)};
  for (const float x : {1.0F, 6.0F, 11.0F, 20.0F, 25.0F, 30.0F}) {
    for (const float y : {1.0F, 9.0F, 17.0F}) {
      const Point low{x + scatter.up_to(1, 4), y + scatter.up_to(1, 4)};
      ponds.push_back(rectangle(low.x, low.x + 1 + scatter.up_to(2, 4), low.y, low.y + 1 + scatter.up_to(4, 4)));
    }
  }
  const Terrain ground = table_with(ponds);
  for (int i = 0; i < 60; ++i) {
    const Point from = scatter.on(ground, 3);
    const Point to = scatter.on(ground, 3);
    REQUIRE(ground.walk(from, to) == doctest::Approx(walk_round(ponds, from, to)).epsilon(1e-5));
  }
}

TEST_CASE("a game with no ground has nothing in the way") {
  const Terrain ground{rules::Layout{}};
  CHECK(ground.can_deploy({}));
  CHECK(ground.walk({}, {3, 4}) == 5);
  CHECK(is_at(ground.home({}, Edge::east), {}));
}

TEST_CASE("on any ground, routes are the same both ways, stay dry and shorten as they are walked") {
  Scatter scatter;
  for (int table = 0; table < 40; ++table) {
    const Terrain ground = table_with({scatter.patch(14), scatter.patch(14), scatter.patch(9), scatter.patch(5)},
                                      {scatter.patch(8), scatter.patch(8)});
    for (int i = 0; i < 25; ++i) {
      const Point from = scatter.on(ground, 1);
      const Point to = scatter.on(ground, 3);
      const float length = ground.walk(from, to);
      const float step = scatter.up_to(20, 3);
      const Point reached = ground.advance(from, to, step);
      INFO("table ", table, ": from ", from.x, ", ", from.y, " by ", reached.x, ", ", reached.y, " to ", to.x, ", ",
           to.y);
      REQUIRE(length == doctest::Approx(ground.walk(to, from)));
      REQUIRE(length >= distance(from, to) - slack);
      REQUIRE(ground.can_stand(reached));
      REQUIRE(ground.can_stand(ground.withdraw(from, to, step)));
      if (length < no_route) REQUIRE(ground.walk(reached, to) <= std::max(0.0F, length - step) + 0.01F);
    }
  }
}

TEST_CASE("a ground with too many rectangles is refused") {
  CHECK_THROWS_AS(table_with(std::vector(Ground::most_rectangles + 1, rectangle(1, 2, 1, 2))), rules::BadInput);
}

}  // namespace
}  // namespace sandtable::sim
