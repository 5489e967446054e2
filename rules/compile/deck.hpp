// Decks as the engines see them. No order of cards is kept: a pile (a deck, its discards or a hand) is a word of memory
// for its size, and then one for its copies of each card.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sandtable::rules {

constexpr int no_pile = 0;  // cards that are moved there are gone
constexpr int blank_card = -1, foreign_card = -2;
constexpr std::string_view empty_hand = "no cards";

struct DeckLayout {
  std::string name;
  int pile = 0;               // where all its cards start
  std::vector<int> labels;    // of its cards, as written
  std::vector<int> by_label;  // each label's place among those, or else blank_card or foreign_card
  std::vector<int> alike;     // for each card, the first that the program cannot tell from it
};

struct DeckTable {
  struct Words {
    int first = 0, count = 0;
  };

  std::vector<DeckLayout> decks;
  std::vector<Words> piles;  // all the memory that holds cards
};

}  // namespace sandtable::rules
