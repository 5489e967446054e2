#include "sim/runner.hpp"

#include <doctest/doctest.h>

#include <latch>
#include <numeric>
#include <stdexcept>

#include "rules/book/load.hpp"
#include "tests/sim/shipped_program.hpp"
#include "tests/sim/small_game.hpp"

namespace sandtable::sim {
namespace {

TEST_CASE("any number of threads gives the totals of one player") {
  const rules::Program program = shipped_program("bridge_ambush");
  const rules::Program variant = shipped_program("bridge_ambush", {"cover"});
  constexpr Games games{7, 11, 503};
  Player alone(program);
  alone.play(games);
  const Tally expected = alone.take();
  const std::vector<RowPair> pairs{{expected.rows.begin()->first, expected.rows.begin()->first}};
  const PairedTally expected_pairs = Runner(1).play(program, variant, pairs, games);
  CHECK(expected_pairs.base.rows == expected.rows);
  for (const int threads : {1, 2, 7}) {
    Runner runner(threads);
    CHECK(runner.play(program, games) == expected);
    CHECK(runner.played() == games.count);
    CHECK(runner.play(program, variant, pairs, games).products == expected_pairs.products);
  }
}

TEST_CASE("the error is that of the lowest game on any number of threads") {
  const rules::Program program = rules::compile(rules::read_rulebook({"rare.json", R"json({
    "attributes": {"score": 0},
    "turn": {"limit": 1, "phases": {"go": {"each": "figure", "do": "score = 100 / (d100 + d20 - 2)"}}},
    "sides": {"us": {"figures": {"Ann": {}}}}})json"}));
  const auto failing_game = [&](int threads) -> std::uint64_t {
    try {
      Runner(threads).play(program, {1, 1, 1'000'000});
    } catch (const PlayError& error) {
      return error.game();
    }
    return 0;
  };
  const std::uint64_t first = failing_game(1);
  REQUIRE(first > 1);
  CHECK_NOTHROW(Runner(2).play(program, {1, 1, first - 1}));
  for (const int threads : {2, 3, 7}) CHECK(failing_game(threads) == first);
}

TEST_CASE("a stopped runner never passes off some games as all") {
  const rules::Program program = shipped_program("generals");
  const std::atomic<bool> stop = true;
  Runner runner(2, &stop);
  CHECK_THROWS_AS(runner.play(program, {1, 1, 1'000'000}), Interrupted);
  CHECK(runner.play_until_stopped(program, {1, 1, 1'000'000}).games < 1'000'000);
  CHECK_THROWS_AS(runner.for_each(3, [](std::size_t) {}), Interrupted);
}

TEST_CASE("there can be more threads than cores") {
  constexpr int threads = 9;
  std::latch all_at_once(threads);
  std::atomic<int> through = 0;
  Runner(threads).for_each(threads, [&](std::size_t) {
    all_at_once.arrive_and_wait();
    ++through;
  });
  CHECK(through == threads);
}

TEST_CASE("last steps are taken in order, with few waiting, up to the first failure") {
  constexpr std::size_t failing = 700;
  const auto fail_from_there_on = [](std::size_t job) {
    if (job >= failing) throw std::runtime_error(std::to_string(job));
  };
  for (const int threads : {1, 2, 7}) {
    Runner runner(threads);
    std::vector<std::size_t> taken;
    std::atomic<std::size_t> begun = 0;
    std::size_t most_waiting = 0;
    const auto job = [&](std::size_t number) -> Runner::LastStep {
      ++begun;
      fail_from_there_on(number);
      return [&, number] {
        most_waiting = std::max(most_waiting, begun - number);
        taken.push_back(number);
      };
    };
    CHECK_THROWS_WITH(runner.in_order(1000, job), "700");
    std::vector<std::size_t> expected(failing);
    std::iota(expected.begin(), expected.end(), 0);
    CHECK(taken == expected);
    CHECK(most_waiting <= 8U * threads);
    CHECK_THROWS_WITH(runner.for_each(1000, fail_from_there_on), "700");
  }
}

TEST_CASE("a split by ever more numbers is refused alike on any number of threads") {
  const rules::Program program =
      test::SmallGame{.steps = R"j({"repeat": 5000, "do": ["let r = d10000 * 10000 + d10000", "announce seen(r)"]})j",
                      .measures = R"("spread": {"count": "seen", "by": ["r"]})",
                      .turn = R"("step_limit": 20000)"}
          .program();
  const auto complaint = [&](int threads) {
    return test::refusal_of([&] { Runner(threads).play(program, {.count = 64}); });
  };
  const std::string alone = complaint(1);
  test::check_says(alone, "too many different numbers");
  CHECK(complaint(4) == alone);
}

}  // namespace
}  // namespace sandtable::sim
