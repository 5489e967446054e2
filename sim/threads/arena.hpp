// The threads that a Runner works with: TBB's arena, or the caller alone where a system has no threads.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace sandtable::sim {

// None of the work that it is given may throw.
class ThreadArena {
 public:
  static int cores();

  explicit ThreadArena(int wanted);
  ThreadArena(const ThreadArena&) = delete;
  ThreadArena& operator=(const ThreadArena&) = delete;
  ~ThreadArena();

  // Fewer than were wanted, if the system refused some.
  [[nodiscard]] int threads() const { return threads_; }

  // A copy of `work` for each thread that is free.
  void on_every_thread(const std::function<void()>& work);

  // Performs jobs 0, 1, 2... in parallel, up to the first that is not wanted. The step that each returns is taken in
  // its turn, one at a time.
  void in_order(const std::function<bool(std::size_t)>& is_wanted,
                const std::function<std::function<void()>(std::size_t)>& perform, std::size_t most_at_once);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
  int threads_ = 1;
};

}  // namespace sandtable::sim
