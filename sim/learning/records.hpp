// Decisions kept after their games, to learn from.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rules/strategy/choice.hpp"

namespace sandtable::sim {

class Records {
 public:
  static constexpr int unknown = -1;

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] bool empty() const { return entries_.empty(); }

  // The spans last until the next change.
  [[nodiscard]] rules::Decision decision(std::size_t record) const {
    const Entry& entry = entries_[record];
    const std::int32_t* first = values_.data() + entry.first_value;
    return {.choice = entry.choice,
            .side = entry.side,
            .options = {first, entry.options},
            .seen = {first + entry.options, entry.seen},
            .seen_of_options = {first + entry.options + entry.seen, entry.seen_of_options},
            .scripted = entry.scripted};
  }
  // `unknown` where the player strayed from his plan.
  [[nodiscard]] int taken(std::size_t record) const { return entries_[record].taken; }
  [[nodiscard]] std::span<const float> scores(std::size_t record) const {
    return {ratings_.data() + entries_[record].first_rating, entries_[record].options};
  }
  [[nodiscard]] std::span<const float> chances(std::size_t record) const {
    return {scores(record).data() + entries_[record].options, entries_[record].options};
  }

  void add(const rules::Decision& decision, int taken, std::span<const float> scores, std::span<const float> chances) {
    entries_.push_back({decision.choice, decision.side, decision.scripted, taken, values_.size(), ratings_.size(),
                        decision.options.size(), decision.seen.size(), decision.seen_of_options.size()});
    for (const auto part : {decision.options, decision.seen, decision.seen_of_options}) {
      values_.insert(values_.end(), part.begin(), part.end());
    }
    for (const auto part : {scores, chances}) ratings_.insert(ratings_.end(), part.begin(), part.end());
  }
  void add(const Records& other, std::size_t record) {
    add(other.decision(record), other.taken(record), other.scores(record), other.chances(record));
  }
  void add_all(const Records& other) {
    for (std::size_t record = 0; record < other.size(); ++record) add(other, record);
  }

  void keep_first(std::size_t count) {
    if (count >= size()) return;
    values_.resize(entries_[count].first_value);
    ratings_.resize(entries_[count].first_rating);
    entries_.resize(count);
  }

 private:
  struct Entry {
    int choice, side, scripted, taken;
    std::size_t first_value, first_rating, options, seen, seen_of_options;
  };

  std::vector<Entry> entries_;
  std::vector<std::int32_t> values_;
  std::vector<float> ratings_;
};

}  // namespace sandtable::sim
