#include "sim/runner.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <chrono>
#include <limits>
#include <list>
#include <mutex>
#include <new>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>

namespace sandtable::sim {
namespace {

// Work is handed out in rising order, so when one piece fails every lower piece is already under way. Letting
// those finish, and keeping the lowest failure, gives the error that a single thread would have met.
class LowestFailure {
 public:
  // Call it while handling the exception.
  void note(std::uint64_t place) {
    const std::scoped_lock lock(mutex_);
    if (place >= place_) return;
    place_ = place;
    error_ = std::current_exception();
  }

  [[nodiscard]] bool is_before(std::uint64_t place) const { return place_ < place; }
  [[nodiscard]] bool any() const { return is_before(none); }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  static constexpr std::uint64_t none = std::numeric_limits<std::uint64_t>::max();

  std::mutex mutex_;
  std::atomic<std::uint64_t> place_ = none;
  std::exception_ptr error_;
};

// Hands out stretches of games, shorter toward the end so that all threads finish together.
class Dealer {
 public:
  Dealer(Games games, int threads) : games_(games), threads_(static_cast<std::uint64_t>(threads)) {}

  // No games once all have been dealt.
  Games deal(std::uint64_t wanted) {
    const std::scoped_lock lock(mutex_);
    const std::uint64_t count = std::min({wanted, games_.count, 1 + games_.count / threads_});
    const Games stretch{games_.seed, games_.first, count};
    games_.first += count;
    games_.count -= count;
    return stretch;
  }

 private:
  std::mutex mutex_;
  Games games_;
  std::uint64_t threads_;
};

// Stretches of a few milliseconds keep the progress count fresh and the dealing free, whatever a game costs.
std::uint64_t next_stretch(std::uint64_t count, std::chrono::steady_clock::duration took) {
  using std::chrono::milliseconds;
  if (took < milliseconds(3)) return 4 * count;
  return took > milliseconds(50) ? 1 + count / 2 : count;
}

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

struct Runner::Parts {
  Parts(int wanted, const std::atomic<bool>* flag) : threads(wanted), stop(flag), arena(wanted, wanted) {
    arena.initialize();
    try {
      while (std::ssize(workers) + 1 < wanted) workers.emplace_back(arena);
    } catch (const std::system_error&) {
      // What ran out may be memory, which the games need too.
      keep_workers(workers.size() / 2);
      threads = static_cast<int>(workers.size()) + 1;
    }
  }
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  ~Parts() { keep_workers(0); }

  // All are told before any is waited for, so that they leave together.
  void keep_workers(std::size_t count) {
    const auto first_to_go = std::next(workers.begin(), static_cast<std::ptrdiff_t>(count));
    std::for_each(first_to_go, workers.end(), [](Worker& worker) { worker.dismiss(); });
    workers.erase(first_to_go, workers.end());
  }

  [[nodiscard]] bool stopped() const { return stop != nullptr && stop->load(std::memory_order_relaxed); }

  // A copy of `work` for each thread that is free. Isolation keeps a waiting thread from starting an outer job.
  void on_every_thread(const std::function<void()>& work) {
    if (threads == 1) return work();
    arena.execute([&] { tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, threads, [&](int) { work(); }); }); });
  }

  template <typename AnyPlayer>
  void play_stretches(AnyPlayer& player, Games stretch, Dealer& dealer, KeysMet& keys, const LowestFailure& failure) {
    while (stretch.count > 0) {
      const auto start = std::chrono::steady_clock::now();
      played += player.play(stretch, stop);
      if (threads > 1) player.report_keys(keys);
      if (stopped() || failure.any()) return;
      stretch = dealer.deal(next_stretch(stretch.count, std::chrono::steady_clock::now() - start));
    }
  }

  template <typename Totals, typename MakePlayer>
  Totals play(Games games, const MakePlayer& make_player) {
    constexpr std::uint64_t first_stretch = 16;
    Dealer dealer(games, threads);
    LowestFailure failure;
    KeysMet keys;
    std::mutex merging;
    std::optional<Totals> totals;
    on_every_thread([&] {
      const Games stretch = dealer.deal(first_stretch);
      if (stretch.count == 0) return;
      try {
        auto player = make_player();
        play_stretches(player, stretch, dealer, keys, failure);
        Totals own = player.take();
        const std::scoped_lock lock(merging);
        if (totals) return totals->merge(own);
        totals = std::move(own);
      } catch (const PlayError& error) {
        failure.note(error.game());
      } catch (...) {
        failure.note(0);
      }
    });
    failure.rethrow();
    return std::move(totals).value_or(Totals{});
  }

  int threads;
  const std::atomic<bool>* stop;
  tbb::task_arena arena;  // every place in it is reserved for the caller and the workers
  std::list<Worker> workers;
  std::atomic<std::uint64_t> played = 0;
};

