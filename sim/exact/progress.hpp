// How far a game has come, judged from its state alone. Taking games in this order lets those that reached one
// state by different numbers of throws meet before they go on. A poor judgement costs time, never accuracy.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "sim/engine/game_state.hpp"

namespace sandtable::sim {

// The sum of how far each word has moved from its start, over the words that are only ever added to.
class Progress {
 public:
  explicit Progress(const rules::Code& code) : start_(&code.memory) {
    using rules::Op;
    std::vector<bool> overwritten(code.memory.size() + code.entities.figures);
    for (const rules::Instruction& one : code.instructions) {
      if (one.op == Op::store) {
        const auto store = one.as<rules::op::store>();
        std::fill_n(overwritten.begin() + std::max(store.word, 0),
                    store.owner == rules::zero_register ? 1 : code.entities.figures, true);
      } else if (one.op == Op::clear_if_zero) {
        const auto clear = one.as<rules::op::clear_if_zero>();
        std::fill_n(overwritten.begin() + clear.first, clear.length, true);
      }
    }
    for (const rules::DeckTable::Words& piles : code.cards.piles)
      std::fill_n(overwritten.begin() + piles.first, piles.count, true);
    std::fill_n(overwritten.begin() + code.menus.first, code.menus.size, true);
    for (int word = code.entities.size(); word < std::ssize(code.memory); ++word) {
      if (!overwritten[word]) words_.push_back(word);
    }
  }

  [[nodiscard]] std::int64_t of(const GameState& state) const {
    std::int64_t sum = 0;
    for (const int word : words_) sum += std::abs(std::int64_t{state.memory()[word]} - (*start_)[word]);
    return sum;
  }

 private:
  const std::vector<std::int32_t>* start_;
  std::vector<int> words_;
};

}  // namespace sandtable::sim
