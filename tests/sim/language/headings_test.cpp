// Numbers and odds that fall between a table's headings.
#include <fmt/format.h>

#include <array>

#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

// Each cell is its own heading. `round` is a key and a comma, or nothing.
SmallGame with_gaps(const std::string& round) {
  return {.attributes = R"("n": 3)",
          .rules = fmt::format(R"j("tables": {{
      "across(x)": {{{0} "throw": "d2", "by": "x", "columns": [1, 2, 3, 6], "rows": {{"1-2": [1, 2, 3, 6]}}}},
      "down(x)": {{{0} "on": "x", "rows": {{"1": 1, "2": 2, "3": 3, "6": 6}}}}}})j",
                               round)};
}

// Each cell is its heading's place, from 0.
SmallGame with_odds(const std::string& round) {
  return {.attributes = R"("a": 0, "b": 0)",
          .rules = fmt::format(R"j("tables": {{
      "across(x)": {{{0} "throw": "d2", "by": "x", "columns": ["1:3", "2:3", "1:1", "3:2", "3:1"],
                     "rows": {{"1-2": [0, 1, 2, 3, 4]}}}},
      "down(x)": {{{0} "on": "x", "rows": {{"3:1": 4, "1.5:1": 3, "1:1": 2, "2:3": 1, "1:3": 0}}}}}})j",
                               round)};
}

rules::Program program_of(const SmallGame& game, const std::string& line) {
  return game.with_steps('"' + line + '"').program();
}

TEST_CASE("a number between two headings rounds as the table says, and up if it does not") {
  for (const std::string table : {"across", "down"}) {
    const std::string line = "out = look up " + table + "(d8)";
    check_line(with_gaps(R"("round": "down",)"), line, (1 + 2 + 3 * 3 + 3 * 6) / 8.0);
    check_line(with_gaps(R"("round": "up",)"), line, (1 + 2 + 3 + 5 * 6) / 8.0);
    check_line(with_gaps(""), line, (1 + 2 + 3 + 5 * 6) / 8.0);
    CHECK(program_of(with_gaps(R"("round": "up",)"), line).warnings.empty());
  }
}

TEST_CASE("a gap is warned of where games can fall in it, and kept for the proofreader where they cannot") {
  check_says(describe(program_of(with_gaps(""), "out = look up across(4)").warnings), "no column is headed 4 to 5");
  check_says(describe(program_of(with_gaps(""), "out = look up down(n)").warnings), "no row is headed 4 to 5");
  const rules::Program clear = program_of(with_gaps(""), "out = look up across(d3)");
  CHECK(clear.warnings.empty());
  CHECK(clear.idle_gaps.size() == 1);
  CHECK(program_of(with_gaps(""), "out = look up across(3) + look up across(4)").idle_gaps.empty());
}

TEST_CASE("dice that skip numbers leave no gap, unless a modifier fills it") {
  const auto with_modifiers = [](const std::string& modifiers) {
    return program_of({.rules = R"("tables": {"t": {"throw": "10 * d6 + d6", "modifiers": {)" + modifiers +
                                R"(}, "rows": {"11-36": 0, "41-66": 1}}})"},
                      "out = throw on t");
  };
  CHECK(with_modifiers("").warnings.size() + with_modifiers("").idle_gaps.size() == 0);
  CHECK(with_modifiers(R"("ten": {"add": 10})").warnings.empty());
  check_says(describe(with_modifiers(R"("one": {"add": 1})").warnings), "no row is headed 37 to 40");
}

TEST_CASE("odds pick the heading that cross-multiplying picks") {
  constexpr std::array<std::array<int, 2>, 5> headings{{{1, 3}, {2, 3}, {1, 1}, {3, 2}, {3, 1}}};
  constexpr int most = 13;
  double down = 0;
  double up = 0;
  for (int attack = 0; attack < most; ++attack) {
    for (int defence = 0; defence < most; ++defence) {
      const int a = attack + defence == 0 ? 1 : attack;
      const int b = attack + defence == 0 ? 1 : defence;
      const auto reached = std::ranges::count_if(headings, [&](const auto& one) { return a * one[1] >= b * one[0]; });
      const auto passed = std::ranges::count_if(headings, [&](const auto& one) { return a * one[1] > b * one[0]; });
      const double weight = (attack + 1.0) / (most * most);  // so that errors on the two sides cannot cancel
      down += weight * std::max(static_cast<int>(reached) - 1, 0);
      up += weight * std::min(static_cast<int>(passed), 4);
    }
  }
  for (const std::string table : {"across", "down"}) {
    const std::string line = "a = d13 - 1; b = d13 - 1; let r = odds(a, b); out = (a + 1) * look up " + table + "(r)";
    check_line(with_odds(""), line, down);
    check_line(with_odds(R"("round": "up",)"), line, up);
  }
  check_line(with_odds(""), "out = look up across(odds(199999, 300000))", 0);
  check_line(with_odds(R"("round": "up",)"), "out = look up across(odds(300001, 200000))", 4);
}

TEST_CASE("headings of odds also take a label, or a number to one") {
  check_line(with_odds(""), "out = look up across('3:2')", 3);
  check_line(with_odds(""), "out = look up across(2) + look up down(3)", 3 + 4);
  check_says(describe(program_of(with_odds(""), "out = look up across(7 / 4)").warnings),
             "write odds(attack, defence)");
  check_refused(with_gaps(""), "out = look up across(odds(1, 2))", "headings must all be odds");
  check_refused(with_odds(""), "out = odds(a, b)", "odds only pick a table's column or row");
}

TEST_CASE("a file's own odds win") {
  check_line({.rules = R"j("values": {"odds(a, b)": "a - b"})j"}, "out = odds(7, 3)", 4);
}

}  // namespace
}  // namespace sandtable::test
