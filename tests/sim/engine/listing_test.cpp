#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "rules/compile/code.hpp"
#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("the listing shows each step above its instructions, with their operands by name") {
  const SmallGame game{.steps = R"("if d6 >= 5 then out += 2", "hurt = out * 3")", .attributes = R"("hurt": 0)"};
  const std::string text = rules::listing(game.program());
  INFO(text);
  std::size_t at = 0;
  for (const char* part : {"if d6 >= 5 then out += 2\n", "if_roll_at_most", "dice=1 faces=6", "increase", "word=out",
                           "addend=2", "hurt = out * 3\n", "word=hurt", "halt"}) {
    at = text.find(part, at);
    REQUIRE_MESSAGE(at != std::string::npos, part);
  }
}

TEST_CASE("the passes can be turned off") {
  const SmallGame game{.steps = R"("let unread = out", "if d6 >= 5 then out += 2")"};
  const rules::Program plain = game.program({.optimise = false});
  CHECK(plain.code->instructions.size() > game.program().code->instructions.size());
  CHECK((played(plain, 100) == played(game.program(), 100)));
}

TEST_CASE("an action may be longer than a 16-bit jump") {
  std::vector<std::string> rows;
  for (int row = 1; row <= 100; ++row) {
    std::vector<int> cells(20);
    for (int column = 0; column < 20; ++column) cells[column] = (row + column) % 20;
    rows.push_back(fmt::format(R"("{}": [{}])", row, fmt::join(cells, ", ")));
  }
  std::vector<std::string> columns(20);
  for (int column = 0; column < 20; ++column) columns[column] = fmt::format(R"("{}")", column);
  const SmallGame game{
      .steps = fmt::format("{}", fmt::join(std::vector<std::string>(8, R"("out = throw on wide")"), ", ")),
      .rules = fmt::format(R"("tables": {{"wide": {{"throw": "d100", "by": "out", "columns": [{}], "rows": {{{}}}}}}})",
                           fmt::join(columns, ", "), fmt::join(rows, ", "))};
  CHECK(Solved(game)["result"] == exactly(9.5));
}

}  // namespace
}  // namespace sandtable::test
