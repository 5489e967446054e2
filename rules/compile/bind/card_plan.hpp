// What the binder knows of decks and hands: where they lie in memory, and which cards the rules tell apart.
#pragma once

#include <cstddef>
#include <unordered_set>
#include <vector>

#include "rules/book/rulebook.hpp"
#include "rules/compile/ir.hpp"

namespace sandtable::rules {

// Sorts a deck's cards into kinds, within which any card plays as any other. Cards are known by their places.
class CardKinds {
 public:
  explicit CardKinds(std::size_t cards) : first_alike_(cards) {}

  // Something gives these answers, one for each card.
  void tell_apart(const std::vector<int>& answers);
  void single_out(int card);
  // Something takes the first of these that a pile has, so a kind must lie together among them.
  void keep_order(std::vector<int> cards);

  // For each card, the first of its kind.
  [[nodiscard]] std::vector<int> settle();

 private:
  std::vector<int> first_alike_;
  std::vector<std::vector<int>> orders_;
};

struct DeckPlan {
  const ProfileSet* set = nullptr;
  const Labels* cards = nullptr;
  const Labels* cards_or_none = nullptr;
  int discards = 0;  // a pile
  int size = 0;      // with every copy
  CardKinds kinds{0};

  [[nodiscard]] int card_count() const { return static_cast<int>(cards->size()); }
};

struct CardPlan {
  std::vector<DeckPlan> decks;         // as in Code::cards
  std::vector<int> hands;              // the pile of each hand's first owner
  std::unordered_set<Ref> from_piles;  // look-ups that give a card because a pile holds it
};

}  // namespace sandtable::rules
