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

  RowIndex(const std::vector<rules::RowId>& fixed, int counters) : near_(counters) {
    for (const rules::RowId id : fixed) id.counter < 0 ? ids_.push_back(id) : static_cast<void>(add(id));
  }

  // 0, the spare row, if it has not been added.
  [[nodiscard]] int find(rules::RowId id) const {
    const int row = find_near(id);
    return row != 0 ? row : find_far(id);
  }

  // The same for the keys that are quick to find; 0 for the rest.
  [[nodiscard]] int find_near(rules::RowId id) const {
    const std::vector<int>& near = near_[id.counter];
    return static_cast<std::uint32_t>(id.key) < near.size() ? near[id.key] : 0;
  }

  [[gnu::noinline]] int add(rules::RowId id) {
    const int row = static_cast<int>(ids_.size());
    ids_.push_back(id);
    if (id.key < 0 || id.key >= most_near_keys) return far_[id] = row;
    std::vector<int>& near = near_[id.counter];
    if (id.key >= std::ssize(near)) near.resize(id.key + 1);
    return near[id.key] = row;
  }

  [[nodiscard]] const std::vector<rules::RowId>& ids() const { return ids_; }

 private:
  static constexpr int most_near_keys = 1 << 16;

  [[nodiscard, gnu::noinline]] int find_far(rules::RowId id) const {
    const auto found = far_.find(id);
    return found == far_.end() ? 0 : found->second;
  }

  std::vector<rules::RowId> ids_;
  std::vector<std::vector<int>> near_;  // by counter, then key
  std::map<rules::RowId, int> far_;
};

}  // namespace sandtable::sim
