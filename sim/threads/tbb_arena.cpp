#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <list>
#include <new>
#include <system_error>
#include <thread>

#include "sim/threads/arena.hpp"

namespace sandtable::sim {
namespace {

// A thread that takes the arena's tasks for as long as it lives. TBB's own workers are not used, since TBB ends the
// process if it cannot start one.
class Worker {
 public:
  explicit Worker(tbb::task_arena& arena)
      : never_run_(group_.defer([] {})), thread_([this, &arena] { serve(arena); }) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() {
    dismiss();
    thread_.join();
  }

  void dismiss() { never_run_ = tbb::task_handle(); }

 private:
  void serve(tbb::task_arena& arena) {
    try {
      arena.execute([this] { group_.wait(); });
    } catch (const std::bad_alloc&) {
      return;  // it could not join the arena, and the others do its share
    }
  }

  tbb::task_group group_;
  tbb::task_handle never_run_;  // the group waits for it
  std::thread thread_;
};

}  // namespace

struct ThreadArena::Parts {
  explicit Parts(int wanted) : arena(wanted, wanted) { arena.initialize(); }
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  ~Parts() { keep_workers(0); }

  // All are told before any is waited for, so that they leave together.
  void keep_workers(std::size_t count) {
    const auto first_to_go = std::next(workers.begin(), static_cast<std::ptrdiff_t>(count));
    std::for_each(first_to_go, workers.end(), [](Worker& worker) { worker.dismiss(); });
    workers.erase(first_to_go, workers.end());
  }

  tbb::task_arena arena;  // every place in it is reserved for the caller and the workers
  std::list<Worker> workers;
};

int ThreadArena::cores() { return tbb::info::default_concurrency(); }

ThreadArena::ThreadArena(int wanted) : parts_(std::make_unique<Parts>(wanted)) {
  try {
    while (std::ssize(parts_->workers) + 1 < wanted) parts_->workers.emplace_back(parts_->arena);
  } catch (const std::system_error&) {
    // What ran out may be memory, which the games need too.
    parts_->keep_workers(parts_->workers.size() / 2);
  }
  threads_ = static_cast<int>(parts_->workers.size()) + 1;
}

ThreadArena::~ThreadArena() = default;

// Isolation keeps a waiting thread from starting an outer job.
void ThreadArena::on_every_thread(const std::function<void()>& work) {
  if (threads_ == 1) return work();
  parts_->arena.execute(
      [&] { tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, threads_, [&](int) { work(); }); }); });
}

void ThreadArena::in_order(const std::function<bool(std::size_t)>& is_wanted,
                           const std::function<std::function<void()>(std::size_t)>& perform, std::size_t most_at_once) {
  using Step = std::function<void()>;
  constexpr std::size_t waiting_per_thread = 8;
  std::size_t next = 0;
  const auto hand_out = [&](tbb::flow_control& flow) {
    if (!is_wanted(next)) flow.stop();
    return next++;
  };
  parts_->arena.execute([&] {
    tbb::parallel_pipeline(
        std::min(most_at_once, waiting_per_thread * static_cast<std::size_t>(threads_)),
        tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, hand_out) &
            tbb::make_filter<std::size_t, Step>(tbb::filter_mode::parallel,
                                                [&](std::size_t index) { return perform(index); }) &
            tbb::make_filter<Step, void>(tbb::filter_mode::serial_in_order, [](const Step& step) { step(); }));
  });
}

}  // namespace sandtable::sim
