// How far a game has come, judged from its state alone. Taking games in this order lets those that reached one
// state by different numbers of throws meet before they go on. A poor judgement costs time, never accuracy.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <vector>

#include "sim/engine/stage.hpp"

namespace sandtable::sim {

// The sum of how far each word has moved from its start, over the words that are only ever added to.
class Progress {
 public:
  explicit Progress(const rules::Code& code) : start_(&code.memory) {
    using rules::Op;
    std::vector<bool> overwritten(code.memory.size() + code.entities.figures);
    for (const rules::Instruction& one : code.instructions) {
      const int stored = one.in[0] == rules::zero_register ? 1 : code.entities.figures;
      const int count = one.op == Op::clear ? one.k[1] : one.op == Op::store ? stored : 0;
      for (int word = 0; word < count; ++word) overwritten[one.k[0] + word] = true;
    }
    for (int word = code.entities.size(); word < std::ssize(code.memory); ++word) {
      if (!overwritten[word]) words_.push_back(word);
    }
  }

  [[nodiscard]] std::int64_t of(const GameState& state) const {
    std::int64_t sum = 0;
    for (const int word : words_) sum += std::abs(std::int64_t{state.memory[word]} - (*start_)[word]);
    return sum;
  }

 private:
  const std::vector<std::int32_t>* start_;
  std::vector<int> words_;
};

}  // namespace sandtable::sim
