// The interpreter's Table for ordinary play: random dice, and counts in one lane of a ledger.
#pragma once

#include <array>
#include <cstdint>

#include "rules/formula/syntax.hpp"
#include "sim/engine/dice.hpp"
#include "sim/engine/ledger.hpp"

namespace sandtable::sim {

class LedgerLane {
 public:
  LedgerLane(Ledger& ledger, int game) : ledger_(&ledger), counts_(ledger.lane(game)) {}

  void add(std::int64_t row, std::int32_t amount) { counts_[row] += amount; }
  bool add_checked(std::int64_t row, std::int32_t amount) {
    std::int32_t& count = counts_[row];
    const std::int64_t sum = std::int64_t{count} + amount;
    count = static_cast<std::int32_t>(sum);
    return sum >= -rules::largest_number && sum <= rules::largest_number;
  }
  [[nodiscard]] int near_row(RowId id) const { return ledger_->near_row(id); }
  int row(RowId id) {
    if (const int found = ledger_->find_row(id); found != 0) [[likely]]
      return found;

    const int game = ledger_->game_at(counts_);
    const int made = ledger_->row(id);
    counts_ = ledger_->lane(game);
    return made;
  }

 private:
  Ledger* ledger_;
  std::int32_t* counts_;
};

class RandomTable : public LedgerLane {
 public:
  RandomTable(LedgerLane lane, std::uint64_t* streams, std::uint64_t game)
      : LedgerLane(lane), streams_(streams), game_(game) {}

  static bool ready() { return true; }
  static void note(int /*number*/, const std::int64_t* /*values*/) {}

  int roll(std::int64_t stream, int dice, int faces) {
    std::uint64_t bits = next_bits(streams_[stream], game_);
    int total = take_face(bits, faces);
    if (dice == 1) [[likely]]
      return total;
    for (int die = 1; die < dice; ++die) total += take_face(bits, faces);
    return total;
  }
  int pool(std::int64_t stream, int dice, int faces, rules::Pool reading, std::int64_t number) {
    return throw_pool(streams_[stream], game_, dice, faces, reading, number);
  }
  int draw(std::int64_t stream, int count) { return count > 1 ? draw_index(streams_[stream], game_, count) : 0; }

 private:
  std::uint64_t* streams_;
  std::uint64_t game_;
};

}  // namespace sandtable::sim
