// Where games put their counts. Each game of a batch has a lane of rows. When the batch is closed they are turned
// round, so that sums, squares and products are taken for all its games at once, in vectors.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "rules/compile/program.hpp"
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
  [[nodiscard]] int near_row(RowId id) const { return index_.find_near(id); }
  int row(RowId id);  // 0 if there is no room for another

  // The sum over this batch of one of its rows times one of another ledger's.
  [[nodiscard]] Wide product(int row, const Ledger& other, int other_row) const;
  void close_batch(int games);
  void discard_batch();
  void discard_first_game();
  Tally take();

 private:
  template <typename Number>
  struct alignas(16) Lanes : std::array<Number, lanes> {};  // any more, and a sweep's players fragment glibc's heap
  enum class Size : std::uint8_t { zero, small, large };
  struct Product {
    int top = 0, bottom = 0;
    Wide total = 0;
  };

  void pair_with_divisors(int top);
  void make_room();
  void transpose();

  const rules::MeasurePlan* plan_;
  std::vector<std::vector<int>> series_by_top_;
  RowIndex index_;
  std::size_t room_ = 0;  // for rows, in each lane
  std::vector<std::int32_t> by_game_;
  std::vector<Lanes<std::int32_t>> counts_;
  std::vector<Lanes<std::int16_t>> packed_;
  std::vector<Size> sizes_;
  std::vector<Sums> sums_;
  std::vector<Product> products_;
  std::uint64_t games_ = 0;
};

}  // namespace sandtable::sim
