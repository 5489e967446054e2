#include "platform/ticker.hpp"

#include <future>
#include <system_error>
#include <thread>
#include <utility>

namespace sandtable::platform {

struct Ticker::Parts {
  std::chrono::milliseconds period;
  std::function<void()> tick;
  std::promise<void> over;
  std::thread thread;
  std::chrono::steady_clock::time_point due;
  Parts* outer = nullptr;
};

namespace {

// The newest of the caller's tickers that have no thread.
Ticker::Parts*& threadless() {
  static thread_local Ticker::Parts* newest = nullptr;
  return newest;
}

}  // namespace

Ticker::Ticker(std::chrono::milliseconds period, std::function<void()> tick) : parts_(std::make_unique<Parts>()) {
  parts_->period = period;
  parts_->tick = std::move(tick);
  try {
    parts_->thread = std::thread([&parts = *parts_, over = parts_->over.get_future()] {
      while (over.wait_for(parts.period) == std::future_status::timeout) parts.tick();
    });
  } catch (const std::system_error&) {
    parts_->due = std::chrono::steady_clock::now() + period;
    parts_->outer = std::exchange(threadless(), parts_.get());
  }
}

Ticker::~Ticker() {
  parts_->over.set_value();
  if (parts_->thread.joinable()) {
    parts_->thread.join();
  } else {
    threadless() = parts_->outer;
  }
}

void let_tick() {
  Ticker::Parts* ticker = threadless();
  if (ticker == nullptr) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < ticker->due) return;
  ticker->due = now + ticker->period;
  ticker->tick();
}

}  // namespace sandtable::platform
