// Numbers the rows that games add to: first those that instructions name, then others as their keys are met.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "rules/compile/measure_plan.hpp"

namespace sandtable::sim {

class RowIndex {
 public:
  static constexpr std::size_t most_rows = 300'000;

  // One counter's rows for keys near 0, by their slots. Machine code reads these.
  struct NearRows {
    const int* rows = nullptr;
    std::uint64_t size = 0;
  };
  // Keys of both signs take turns: 0, -1, 1, -2, ...
  static constexpr std::uint64_t slot_of(std::int64_t key) {
    return static_cast<std::uint64_t>(key * 2 ^ (key >> 63U));
  }

  RowIndex(const std::vector<rules::RowId>& fixed, int counters);
  RowIndex(const RowIndex&) = delete;
  RowIndex& operator=(const RowIndex&) = delete;
  ~RowIndex() = default;

  // The spare row if it has not been added.
  [[nodiscard]] int find(rules::RowId id) const {
    const NearRows& near = near_[id.counter];
    return slot_of(id.key) < near.size ? near.rows[slot_of(id.key)] : find_far(id);
  }
  int add(rules::RowId id);

  [[nodiscard]] const std::vector<rules::RowId>& ids() const { return ids_; }
  [[nodiscard]] const NearRows* near_rows() const { return near_.data(); }

 private:
  [[nodiscard, gnu::noinline]] int find_far(rules::RowId id) const;

  std::vector<rules::RowId> ids_;
  std::vector<std::vector<int>> slots_;  // by counter
  std::vector<NearRows> near_;           // views of those
  std::map<rules::RowId, int> far_;
};

}  // namespace sandtable::sim
