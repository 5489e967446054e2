#include "platform/ticker.hpp"

#include <doctest/doctest.h>
#include <pthread.h>

#include <atomic>
#include <thread>

namespace sandtable::platform {
namespace {

using namespace std::chrono_literals;

// No thread can be made while this lives, since none can have so large a stack.
class NoThreads {
 public:
  NoThreads() {
    pthread_getattr_default_np(&before_);
    pthread_attr_t huge;
    pthread_attr_init(&huge);
    pthread_attr_setstacksize(&huge, std::size_t{1} << 60U);
    pthread_setattr_default_np(&huge);
    pthread_attr_destroy(&huge);
  }
  NoThreads(const NoThreads&) = delete;
  NoThreads& operator=(const NoThreads&) = delete;
  ~NoThreads() {
    pthread_setattr_default_np(&before_);
    pthread_attr_destroy(&before_);
  }

 private:
  pthread_attr_t before_{};
};

}  // namespace

TEST_CASE("a ticker ticks by itself, on another thread") {
  std::atomic<std::thread::id> ticked_on;
  const Ticker ticker(1ms, [&] { ticked_on = std::this_thread::get_id(); });
  while (ticked_on == std::thread::id()) std::this_thread::sleep_for(1ms);
  CHECK(ticked_on != std::this_thread::get_id());
}

TEST_CASE("with no thread to be had, a ticker ticks when it is due and the work lets it") {
  const NoThreads no_threads;
  int ticks = 0;
  {
    const Ticker ticker(1ms, [&] { ++ticks; });
    std::this_thread::sleep_for(2ms);
    {
      const Ticker not_yet_due(1h, [&] { ++ticks; });
      let_tick();
    }
    CHECK(ticks == 0);
    let_tick();
    CHECK(ticks == 1);
  }
  std::this_thread::sleep_for(2ms);
  let_tick();
  CHECK(ticks == 1);
}

}  // namespace sandtable::platform
