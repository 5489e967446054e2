// Calls a function again and again while other work goes on, even where no thread can be made, as in a browser.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace sandtable::platform {

class Ticker {
 public:
  // `tick` is called on a thread of its own or, if there is none to be had, from let_tick() on the caller's.
  Ticker(std::chrono::milliseconds period, std::function<void()> tick);
  Ticker(const Ticker&) = delete;
  Ticker& operator=(const Ticker&) = delete;
  ~Ticker();

  struct Parts;

 private:
  std::unique_ptr<Parts> parts_;
};

// For long work to call every few milliseconds. It does nothing unless this thread has a Ticker with no thread.
void let_tick();

}  // namespace sandtable::platform
