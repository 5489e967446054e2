// Meant for ThreadSanitizer as well, which is why it starts its own threads and leaves TBB out.
#include <doctest/doctest.h>

#include <atomic>
#include <cstdint>
#include <string>
#include <thread>
#include <vector>

#include "rules/book/load.hpp"
#include "rules/compile/program.hpp"
#include "sim/player.hpp"
#include "tests/sim/shipped_program.hpp"

namespace sandtable::sim {
namespace {

constexpr std::uint64_t thread_count = 4;
constexpr std::uint64_t games_each = 211;

// `play` is given each thread's share of the games.
template <class Totals, class Play>
Totals play_on_threads(const Play& play) {
  std::vector<Totals> parts(thread_count);
  std::vector<std::thread> threads;
  for (std::uint64_t part = 0; part < thread_count; ++part) {
    threads.emplace_back([&, part] { parts[part] = play(Games{.first = 1 + part * games_each, .count = games_each}); });
  }
  Totals totals;
  for (std::uint64_t part = 0; part < thread_count; ++part) {
    threads[part].join();
    totals.merge(parts[part]);
  }
  return totals;
}

void check_threads_match_one(const rules::Program& program) {
  const auto play = [&](Games games) {
    Player player(program);
    player.play(games);
    return player.take();
  };
  // Threads go first, so that anything set up on first use is set up in a race.
  const auto shared = play_on_threads<Tally>(play);
  CHECK(shared.games == thread_count * games_each);
  CHECK((shared == play({.count = thread_count * games_each})));
}

}  // namespace

TEST_CASE("threads that share a program total what one thread does") {
  check_threads_match_one(shipped_program("bridge_ambush"));
  check_threads_match_one(shipped_program("bridge_ambush", {"card_order", "cover", "friend_routs", "leader"}));
  check_threads_match_one(shipped_program("generals"));
}

TEST_CASE("threads that share a pair of programs total what one thread does") {
  const rules::Program base = shipped_program("bridge_ambush");
  const rules::Program variant = shipped_program("bridge_ambush", {"duck"});
  const auto play = [&](Games games) {
    PairedPlayer player(base, variant, {});
    player.play(games);
    return player.take();
  };
  const auto shared = play_on_threads<PairedTally>(play);
  const PairedTally alone = play({.count = thread_count * games_each});
  CHECK((shared.base == alone.base));
  CHECK((shared.variant == alone.variant));
}

TEST_CASE("another thread can stop a player, whose totals then hold whole games") {
  const rules::Program program = shipped_program("generals");
  Player player(program);
  std::atomic<bool> stop = false;
  std::uint64_t played = player.play({.count = 1});
  std::thread worker([&] { played += player.play({.first = 2, .count = std::uint64_t{1} << 40U}, &stop); });
  stop = true;
  worker.join();

  Player unbroken(program);
  unbroken.play({.count = played});
  CHECK((player.take() == unbroken.take()));
}

}  // namespace sandtable::sim
