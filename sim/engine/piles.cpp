#include "sim/engine/piles.hpp"

#include <fmt/format.h>

#include <utility>

#include "rules/text/spelling.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::sim {

std::string pile_words(const rules::Code& code, const rules::DeckLayout& deck, const std::int32_t* pile) {
  std::string words;
  for (std::size_t card = 0; card < deck.labels.size(); ++card) {
    const int copies = pile[1 + card];
    if (copies == 0) continue;
    if (!words.empty()) words += ", ";
    words += code.labels[deck.labels[card]];
    if (copies > 1) words += fmt::format(" x{}", copies);
  }
  return words.empty() ? std::string(rules::empty_hand) : words;
}

int find_card(const rules::Code& code, const rules::DeckLayout& deck, const std::int32_t* pile,
              const std::string& typed) {
  const std::string sought = rules::loosely_spelt(typed);
  int position = 0;
  for (std::size_t card = 0; card < deck.labels.size(); position += pile[1 + card++]) {
    if (pile[1 + card] > 0 && rules::loosely_spelt(code.labels[deck.labels[card]]) == sought) return position;
  }
  return -1;
}

void merge_alike_cards(const rules::Code& code, std::int32_t* memory) {
  for (const rules::DeckLayout& deck : code.cards.decks) {
    std::int32_t* copies = memory + deck.pile + 1;
    for (std::size_t card = 0; card < deck.alike.size(); ++card) {
      const int moved = std::exchange(copies[card], 0);
      copies[deck.alike[card]] += moved;
    }
  }
}

}  // namespace sandtable::sim
