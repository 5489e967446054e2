// Moving cards: draw, discard, put and reshuffle.
#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

#include "rules/compile/bind/cards.hpp"
#include "rules/compile/bind/profiles.hpp"

namespace sandtable::rules {
namespace {

class CardMove {
 public:
  CardMove(Context& context, Scope& scope, const Syntax& syntax)
      : context_(&context), build_(&context.build), scope_(&scope), syntax_(&syntax) {
    from_ = bind_pile(context, scope, syntax.parts[1], steps_);
    plan_ = &context.cards.decks[from_.deck];
    discards_ = {.deck = from_.deck, .at = build_->constant(plan_->discards)};
    to_ = has_goal() ? bind_pile(context, scope, syntax.parts[2], steps_) : discards_;
    if (to_.deck == from_.deck) return;
    refuse(syntax.parts[2], fmt::format("'{}' holds cards of '{}', but these are of '{}'", syntax.parts[2].spelling(),
                                        context.cards.decks[to_.deck].set->name, plan_->set->name));
  }

  Ref draw_one() {
    const Ref card = draw(steps_);
    show_hands();
    return build_->after(std::move(steps_), card);
  }

  Ref draw_several() {
    const Ref wanted = bind_as(*context_, *scope_, syntax_->parts[0], Type::number);
    const Ref left = build_->local(Type::number);
    Refs round{build_->command(op::spend{}, Type::nothing, {})};
    draw(round);
    round.push_back(build_->assign(left, build_->plus(left, -1)));
    steps_.push_back(build_->declare(left, wanted));
    steps_.push_back(build_->loop(build_->between(left, 1, largest_number), build_->sequence(std::move(round))));
    return finished();
  }

  // "discard" and "put".
  Ref lay_down() {
    const Syntax& what = syntax_->parts[0];
    const std::string verb = syntax_->word == "put" ? " puts " : " discards ";
    const std::string route = fmt::format(" from {}{}", syntax_->parts[1].spelling(),
                                          has_goal() ? fmt::format(" into {}", syntax_->parts[2].spelling()) : "");
    if (what.is_bare_name() && what.word == "all" && scope_->find(what.word) == nullptr &&
        std::ranges::count(plan_->set->rows, what.word, &Profile::name) == 0 && !context_->names.has(what.word)) {
      steps_.push_back(build_->when(has_cards(from_), tell({"", verb + "all" + route}, {})));
      steps_.push_back(move_all(from_, to_));
      return finished();
    }
    const Ref card = build_->hold(bind_card(*context_, *scope_, what, from_.deck), steps_);
    steps_.push_back(move_one(card));
    if (context_->narrate) steps_.push_back(build_->when(is_card(card), tell({"", verb, route}, {card})));
    return finished();
  }

  Ref reshuffle() {
    if (!is_from_deck()) {
      refuse(syntax_->parts[1],
             fmt::format("only a deck is reshuffled; write 'reshuffle {0}', or 'put all from {1} into {0}'",
                         plan_->set->name, syntax_->parts[1].spelling()));
    }
    return take_back_discards(false);
  }

 private:
  [[nodiscard]] bool has_goal() const { return syntax_->parts.size() > 2; }
  [[nodiscard]] bool is_from_deck() const { return from_.block.first == context_->code.cards.decks[from_.deck].pile; }

  Ref has_cards(const Pile& pile) { return build_->between(pile_size(*context_, pile), 1, largest_number); }
  Ref is_card(Ref card) { return build_->negation(build_->equal(card, build_->label(blank_label(*context_)))); }

  Ref move_one(Ref card) {
    return build_->command(op::move_card{.deck = from_.deck}, Type::nothing, {card, from_.at, to_.at}, syntax_);
  }
  Ref move_all(const Pile& from, const Pile& to) {
    return build_->command(op::move_pile{.deck = from.deck}, Type::nothing, {from.at, to.at});
  }

  Ref take_back_discards(bool ran_out) {
    const std::string& name = plan_->set->name;
    const std::string words = ran_out ? fmt::format(" finds {} empty, and shuffles its discards", name)
                                      : fmt::format(" shuffles the discards back into {}", name);
    return build_->when(has_cards(discards_), build_->sequence({tell({"", words}, {}), move_all(discards_, from_)}));
  }

  // Gives "none" only if hands can hold every card that there is.
  Ref draw(Refs& steps) {
    if (is_from_deck()) steps.push_back(build_->when(build_->negation(has_cards(from_)), take_back_discards(true)));
    const bool can_be_held = std::ranges::count(context_->book.hands, plan_->set->name, &Hand::deck) > 0;
    Ref card = pick_card(*context_, *scope_, from_, true);
    if (!is_from_deck() || can_be_held || plan_->size == 0) {
      card = build_->choose({has_cards(from_), card, build_->label(blank_label(*context_))});
      card = build_->retyped(card, Type::label, plan_->cards_or_none);
    }
    card = build_->hold(card, steps);
    steps.push_back(move_one(card));
    if (!context_->narrate) return card;
    const std::string source(syntax_->parts[1].spelling());
    const Ref drawn = note(*context_, *scope_, {.kind = NoteKind::draw, .name = source, .quiet = is_quiet()}, {card});
    steps.push_back(build_->choose({is_card(card), drawn, tell({"", " finds no card to draw from " + source}, {})}));
    return card;
  }

  [[nodiscard]] bool is_quiet() const {
    return (from_.hand != nullptr && from_.hand->quiet) || (to_.hand != nullptr && to_.hand->quiet);
  }

  // Between the words stand whoever acts, and then the values.
  Ref tell(std::vector<std::string> words, Refs values) {
    values.insert(values.begin(), scope_->self);
    Note told{.kind = NoteKind::cards, .name = plan_->set->name, .quiet = is_quiet()};
    told.words = std::move(words);
    return note(*context_, *scope_, std::move(told), std::move(values));
  }

  void show_hands() {
    for (const Pile* pile : {&from_, &to_}) {
      if (pile->hand == nullptr) continue;
      Scope owner{.self = pile->owner};
      Note shown{.kind = NoteKind::change, .name = pile->hand->name, .quiet = pile->hand->quiet, .deck = pile->deck};
      steps_.push_back(note(*context_, owner, std::move(shown), {pile->at}));
    }
  }

  Ref finished() {
    show_hands();
    return build_->sequence(std::move(steps_));
  }

  Context* context_;
  Builder* build_;
  Scope* scope_;
  const Syntax* syntax_;
  const DeckPlan* plan_ = nullptr;
  Refs steps_;
  Pile from_, to_, discards_;
};

}  // namespace

Ref bind_card_step(Context& context, Scope& scope, const Syntax& step) {
  CardMove move(context, scope, step);
  if (step.word == "reshuffle") return move.reshuffle();
  if (step.word != "draw") return move.lay_down();
  const Syntax& amount = step.parts[0];
  const bool is_one = amount.kind == Syntax::Kind::number && amount.number == 1;
  return is_one ? context.build.sequence({move.draw_one()}) : move.draw_several();
}

Ref bind_drawn_card(Context& context, Scope& scope, const Syntax& draw) {
  const Syntax& amount = draw.parts[0];
  if (amount.kind != Syntax::Kind::number || amount.number != 1) {
    refuse(draw, fmt::format("a formula draws one card, as in 'draw from {1}'; several need a hand, and a step such as "
                             "'draw {0} from {1} into hand'",
                             amount.spelling(), draw.parts[1].spelling()));
  }
  return CardMove(context, scope, draw).draw_one();
}

}  // namespace sandtable::rules
