// Piles of cards: where they lie in memory, and what names them.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rules/book/stats.hpp"
#include "rules/compile/bind/cards.hpp"
#include "rules/compile/bind/profiles.hpp"
#include "rules/text/limits.hpp"

namespace sandtable::rules {
namespace {

constexpr std::string_view discards_word = "discards";

int allocate_piles(Context& context, int words) {
  const int first = static_cast<int>(context.code.memory.size());
  for (int word = 0; word < words; ++word) context.allocate(Owner::game);
  context.code.cards.piles.push_back({first, words});
  return first;
}

int owners_of_hand(const Context& context, const Hand& hand) {
  const Entities& entities = context.code.entities;
  if (hand.of == Owner::game) return 1;
  return hand.of == Owner::figure ? entities.figures : entities.sides;
}

int deck_number(const Context& context, std::string_view name) {
  const std::vector<DeckLayout>& decks = context.code.cards.decks;
  const auto found = std::ranges::find(decks, name, &DeckLayout::name);
  return found == decks.end() ? -1 : static_cast<int>(found - decks.begin());
}

Ref bind_copies(Context& context, const ProfileSet& set, const Profile& card) {
  const StatSource source{&set, *find_column(set, copies_column)};
  context.profiles.use(source.heading());
  const Formula& formula = card.stats[source.column].value;
  if (!formula) return context.build.constant(0);
  const Syntax& written = tree(formula);
  const Ref label = profile_label(context, context.names.labels.declared(card.name), &set);
  const Ref copies =
      converted(context, read_stat(context, {}, label, source, written, Want::anything), Type::number, written);
  if (!copies->is_constant())
    refuse(written, "the copies of a card must be known before play; use numbers and parameters");
  if (copies->value() < 0 || copies->value() > limits::card_copies) {
    refuse(written,
           fmt::format("this is {}, but a card has from 0 to {} copies", copies->value(), limits::card_copies));
  }
  return copies;
}

void lay_out_deck(Context& context, const ProfileSet& set) {
  const int words = 1 + static_cast<int>(set.rows.size());
  DeckLayout layout{.name = set.name, .pile = allocate_piles(context, words)};
  DeckPlan plan{.set = &set, .discards = allocate_piles(context, words), .kinds = CardKinds(set.rows.size())};
  for (const Profile& card : set.rows) {
    layout.labels.push_back(context.names.labels.declared(card.name));
    const Ref copies = context.attempt([&] { return bind_copies(context, set, card); });
    if (copies == nullptr) continue;
    context.code.memory[layout.pile + layout.labels.size()] = copies->value();
    plan.size += copies->value();
  }
  context.code.memory[layout.pile] = plan.size;
  Labels or_none = layout.labels;
  or_none.push_back(blank_label(context));
  plan.cards = profile_labels(context, layout.labels, &set);
  plan.cards_or_none = profile_labels(context, std::move(or_none), &set);
  context.code.cards.decks.push_back(std::move(layout));
  context.cards.decks.push_back(std::move(plan));
}

// The deck that the syntax names, or whose discards it names; otherwise -1.
int deck_in(const Context& context, const Syntax& syntax) {
  if (syntax.who.empty()) return deck_number(context, syntax.word);
  return syntax.word == discards_word && syntax.who[0].is_bare_name() ? deck_number(context, syntax.who[0].word) : -1;
}

[[noreturn]] void refuse_unknown_pile(const Context& context, const Syntax& syntax) {
  std::vector<std::string> known = context.names.hands.names();
  for (const DeckLayout& deck : context.code.cards.decks)
    known.insert(known.end(), {deck.name, fmt::format("{}.{}", deck.name, discards_word)});
  std::string advice = suggestion(std::string(syntax.spelling()), known);
  if (context.names.attributes.find(syntax.word) != nullptr) advice = R"(; a hand is an attribute with "holds")";
  const int deck = syntax.who.empty() ? -1 : deck_number(context, syntax.who[0].word);
  if (deck >= 0 && find_column(*context.cards.decks[deck].set, syntax.word))
    advice = fmt::format("; for a column of the card, write (draw from {}).{}", syntax.who[0].word, syntax.word);
  if (known.empty()) advice = R"(; add a deck, as in "decks": {"orders": {"cards": {"advance": 6, "volley": 4}}})";
  refuse(syntax, fmt::format("'{}' is not a deck or a hand{}", syntax.spelling(), advice));
}

Pile bind_hand(Context& context, Scope& scope, const Hand& hand, const Syntax& syntax, Refs& steps) {
  Builder& build = context.build;
  const int deck = deck_number(context, hand.deck);
  const int words = 1 + context.cards.decks[deck].card_count();
  const int first = context.cards.hands[context.names.hands.index(hand)];
  const Ref who = bind_who(context, scope, syntax, steps);
  const Ref owner = build.hold(owner_index(context, {.of = hand.of}, who, syntax), steps);
  const int first_owner = hand.of == Owner::side ? context.code.entities.side(0) : 0;
  const Ref offset = build.arithmetic(Node::Kind::multiply, owner, build.constant(words), &syntax);
  return {.deck = deck,
          .at = build.hold(build.plus(offset, first - first_owner * words), steps),
          .block = {first, words * owners_of_hand(context, hand)},
          .hand = &hand,
          .owner = hand.of == Owner::game ? the_game(context) : owner};
}

Ref pile_word(Context& context, const Pile& pile, int offset, Ref index) {
  Node word = *context.build.load(offset, index);
  word.low = 0;
  word.high = context.cards.decks[pile.deck].size;
  return context.build.make(std::move(word));
}

// For "c is hearts", where a column was meant.
std::string column_advice(const ProfileSet& set, const std::string& label) {
  for (const StatColumn& column : set.columns) {
    if (std::ranges::count(column.labels, label) > 0)
      return fmt::format("; to ask about its {0}, write as in 'card.{0} is {1}'", column.name, label);
  }
  return suggestion(label, names_of_entries(set.rows));
}

[[noreturn]] void refuse_unknown_card(const Context& context, const ProfileSet& set, int label, const Syntax& syntax) {
  const std::string& name = context.names.labels.names()[label];
  refuse(syntax, fmt::format("the deck '{}' has no card '{}'{}", set.name, name, column_advice(set, name)));
}

}  // namespace

void lay_out_cards(Context& context, Program& program) {
  for (const ProfileSet& set : context.book.profiles) {
    if (set.is_deck) lay_out_deck(context, set);
  }
  for (const Hand& hand : context.book.hands) {
    const int owners = owners_of_hand(context, hand);
    const int words = 1 + context.cards.decks[deck_number(context, hand.deck)].card_count();
    context.cards.hands.push_back(allocate_piles(context, owners * words));
    AttributeInfo& shown = program.attributes.emplace_back();
    shown.name = hand.name;
    shown.of = hand.of;
    shown.quiet = hand.quiet;
    shown.start.assign(owners, std::string(empty_hand));
  }
}

bool names_a_pile(Context& context, Scope& scope, const Syntax& syntax) {
  if (syntax.kind != Syntax::Kind::name || !syntax.parts.empty()) return false;
  if (context.names.hands.find(syntax.word) != nullptr)
    return !syntax.who.empty() || scope.find(syntax.word) == nullptr;
  return deck_in(context, syntax) >= 0 && (!syntax.who.empty() || named_set(context, scope, syntax) != nullptr);
}

Pile bind_pile(Context& context, Scope& scope, const Syntax& syntax, Refs& steps) {
  if (scope.self == nullptr)
    refuse(syntax, R"(cards are not dealt before play; draw them in a "set_up" phase of the turn)");
  if (syntax.kind != Syntax::Kind::name || !syntax.parts.empty()) refuse_unknown_pile(context, syntax);
  Pile pile{.deck = deck_in(context, syntax)};
  if (pile.deck >= 0) {
    const DeckPlan& plan = context.cards.decks[pile.deck];
    pile.block = {syntax.who.empty() ? context.code.cards.decks[pile.deck].pile : plan.discards, 1 + plan.card_count()};
    pile.at = context.build.constant(pile.block.first);
  } else if (const Hand* hand = context.names.hands.use(syntax.word)) {
    pile = bind_hand(context, scope, *hand, syntax, steps);
  } else {
    refuse_unknown_pile(context, syntax);
  }
  context.names.profiles.use(context.code.cards.decks[pile.deck].name);
  return pile;
}

Pile spare_pile(Context& context, const Pile& like, Refs& steps) {
  const int first = allocate_piles(context, like.block.count);
  return {.deck = like.deck,
          .at = context.build.hold(context.build.plus(like.at, first - like.block.first), steps),
          .block = {first, like.block.count}};
}

Ref pile_size(Context& context, const Pile& pile) { return pile_word(context, pile, 0, pile.at); }

Ref copies_in(Context& context, const Pile& pile, Ref place) {
  return pile_word(context, pile, 1, context.build.arithmetic(Node::Kind::add, pile.at, place));
}

Ref pick_card(Context& context, const Scope& scope, const Pile& pile, bool scripted) {
  const DeckPlan& plan = context.cards.decks[pile.deck];
  const std::string kind = scripted ? plan.set->name + " card" : fmt::format("{} draw", scope.rule);
  const op::pick_card pick{.stream = context.throw_kind(kind), .deck = pile.deck, .scripted = scripted ? 1 : 0};
  const Ref card = context.build.command(pick, Type::label, {scope.self, pile.at, pile_size(context, pile)});
  return context.build.retyped(card, Type::label, plan.cards);
}

Ref bind_card(Context& context, Scope& scope, const Syntax& syntax, int deck) {
  const DeckPlan& plan = context.cards.decks[deck];
  const bool is_number = syntax.kind == Syntax::Kind::number;
  if (is_number && std::ranges::count(plan.set->rows, syntax.spelling(), &Profile::name) == 0) {
    refuse(syntax, fmt::format("expected a card here; to take cards at random, write as in 'draw {} from hand'",
                               syntax.spelling()));
  }
  const Ref card = converted(context, bind(context, scope, syntax, Want::label), Type::label, syntax);
  const int none = blank_label(context);
  const Labels& labels = *card->labels;
  const auto stranger = std::ranges::find_if(labels, [&](int id) { return id != none; });
  if (stranger != labels.end() && std::ranges::find_first_of(labels, *plan.cards) == labels.end())
    refuse_unknown_card(context, *plan.set, *stranger, syntax);
  return card;
}

void check_card_comparison(const Context& context, Ref left, Ref right, const Syntax& written) {
  const ProfileSet* set = context.profiles.origin(left->labels);
  if (set == nullptr || !set->is_deck || !right->is_constant() || right->value() == blank_label(context)) return;
  if (context.profiles.profile(*set, right->value()) == nullptr)
    refuse_unknown_card(context, *set, right->value(), written);
}

void refuse_misused_pile(const Context& context, const Syntax& name) {
  if (const Hand* hand = context.names.hands.find(name.word)) {
    refuse(name, fmt::format("'{0}' holds cards; use it as in count({0}), 'draw 2 from {1} into {0}' or "
                             "'discard CARD from {0}'",
                             name.spelling(), hand->deck));
  }
  if (name.who.empty() && deck_number(context, name.word) >= 0)
    refuse(name, fmt::format("'{0}' is a deck; use it as in 'draw from {0}' or count({0})", name.word));
}

}  // namespace sandtable::rules
