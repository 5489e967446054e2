#include "sim/exact.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "platform/ticker.hpp"
#include "sim/engine/fault.hpp"
#include "sim/engine/interpreter.hpp"
#include "sim/engine/piles.hpp"
#include "sim/engine/rows.hpp"
#include "sim/exact/chances.hpp"
#include "sim/exact/frontier.hpp"
#include "sim/exact/progress.hpp"
#include "sim/exact/state_codec.hpp"
#include "sim/exact/thinning.hpp"

namespace sandtable::sim {
namespace {

constexpr int most_rounds = 200'000;  // of throws; games still in play then are left out
constexpr std::uint64_t states_before_thinning = 1'000'000;
constexpr std::size_t memory_worth_a_survey = 30'000'000;

// Means are sums over steps, so a game's counts need not be part of its state.
class Expectations : public Observer {
 public:
  Expectations(const rules::Program& program, const PoolChances& pools)
      : pools_(&pools),
        index_(program.code->fixed_rows, program.plan.counters),
        rows_(program.code->fixed_rows.size()) {}

  // The chance of the games whose counts come next.
  void weigh(double chance) { chance_ = chance; }

  bool add(std::int64_t row, std::int32_t amount) override {
    rows_[row] += chance_ * amount;
    return true;
  }
  void add_dice(double mean) { rows_[rules::dice_row] += mean; }
  std::span<const std::int64_t> kept_dice(int outcome) override { return pools_->kept_dice(outcome); }
  int row(rules::RowId id) override {
    if (const int found = index_.find(id); found != 0 || rows_.size() >= RowIndex::most_rows) return found;
    rows_.push_back(0);
    return index_.add(id);
  }

  [[nodiscard]] std::map<rules::RowId, double> means() const {
    std::map<rules::RowId, double> means;
    for (std::size_t row = 1; row < rows_.size(); ++row) {
      if (rows_[row] != 0) means[index_.ids()[row]] = rows_[row];
    }
    return means;
  }

 private:
  const PoolChances* pools_;
  RowIndex index_;
  std::vector<double> rows_;
  double chance_ = 0;
};

class Solver {
 public:
  Solver(const rules::Program& program, const ExactOptions& options)
      : options_(options),
        program_(program),
        state_(program_.start),
        paused_(program_.start),
        liveness_(program.code->instructions, program.code->entities, program.code->frame_size),
        codec_(program_, liveness_),
        chances_(program_, liveness_),
        progress_(*program.code),
        totals_(program, chances_.pools()) {}

  ExactResult solve() {
    merge_alike_cards(*program_.code, state_.memory());
    const bool paused = play_on(1, std::nullopt);
    const std::string start(paused ? codec_.encode(state_) : "");
    if (paused) keep(1);
    bool surveyed = false;
    for (int round = 0, instruction = -1; !waiting_.empty() && !result_.stopped; ++round) {
      // Throws of equal progress are taken in turns, so that none is taken again before the others have fed it.
      auto next = waiting_.upper_bound({reached_, instruction});
      const auto first =
          waiting_.extract(next != waiting_.end() && next->first.first == reached_ ? next : waiting_.begin());
      std::tie(reached_, instruction) = first.key();
      if (memory_ > memory_worth_a_survey && !std::exchange(surveyed, true)) survey(start);
      for (std::size_t index = 0; index < first.mapped().size() && !result_.stopped; ++index) {
        if (round < most_rounds) {
          branch(first.mapped().state(index), first.mapped().chance(index));
        } else {
          result_.left_out += first.mapped().chance(index);
        }
      }
      memory_ -= first.mapped().memory();
    }
    result_.rows = totals_.means();
    return std::move(result_);
  }

 private:
  // Whether the game paused at another throw.
  bool play_on(double chance, std::optional<int> value) {
    try {
      totals_.weigh(chance);
      return play_to_throw(program_, state_, totals_, value) != Stopped::at_end;
    } catch (const Fault& fault) {
      rules::Diagnostic error = fault.describe(*program_.code);
      throw rules::BadInput(std::move(error.place), error.message + " (in some of the games that the dice allow)");
    }
  }

  void keep(double chance) {
    Frontier& frontier = waiting_[{std::max(progress_.of(state_), reached_), state_.status().next}];
    memory_ -= frontier.memory();
    frontier.add(codec_.encode(state_), chance);
    memory_ += frontier.memory();
    // To grow, a frontier holds its old room and twice as much again.
    if (memory_ + 2 * frontier.memory() > options_.memory_limit) give_up();
  }

  void branch(std::string_view game, double chance) {
    const double least = result_.states < states_before_thinning ? options_.negligible : options_.negligible_when_large;
    codec_.decode(game, paused_);
    for (const Outcome& outcome : chances_.outcomes(paused_)) {
      double weight = std::max(chance * outcome.chance, least_chance);
      result_.rarest = std::min(result_.rarest, weight);
      if (weight < least) {
        if (chance != least) result_.left_out += weight;  // a stand-in has been counted already
        weight = thinning_.weight(weight, least);
      }
      if (weight == 0) continue;
      state_.copy_all_but_dice(paused_);
      if (play_on(weight, outcome.value)) keep(weight);
    }
    totals_.add_dice(chance * chances_.uncounted_dice());
    if (++result_.states > options_.most_states) give_up();
    if (result_.states % 64 == 0) platform::let_tick();
    result_.stopped = options_.stop != nullptr && options_.stop->load(std::memory_order_relaxed);
  }

  // Plays sample games side by side. If for many throws no two of them are in the same state, the likely states
  // alone number tens of millions, and there is no need to fill the memory to find that out.
  void survey(std::string_view start) {
    constexpr std::size_t games = 8192;
    constexpr int telling_streak = 20;
    std::vector<std::string> sample(games, std::string(start));
    std::uint64_t position = 0;
    for (int throws = 0, streak = 0; sample.size() > games / 2 && throws < 10 * telling_streak; ++throws) {
      Frontier distinct;
      std::erase_if(sample, [&](std::string& game) {
        codec_.decode(game, state_);
        double luck = next_fraction(position);
        const auto& outcomes = chances_.outcomes(state_);
        const auto drawn = std::find_if(outcomes.begin(), outcomes.end() - 1,
                                        [&](const Outcome& one) { return (luck -= one.chance) < 0; });
        if (!play_on(0, drawn->value)) return true;
        distinct.add(game = codec_.encode(state_), 1);
        return false;
      });
      streak = distinct.size() == sample.size() ? streak + 1 : 0;
      if (streak == telling_streak) give_up();
      if (distinct.memory() > options_.memory_limit / 8) return;
    }
  }

  [[noreturn]] void give_up() const {
    throw TooManyStates(
        fmt::format("this game can reach too many different states to solve exactly within the limit of {} MB; "
                    "use 'run', or try fewer figures or turns",
                    options_.memory_limit >> 20U));
  }

  ExactOptions options_;
  LoadedProgram program_;
  GameState state_, paused_;
  Thinning thinning_;
  rules::Liveness liveness_;
  StateCodec codec_;
  Chances chances_;
  Progress progress_;
  std::map<std::pair<std::int64_t, int>, Frontier> waiting_;  // by progress, then instruction
  std::int64_t reached_ = 0;
  std::size_t memory_ = 0;
  Expectations totals_;
  ExactResult result_;
};

}  // namespace

ExactResult solve_exactly(const rules::Program& program, const ExactOptions& options) {
  return Solver(program, options).solve();
}

}  // namespace sandtable::sim
