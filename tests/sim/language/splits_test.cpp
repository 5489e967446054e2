// Measures that are split by several numbers at once.
#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

SmallGame thrown_pair(const std::string& a, const std::string& b) {
  return {.steps = R"("let a = )" + a + R"(", "let b = )" + b + R"j(", "announce pair(a, b)")j",
          .measures = R"("product": {"count": "pair", "add": "a * b", "per": "pair", "by": ["a, side, b"]},
                         "pairs": {"count": "pair", "by": ["a, b", "turn, a, b"]},
                         "part": {"count": "pair", "share_by": "a", "by": ["b"]})"};
}

TEST_CASE("each pair of numbers has a part of its own, whatever their signs") {
  const Solved solved(thrown_pair("d3 - 2", "7 * d2 - 10"));
  CHECK(solved["product.red.a.-1.b.-3"] == exactly(3));
  CHECK(solved["product.red.a.-1.b.4"] == exactly(-4));
  CHECK(solved["product.red.a.1.b.-3"] == exactly(-3));
  CHECK(solved["pairs.a.0.b.4"] == exactly(1.0 / 6));
  CHECK(solved["pairs.a.4.b.0"] == exactly(0));
  CHECK(solved["pairs.turn.1.a.-1.b.-3"] == exactly(1.0 / 6));
  CHECK(solved["part.-1.b.4"] == exactly(1.0 / 3));
}

TEST_CASE("only the pairs that were met are listed, in order") {
  const rules::Program program = thrown_pair("998 * d2 - 1497", "-a").program();
  std::vector<rules::RowId> seen;
  for (const auto& row : sim::solve_exactly(program).rows) seen.push_back(row.first);
  std::vector<std::string> names;
  for (const rules::Cell& cell : rules::list_cells(program.plan, seen)) {
    if (cell.name.starts_with("pairs.a.")) names.push_back(cell.name);
  }
  CHECK(names == std::vector<std::string>{"pairs.a.499.b.-499", "pairs.a.-499.b.499"});
}

TEST_CASE("a number too large to keep apart from the next is an error") {
  check_says(complaint_about(thrown_pair("498 + d2", "1")), "put the largest last");
  check_says(complaint_about(thrown_pair("1", "1000000 * d2")), "overflows");
}

}  // namespace
}  // namespace sandtable::test
