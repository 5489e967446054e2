// Spreads games, and whole jobs, over threads. Whatever their number, the totals are the same, and so is the
// error: that of the lowest game or job to fail. Calls may be nested, as when each job plays games.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <vector>

#include "sim/player.hpp"

namespace sandtable::sim {

// The stop flag was set before the work was done.
class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

class Runner {
 public:
  static constexpr int max_threads = 1024;

  static int cores();

  // With 0 threads, one for each core. If the system refuses so many, threads() tells how many there are. `stop`
  // must outlive the runner.
  explicit Runner(int threads = 0, const std::atomic<bool>* stop = nullptr, Engine engine = Engine::native);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  // These throw PlayError or Interrupted.
  Tally play(const rules::Program& program, Games games);
  PairedTally play(const rules::Program& base, const rules::Program& variant, const std::vector<RowPair>& pairs,
                   Games games);

  // As play, but when stopped it gives the totals of the games that were finished.
  Tally play_until_stopped(const rules::Program& program, Games games);

  // Calls job(0) to job(count - 1) in parallel. Throws what the lowest failing job threw, or Interrupted.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& job);

  // As for_each, but each job returns a last step. Those are taken one at a time, in order, and only a few wait
  // at once, so memory does not grow with `count`. Every step before a failing job is taken, and none after it.
  using LastStep = std::function<void()>;
  void in_order(std::size_t count, const std::function<LastStep(std::size_t)>& job,
                std::size_t most_at_once = SIZE_MAX);

  [[nodiscard]] int threads() const;
  [[nodiscard]] Engine engine() const { return engine_; }
  [[nodiscard]] const std::atomic<bool>* stop_flag() const;
  // Games played by all calls so far; a pair counts once. Any thread may ask.
  [[nodiscard]] std::uint64_t played() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
  Engine engine_;
};

}  // namespace sandtable::sim
