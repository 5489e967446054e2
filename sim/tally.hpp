// Totals over games. They are whole numbers merged by addition, so no order of games or threads can change them.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "rules/compile/measure_plan.hpp"

namespace sandtable::sim {

// A game's count fits 32 bits, so squares summed over 2^64 games fit here.
__extension__ using Wide = __int128;

using rules::RowId;
using RowPair = std::pair<RowId, RowId>;

struct Sums {
  Wide sum = 0, squares = 0;
  Wide below_zero = 0;  // what the games with a negative count took off the sum

  // The sum without signs. It tells counts that cancel from counts that are seldom made.
  [[nodiscard]] Wide magnitude() const { return sum + 2 * below_zero; }

  friend bool operator==(const Sums&, const Sums&) = default;
};

// Rows and products that are 0 in every game are absent.
struct Tally {
  std::uint64_t games = 0;
  std::map<RowId, Sums> rows;
  std::map<RowPair, Wide> products;  // of each cell's top and bottom

  void merge(const Tally& other);
  [[nodiscard]] Sums sums(RowId row) const;
  [[nodiscard]] Wide product(RowId top, RowId bottom) const;

  friend bool operator==(const Tally&, const Tally&) = default;
};

// Two programs over the same games.
struct PairedTally {
  Tally base, variant;
  std::map<RowPair, Wide> products;  // a row of the base times a row of the variant

  void merge(const PairedTally& other);
};

}  // namespace sandtable::sim
