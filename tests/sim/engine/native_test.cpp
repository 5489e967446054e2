// When machine code plays, and when the interpreter stands in. That they agree is tested on random games.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <fstream>
#include <string>
#include <thread>

#ifdef __linux__
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#include "tests/sim/games/scripted.hpp"
#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

struct Played {
  sim::Tally tally;
  std::uint64_t interpreted = 0;
};

Played play_on(sim::Engine engine, const rules::Program& program, std::uint64_t games) {
  sim::Player player(program, engine);
  player.play({.count = games});
  return {player.take(), player.interpreted_games()};
}

TEST_CASE("machine code plays every game of the shipped scenarios by itself") {
  for (const char* scenario : {"bridge_ambush", "generals", "three_banners", "command_cards"}) {
    const rules::Program program = rules::compile(Setup{scenario}.book());
    const Played native = play_on(sim::Engine::native, program, 200);
    const Played interpreted = play_on(sim::Engine::interpreter, program, 200);
    CHECK((native.tally == interpreted.tally));
    CHECK(native.interpreted == (sim::has_native_engine() ? 0 : 200));
    CHECK(interpreted.interpreted == 200);
  }
}

TEST_CASE("calls too deep for the machine's stack are left to the interpreter") {
  const rules::Program program =
      SmallGame{.steps = R"j("dive(20000 if d2 == 1 else 3)")j",
                .rules = R"j("actions": {"dive(n)": ["if n > 0 then dive(n - 1)", "out += 1"]})j",
                .turn = R"("step_limit": 100000)"}
          .program();
  const Played native = play_on(sim::Engine::native, program, 40);
  CHECK((native.tally == play_on(sim::Engine::interpreter, program, 40).tally));
  CHECK(native.interpreted > 0);
  CHECK((native.interpreted < 40) == sim::has_native_engine());
}

TEST_CASE("division by a constant is right at the ends of the range") {
  for (const int divisor : {1, 2, 3, 7, 10, 641, 65'536, 1'000'000'007, 2'000'000'000}) {
    for (const int number : {2'000'000'000, -2'000'000'000, 1'999'999'999, divisor - 1, -divisor, 1 - divisor, -1}) {
      const SmallGame game{.attributes = fmt::format(R"("n": {{"start": {}}})", number)};
      const auto probed = [&](char sign) {
        const auto program =
            game.with_steps(fmt::format(R"("out = n {} {}")", sign, divisor)).program({.probe = rules::Text{"out"}});
        return sim::Player(program).probe(1, 1);
      };
      CHECK(probed('/') == number / divisor);
      CHECK(probed('%') == number % divisor);
    }
  }
}

#if defined(__linux__) && defined(__x86_64__)
TEST_CASE("no memory is both writable and executable") {
  const rules::Program program = SmallGame{}.program();
  const sim::Player player(program);
  std::ifstream maps("/proc/self/maps");
  int executable = 0;
  for (std::string line; std::getline(maps, line);) {
    CHECK(line.find(" rwx") == std::string::npos);
    executable += static_cast<int>(line.find(" r-x") != std::string::npos);
  }
  CHECK(executable > 0);
}

// For the calling thread only.
bool refuse_executable_memory() {
  std::array<sock_filter, 6> filter{{
      {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
      {BPF_JMP | BPF_JEQ | BPF_K, 0, 3, SYS_mprotect},
      {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, args[2])},
      {BPF_JMP | BPF_JSET | BPF_K, 0, 1, PROT_EXEC},
      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | EACCES},
      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW},
  }};
  const sock_fprog program{filter.size(), filter.data()};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

TEST_CASE("where executable memory is refused, the interpreter plays") {
  const rules::Program program = rules::compile(Setup{"generals"}.book());
  const Played usual = play_on(sim::Engine::native, program, 100);
  std::thread([&] {
    if (!refuse_executable_memory()) {
      MESSAGE("left out: this system has no seccomp filters");
      return;
    }
    const Played refused = play_on(sim::Engine::native, program, 100);
    CHECK_FALSE(sim::has_native_engine());
    CHECK(refused.interpreted == 100);
    CHECK((refused.tally == usual.tally));
  }).join();
}
#endif

}  // namespace
}  // namespace sandtable::test