Runner::Runner(int threads, const std::atomic<bool>* stop, Engine engine)
    : parts_(std::make_unique<Parts>(threads > 0 ? threads : cores(), stop)), engine_(engine) {}

Runner::~Runner() = default;

Tally Runner::play_until_stopped(const rules::Program& program, Games games) {
  return parts_->play<Tally>(games, [&] { return Player(program, engine_); });
}

Tally Runner::play(const rules::Program& program, Games games) {
  Tally tally = play_until_stopped(program, games);
  if (tally.games < games.count) throw Interrupted();
  return tally;
}

PairedTally Runner::play(const rules::Program& base, const rules::Program& variant, const std::vector<RowPair>& pairs,
                         Games games) {
  auto tally = parts_->play<PairedTally>(games, [&] { return PairedPlayer(base, variant, pairs, engine_); });
  if (tally.variant.games < games.count) throw Interrupted();
  return tally;
}

void Runner::for_each(std::size_t count, const std::function<void(std::size_t)>& job) {
  std::atomic<std::size_t> next = 0;
  LowestFailure failure;
  parts_->on_every_thread([&] {
    for (std::size_t index = next++; index < count && !failure.is_before(index); index = next++) {
      try {
        if (parts_->stopped()) throw Interrupted();
        job(index);
      } catch (...) {
        failure.note(index);
      }
    }
  });
  failure.rethrow();
}

void Runner::in_order(std::size_t count, const std::function<LastStep(std::size_t)>& job, std::size_t most_at_once) {
  using Finished = std::pair<std::size_t, LastStep>;
  constexpr std::size_t waiting_per_thread = 8;
  std::size_t next = 0;
  LowestFailure failure;
  const auto attempt = [&](std::size_t index, const auto& work) {
    try {
      if (!failure.is_before(index)) work();
    } catch (...) {
      failure.note(index);
    }
  };
  const auto hand_out = [&](tbb::flow_control& flow) {
    if (next == count || failure.any()) flow.stop();
    return next++;
  };
  const auto perform = [&](std::size_t index) {
    Finished finished{index, nullptr};
    attempt(index, [&] {
      if (parts_->stopped()) throw Interrupted();
      finished.second = job(index);
    });
    return finished;
  };
  const auto conclude = [&](const Finished& finished) {
    if (finished.second) attempt(finished.first, finished.second);
  };
  parts_->arena.execute([&] {
    tbb::parallel_pipeline(std::min(most_at_once, waiting_per_thread * static_cast<std::size_t>(parts_->threads)),
                           tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, hand_out) &
                               tbb::make_filter<std::size_t, Finished>(tbb::filter_mode::parallel, perform) &
                               tbb::make_filter<Finished, void>(tbb::filter_mode::serial_in_order, conclude));
  });
  failure.rethrow();
}

int Runner::cores() { return tbb::info::default_concurrency(); }

int Runner::threads() const { return parts_->threads; }

const std::atomic<bool>* Runner::stop_flag() const { return parts_->stop; }

std::uint64_t Runner::played() const { return parts_->played; }

}  // namespace sandtable::sim
