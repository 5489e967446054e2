#include "sim/engine/rows.hpp"

namespace sandtable::sim {

RowIndex::RowIndex(const std::vector<rules::RowId>& fixed, int counters) : slots_(counters), near_(counters) {
  for (const rules::RowId id : fixed) id.counter < 0 ? ids_.push_back(id) : static_cast<void>(add(id));
}

int RowIndex::add(rules::RowId id) {
  constexpr std::uint64_t most_slots = 1U << 17U;
  const int row = static_cast<int>(ids_.size());
  ids_.push_back(id);
  const std::uint64_t slot = slot_of(id.key);
  if (slot >= most_slots) return far_[id] = row;
  std::vector<int>& slots = slots_[id.counter];
  if (slot >= slots.size()) slots.resize(slot + 1);
  near_[id.counter] = {slots.data(), slots.size()};
  return slots[slot] = row;
}

int RowIndex::find_far(rules::RowId id) const {
  const auto found = far_.find(id);
  return found == far_.end() ? 0 : found->second;
}

}  // namespace sandtable::sim
