// Adds the operations on cards to the processor.
#pragma once

#include <algorithm>
#include <functional>

#include "sim/engine/piles.hpp"
#include "sim/engine/pool_processor.hpp"

namespace sandtable::sim {

inline Throw throw_of(const op::pick_card& o, const std::int64_t* registers) {
  return {.kind = Throw::Kind::card,
          .stream = registers[o.thrower] + o.stream,
          .faces = static_cast<int>(registers[o.size])};
}

template <typename Host>
class CardProcessor : public PoolProcessor<Host> {
 public:
  CardProcessor(const OperandReader& reader, Host host) : PoolProcessor<Host>(reader, host) {}

  using PoolProcessor<Host>::run;
  void run(op::pick_card o) {
    const Throw asked = throw_of(o, this->frame());
    const int position = this->host().outcome(asked, this->streams()[asked.stream], this->status().dice_key);
    this->reg(o.result) = deck(o.deck).labels[card_at(pile(o.pile), position)];
  }
  void run(op::move_card o) {
    const int card = deck(o.deck).by_label[this->reg(o.card)];
    if (card == rules::blank_card) return;
    this->require(card != rules::foreign_card && pile(o.from)[1 + card] > 0, Fault::Kind::no_such_card);
    add_cards(pile(o.from), card, -1);
    if (this->reg(o.to) != rules::no_pile) add_cards(pile(o.to), card, 1);
  }
  void run(op::move_pile o) {
    std::int32_t* from = pile(o.from);
    std::int32_t* to = pile(o.to);
    if (from == to) return;
    const std::size_t words = 1 + deck(o.deck).labels.size();
    if (this->reg(o.to) != rules::no_pile) std::transform(from, from + words, to, to, std::plus());
    std::fill_n(from, words, 0);
  }
  void run(op::require_empty o) { this->require(this->reg(o.size) == 0, Fault::Kind::loop_within_itself); }

 private:
  [[nodiscard]] const rules::DeckLayout& deck(int number) const { return this->program().code->cards.decks[number]; }
  [[nodiscard]] std::int32_t* pile(rules::Register input) const { return this->memory() + this->reg(input); }
};

}  // namespace sandtable::sim
