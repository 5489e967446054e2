// Where games put their counts. Each game of a batch has a lane in every row, so that sums, squares and products
// are taken for the whole batch at once, in vectors, and cost a game almost nothing.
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

  // Row r of that game is at [r * lanes]. Making a row may move it.
  [[nodiscard]] std::int32_t* lane(int game) { return counts_[0].data() + game; }
  [[nodiscard]] int find_row(RowId id) const { return index_.find(id); }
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

  const rules::MeasurePlan* plan_;
  std::vector<std::vector<int>> series_by_top_;
  RowIndex index_;
  std::vector<Lanes<std::int32_t>> counts_;
  std::vector<Lanes<std::int16_t>> packed_;
  std::vector<Size> sizes_;
  std::vector<Moments> moments_;
  std::vector<Product> products_;
  std::uint64_t games_ = 0;
};

}  // namespace sandtable::sim
