// Decks and hands. These throw BadInput.
#pragma once

#include <optional>
#include <vector>

#include "rules/compile/bind/bind.hpp"
#include "rules/compile/program.hpp"

namespace sandtable::rules {

// A deck, its discards or a hand.
struct Pile {
  int deck = 0;
  Ref at = nullptr;        // its first word, held
  DeckTable::Words block;  // of all the piles of that name
  const Hand* hand = nullptr;
  Ref owner = nullptr;  // of the hand
};

// card_piles.cpp
void lay_out_cards(Context& context, Program& program);
bool names_a_pile(Context& context, Scope& scope, const Syntax& syntax);
Pile bind_pile(Context& context, Scope& scope, const Syntax& syntax, Refs& steps);
// An empty pile of the same deck that no rule can name. Each owner of a hand has his own.
Pile spare_pile(Context& context, const Pile& like, Refs& steps);
Ref pile_size(Context& context, const Pile& pile);
Ref copies_in(Context& context, const Pile& pile, Ref place);
// One card by chance, which stays where it is. The pile must not be empty. A replay's own dice may name a `scripted`
// one.
Ref pick_card(Context& context, const Scope& scope, const Pile& pile, bool scripted);
// Refuses what can never be one of the deck's cards.
Ref bind_card(Context& context, Scope& scope, const Syntax& syntax, int deck);
void check_card_comparison(const Context& context, Ref left, Ref right, const Syntax& written);
// Refuses the name of a deck or a hand, with the form to write.
void refuse_misused_pile(const Context& context, const Syntax& name);

// card_steps.cpp
Ref bind_card_step(Context& context, Scope& scope, const Syntax& step);
Ref bind_drawn_card(Context& context, Scope& scope, const Syntax& draw);

// card_groups.cpp
Ref bind_card_function(Context& context, Scope& scope, const Syntax& call);
Ref bind_card_loop(Context& context, Scope& scope, const Step& step);
Ref bind_in_pile(Context& context, Scope& scope, const Syntax& syntax);

// card_kinds.cpp
// The formula's value when `card` is each of the labels; nothing if it depends on anything else.
std::optional<std::vector<int>> for_each_card(const Context& context, Ref formula, Ref card, const Labels& labels);
// Completes Code::cards, once everything is bound.
void settle_card_kinds(Context& context, const Program& program);

}  // namespace sandtable::rules
