// Where games put their counts. Each game of a batch has a lane of rows. When the batch is closed the lanes are
// transposed, so that sums, squares and products are taken for all its games at once, in vectors.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "rules/compile/program.hpp"
#include "rules/formula/syntax.hpp"
#include "sim/engine/rows.hpp"
#include "sim/tally.hpp"

namespace sandtable::sim {

class Ledger {
 public:
  static constexpr int lanes = 64;

  explicit Ledger(const rules::Program& program);

  // That game's rows. Making a row may move them.
  [[nodiscard]] std::int32_t* lane(int game) { return &by_game_[game * room_]; }
  [[nodiscard]] int game_at(const std::int32_t* lane) const {
    return static_cast<int>((lane - by_game_.data()) / room_);
  }
  [[nodiscard]] int find_row(RowId id) const { return index_.find(id); }
  [[nodiscard]] const RowIndex& index() const { return index_; }
  [[gnu::noinline]] int row(RowId id);  // the spare row if there is no room for another

  // The sum over this batch of one of its rows times one of another ledger's.
  [[nodiscard]] Wide product(int row, const Ledger& other, int other_row) const;
  void close_batch(int games);
  void discard_batch();
  void discard_game(int game);
  Tally take();

 private:
  struct alignas(16) Packed : std::array<std::int16_t, lanes> {};  // any more, and a sweep fragments glibc's heap
  enum class Size : std::uint8_t { zero, small, large };
  struct Product {
    int top = 0, bottom = 0;
    Wide total = 0;
  };

  void pair_with_divisors(int top);
  void make_room();
  void pack_rows();
  void add_large_counts(int row);

  const rules::MeasurePlan* plan_;
  std::vector<std::vector<int>> series_by_top_;
  RowIndex index_;
  std::size_t room_ = 0;  // for rows, in each lane
  std::vector<std::int32_t> by_game_;
  std::vector<Packed> packed_;  // by row; of use only where its counts are small
  std::vector<Size> sizes_;
  std::vector<Sums> sums_;
  std::vector<Product> products_;
  std::uint64_t games_ = 0;
};

// One game's counts.
struct Lane {
  Lane(Ledger& of, int game) : ledger(&of), counts(of.lane(game)) {}

  void add(std::int64_t row, std::int32_t amount) const { counts[row] += amount; }
  [[nodiscard]] bool add_checked(std::int64_t row, std::int32_t amount) const {
    const std::int64_t sum = std::int64_t{counts[row]} + amount;
    counts[row] = static_cast<std::int32_t>(sum);
    return sum >= -rules::largest_number && sum <= rules::largest_number;
  }
  int row(RowId id) {
    if (const int found = ledger->find_row(id); found != 0) [[likely]]
      return found;
    const int game = ledger->game_at(counts);
    const int made = ledger->row(id);
    counts = ledger->lane(game);
    return made;
  }

  Ledger* ledger;
  std::int32_t* counts;
};

}  // namespace sandtable::sim
