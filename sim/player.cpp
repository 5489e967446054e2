#include "sim/player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/engine/fault.hpp"
#include "sim/engine/interpreter.hpp"
#include "sim/native/native_code.hpp"

namespace sandtable::sim {
namespace {

bool is_set(const std::atomic<bool>* stop) { return stop != nullptr && stop->load(std::memory_order_relaxed); }

// Calls play(game, lane) for each game and close(games) for each batch; returns how many were played.
template <typename Play, typename Close>
std::uint64_t in_batches(Games games, const std::atomic<bool>* stop, const Play& play, const Close& close) {
  std::uint64_t played = 0;
  while (played < games.count && !is_set(stop)) {
    int lane = 0;
    for (; lane < Ledger::lanes && played < games.count && !is_set(stop); ++lane) play(games.first + played++, lane);
    close(lane);
  }
  return played;
}

// It points at the split with the most keys. No one game is to blame, so none is named.
template <typename Rows>
[[noreturn]] void refuse_keys(const rules::Program& program, const Rows& rows) {
  std::vector<int> keys(program.plan.counters);
  for (const RowId& row : rows) keys[std::max(row.counter, 0)] += 1;
  const rules::Instruction* worst = nullptr;
  const auto keys_of = [&](const rules::Instruction& one) { return keys[one.as<rules::op::add_keyed>().counter]; };
  for (const rules::Instruction& one : program.code->instructions) {
    if (one.op == rules::Op::add_keyed && (worst == nullptr || keys_of(one) > keys_of(*worst))) worst = &one;
  }
  throw rules::BadInput(rules::Diagnostics{Fault{Fault::Kind::too_many_keys, worst}.describe(*program.code)});
}

}  // namespace

void KeysMet::add(const rules::Program& program, std::span<const RowId> rows) {
  const std::scoped_lock lock(mutex_);
  std::set<RowId>& met = by_program_[&program];
  met.insert(rows.begin(), rows.end());
  if (!met.empty() && program.code->fixed_rows.size() + met.size() > RowIndex::most_rows) refuse_keys(program, met);
}

PlayError::PlayError(rules::Place place, const std::string& cause, std::uint64_t seed, std::uint64_t game)
    : BadInput(std::move(place), fmt::format("{} (in game {}; to see it, use 'replay' with --seed {} --trial {})",
                                             cause, game, seed, game)),
      game_(game) {}

PlayError::PlayError(rules::Place place, std::string message, std::uint64_t game)
    : BadInput(std::move(place), std::move(message)), game_(game) {}

bool has_native_engine() { return NativeCode::is_available(); }

struct Player::Parts {
  Parts(const rules::Program& program, Engine engine)
      : loaded(program),
        state(loaded.start),
        ledger(program),
        native(engine == Engine::native ? NativeCode::compile(loaded) : nullptr) {}

  void play(std::uint64_t seed, std::uint64_t game, int lane) {
    state.restart(loaded.start, game_key(seed, game));
    if (native) {
      if (native->play_to_end(state, {ledger, lane})) return;
      ledger.discard_game(lane);
      state.restart(loaded.start, game_key(seed, game));
    }
    interpret(seed, game, lane);
  }

  void interpret(std::uint64_t seed, std::uint64_t game, int lane) {
    ++interpreted_games;
    try {
      play_to_end(loaded, state, {ledger, lane});
    } catch (const Fault& fault) {
      ledger.discard_batch();
      if (fault.kind == Fault::Kind::too_many_keys) refuse_keys(*loaded.program, ledger.index().ids());
      rules::Diagnostic error = fault.describe(*loaded.code);
      throw PlayError(std::move(error.place), error.message, seed, game);
    }
  }

  LoadedProgram loaded;
  GameState state;
  Ledger ledger;
  std::unique_ptr<NativeCode> native;
  std::uint64_t interpreted_games = 0;
  std::size_t rows_reported = loaded.code->fixed_rows.size();
};

Player::Player(const rules::Program& program, Engine engine) : parts_(std::make_unique<Parts>(program, engine)) {}
Player::Player(Player&&) noexcept = default;
Player& Player::operator=(Player&&) noexcept = default;
Player::~Player() = default;

std::uint64_t Player::play(Games games, const std::atomic<bool>* stop) {
  return in_batches(
      games, stop, [&](std::uint64_t game, int lane) { parts_->play(games.seed, game, lane); },
      [&](int count) { parts_->ledger.close_batch(count); });
}

void Player::report_keys(KeysMet& met) {
  const std::span rows(parts_->ledger.index().ids());
  met.add(*parts_->loaded.program, rows.subspan(std::exchange(parts_->rows_reported, rows.size())));
}

Tally Player::take() { return parts_->ledger.take(); }

std::int32_t Player::probe(std::uint64_t seed, std::uint64_t game) {
  parts_->play(seed, game, 0);
  parts_->ledger.discard_game(0);
  return parts_->state.status().probe;
}

std::uint64_t Player::interpreted_games() const { return parts_->interpreted_games; }

PairedPlayer::PairedPlayer(const rules::Program& base, const rules::Program& variant, std::vector<RowPair> pairs,
                           Engine engine)
    : base_(base, engine), variant_(variant, engine), pairs_(std::move(pairs)) {
  std::ranges::sort(pairs_);
  pairs_.erase(std::unique(pairs_.begin(), pairs_.end()), pairs_.end());
  products_.resize(pairs_.size());
}

std::uint64_t PairedPlayer::play(Games games, const std::atomic<bool>* stop) {
  Ledger& base = base_.parts_->ledger;
  Ledger& variant = variant_.parts_->ledger;
  const auto play_both = [&](std::uint64_t game, int lane) {
    base_.parts_->play(games.seed, game, lane);
    variant_.parts_->play(games.seed, game, lane);
  };
  return in_batches(games, stop, play_both, [&](int count) {
    for (std::size_t index = 0; index < pairs_.size(); ++index) {
      products_[index] +=
          base.product(base.find_row(pairs_[index].first), variant, variant.find_row(pairs_[index].second));
    }
    base.close_batch(count);
    variant.close_batch(count);
  });
}

void PairedPlayer::report_keys(KeysMet& met) {
  base_.report_keys(met);
  variant_.report_keys(met);
}

PairedTally PairedPlayer::take() {
  PairedTally tally{.base = base_.take(), .variant = variant_.take()};
  for (std::size_t index = 0; index < pairs_.size(); ++index) {
    if (products_[index] != 0) tally.products.emplace(pairs_[index], std::exchange(products_[index], 0));
  }
  return tally;
}

}  // namespace sandtable::sim
