// Distinct paused games, each with its chance, in the order first met.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable::sim {

class Frontier {
 public:
  // Returns the state's place.
  std::uint32_t add(std::string_view state, double chance = 0) {
    if (2 * entries_.size() >= slots_.size()) grow();
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(state));
    std::size_t at = hash & (slots_.size() - 1);
    for (; slots_[at].entry != 0; at = (at + 1) & (slots_.size() - 1)) {
      if (slots_[at].hash != hash || this->state(slots_[at].entry - 1) != state) continue;
      entries_[slots_[at].entry - 1].chance += chance;
      return slots_[at].entry - 1;
    }
    bytes_ += state;
    entries_.push_back({bytes_.size(), chance});
    slots_[at] = {hash, static_cast<std::uint32_t>(entries_.size())};
    return slots_[at].entry - 1;
  }

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] double chance(std::size_t index) const { return entries_[index].chance; }
  [[nodiscard]] std::string_view state(std::size_t index) const {
    const std::size_t begin = index == 0 ? 0 : entries_[index - 1].end;
    return std::string_view(bytes_).substr(begin, entries_[index].end - begin);
  }
  [[nodiscard]] std::size_t memory() const {
    if (entries_.empty()) return 0;
    return sizeof(Frontier) + bytes_.capacity() + entries_.capacity() * sizeof(Entry) +
           slots_.capacity() * sizeof(Slot);
  }

 private:
  struct Entry {
    std::size_t end = 0;
    double chance = 0;
  };
  struct Slot {
    std::uint32_t hash = 0, entry = 0;  // from 1
  };

  void grow() {
    std::vector<Slot> larger(std::max<std::size_t>(64, 2 * slots_.size()));
    for (const Slot& slot : slots_) {
      if (slot.entry == 0) continue;
      std::size_t at = slot.hash & (larger.size() - 1);
      while (larger[at].entry != 0) at = (at + 1) & (larger.size() - 1);
      larger[at] = slot;
    }
    slots_ = std::move(larger);
  }

  std::string bytes_;
  std::vector<Entry> entries_;
  std::vector<Slot> slots_;
};

}  // namespace sandtable::sim
