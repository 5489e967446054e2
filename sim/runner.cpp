#include "sim/runner.hpp"

#include <algorithm>
#include <chrono>
#include <limits>
#include <mutex>
#include <optional>
#include <utility>

#include "platform/ticker.hpp"
#include "sim/threads/arena.hpp"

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

}  // namespace

struct Runner::Parts {
  Parts(int wanted, const std::atomic<bool>* flag) : stop(flag), arena(wanted) {}

  [[nodiscard]] bool stopped() const { return stop != nullptr && stop->load(std::memory_order_relaxed); }

  template <typename AnyPlayer>
  void play_stretches(AnyPlayer& player, Games stretch, Dealer& dealer, KeysMet& keys, const LowestFailure& failure) {
    while (stretch.count > 0) {
      const auto start = std::chrono::steady_clock::now();
      played += player.play(stretch, stop);
      platform::let_tick();
      if (arena.threads() > 1) player.report_keys(keys);
      if (stopped() || failure.any()) return;
      stretch = dealer.deal(next_stretch(stretch.count, std::chrono::steady_clock::now() - start));
    }
  }

  template <typename Totals, typename MakePlayer>
  Totals play(Games games, const MakePlayer& make_player) {
    constexpr std::uint64_t first_stretch = 16;
    Dealer dealer(games, arena.threads());
    LowestFailure failure;
    KeysMet keys;
    std::mutex merging;
    std::optional<Totals> totals;
    arena.on_every_thread([&] {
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

  const std::atomic<bool>* stop;
  ThreadArena arena;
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
  parts_->arena.on_every_thread([&] {
    for (std::size_t index = next++; index < count && !failure.is_before(index); index = next++) {
      try {
        if (parts_->stopped()) throw Interrupted();
        job(index);
        platform::let_tick();
      } catch (...) {
        failure.note(index);
      }
    }
  });
  failure.rethrow();
}

void Runner::in_order(std::size_t count, const std::function<LastStep(std::size_t)>& job, std::size_t most_at_once) {
  LowestFailure failure;
  const auto attempt = [&](std::size_t index, const auto& work) {
    try {
      if (!failure.is_before(index)) work();
    } catch (...) {
      failure.note(index);
    }
  };
  const auto is_wanted = [&](std::size_t index) { return index < count && !failure.any(); };
  const auto perform = [&](std::size_t index) -> LastStep {
    LastStep last;
    attempt(index, [&] {
      if (parts_->stopped()) throw Interrupted();
      last = job(index);
      platform::let_tick();
    });
    return [&attempt, index, last = std::move(last)] {
      if (last) attempt(index, last);
    };
  };
  parts_->arena.in_order(is_wanted, perform, most_at_once);
  failure.rethrow();
}

int Runner::cores() { return ThreadArena::cores(); }

int Runner::threads() const { return parts_->arena.threads(); }

const std::atomic<bool>* Runner::stop_flag() const { return parts_->stop; }

std::uint64_t Runner::played() const { return parts_->played; }

}  // namespace sandtable::sim
