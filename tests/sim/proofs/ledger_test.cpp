// Sums, squares and products over games, where the counts are too large for the quick way of adding them.

#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("totals are exact for counts of any size and sign") {
  // Nine games in ten count the amount, so some batches are full of it and others mix it with 0.
  for (const std::int64_t amount : {8191, 8192, 32'768, 65'536, -1, -8192, 2'000'000'000, -2'000'000'000}) {
    INFO(amount);
    const rules::Program program =
        SmallGame{.steps = R"("let face = d20", "if face > 2 then announce much")",
                  .measures = R"("muches": {"count": "much"},
                       "worth": {"count": "much", "per": "much", "add": )" +
                              std::to_string(amount) + R"(, "per_add": )" + std::to_string(amount) + R"(},
                       "mixed": {"count": "game", "add": "out + 3", "per": "much", "per_add": )" +
                              std::to_string(amount) + "}"}
            .program();
    const sim::Tally tally = played(program, 1009);
    const sim::Wide times = tally.sums(cell_named(program, "muches").top).sum;
    const rules::Cell worth = cell_named(program, "worth");
    const rules::Cell mixed = cell_named(program, "mixed");
    REQUIRE(static_cast<int>(times) > 800);
    CHECK((tally.sums(worth.top) ==
           sim::Sums{times * amount, times * amount * amount, amount < 0 ? -times * amount : 0}));
    CHECK((tally.product(worth.top, worth.bottom) == times * amount * amount));
    CHECK((tally.product(mixed.top, mixed.bottom) == times * amount * 3));
  }
}

TEST_CASE("tallies merge exactly past 2^32 and 2^53") {
  const rules::Program program = SmallGame{.steps = R"("out = 1999999999")"}.program();
  const rules::RowId row = cell_named(program, "result").top;
  sim::Tally tally = played(program, 1);
  for (int doubling = 0; doubling < 54; ++doubling) tally.merge(sim::Tally(tally));
  tally.merge(played(program, 1));
  const std::uint64_t games = (std::uint64_t{1} << 54U) + 1;
  CHECK(tally.games == games);
  CHECK((tally.sums(row) ==
         sim::Sums{sim::Wide{games} * 1'999'999'999, sim::Wide{games} * 1'999'999'999 * 1'999'999'999}));
}

}  // namespace
}  // namespace sandtable::test
