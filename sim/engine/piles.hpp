// Piles of cards in a game's memory; rules/compile/deck.hpp says how they lie.
#pragma once

#include <cstdint>
#include <string>

#include "rules/compile/code.hpp"

namespace sandtable::sim {

// Which card is at that position, from 0, if the pile is laid out in the order of the deck's list.
inline int card_at(const std::int32_t* pile, int position) {
  int card = 0;
  for (; position >= pile[1 + card]; ++card) position -= pile[1 + card];
  return card;
}

inline void add_cards(std::int32_t* pile, int card, int copies) {
  pile[0] += copies;
  pile[1 + card] += copies;
}

// As in "advance x2, volley".
std::string pile_words(const rules::Code& code, const rules::DeckLayout& deck, const std::int32_t* pile);

// The position of the card that was typed, or -1 if the pile has none.
int find_card(const rules::Code& code, const rules::DeckLayout& deck, const std::int32_t* pile,
              const std::string& typed);

// Before play, turns cards that the program cannot tell apart into copies of one.
void merge_alike_cards(const rules::Code& code, std::int32_t* memory);

}  // namespace sandtable::sim
