// A pile of cards as a group: counting it, choosing from it, and going through it. What depends only on the card is
// worked out here for each card, which is quick in play and shows which cards the rules cannot tell apart.
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "rules/compile/bind/cards.hpp"
#include "rules/compile/bind/profiles.hpp"

namespace sandtable::rules {
namespace {

// The cards of a pile that meet a group's conditions.
class CardGroup {
 public:
  // With no group, all of them.
  CardGroup(Context& context, Scope& scope, const Pile& pile, std::string_view name, const Syntax* group)
      : context_(&context),
        build_(&context.build),
        scope_(&scope),
        plan_(&context.cards.decks[pile.deck]),
        pile_(pile),
        name_(name),
        group_(group),
        card_(build_->local(Type::label, plan_->cards)),
        fits_(build_->flag(true)) {
    for (std::size_t index = 1; group != nullptr && index < group->parts.size(); ++index)
      fits_ = build_->both(fits_, ask(group->parts[index], Type::flag));
  }

  // About each card.
  Ref ask(const Syntax& formula, Type type) {
    return with_name(*scope_, name_, card_, [&] { return bind_as(*context_, *scope_, formula, type); });
  }

  Ref total(Ref amount, const Syntax& origin) {
    const Ref worth = build_->choose({fits_, amount, build_->constant(0)});
    if (const auto worths = tabulated(worth)) return weighed(*worths, origin);
    const std::vector<int> cards = candidates();
    if (!worth->pure) plan_->kinds.keep_order(cards);
    const Ref sum = build_->local(Type::number);
    const auto add = [&](Ref more) {
      return build_->assign(sum, build_->arithmetic(Node::Kind::add, sum, more, &origin));
    };
    const Ref loop = scan(cards, build_->flag(true), [&](Ref /*place*/, Ref copies) {
      const Ref each = build_->choose({fits_, amount, build_->constant(0)});
      if (each->pure) return add(build_->arithmetic(Node::Kind::multiply, each, copies, &origin));
      // Dice are thrown for each copy.
      const Ref left = build_->local(Type::number);
      const Ref round = build_->sequence(
          {build_->command(op::spend{}, Type::nothing, {}), add(each), build_->assign(left, build_->plus(left, -1))});
      return build_->sequence(
          {build_->declare(left, copies), build_->loop(build_->between(left, 1, largest_number), round)});
    });
    return build_->after({build_->declare(sum, build_->constant(0)), loop}, sum);
  }

  // The card with the highest score, or none. Among equals it is the first in the deck's list.
  Ref best(Ref score, const Syntax& origin) {
    refuse_effects(score, origin);
    std::vector<int> cards = candidates();
    const auto scores = tabulated(score);
    if (scores) std::ranges::stable_sort(cards, std::greater(), [&](int card) { return (*scores)[card]; });
    plan_->kinds.keep_order(cards);
    const Ref none = build_->label(blank_label(*context_));
    const Ref found = build_->local(Type::label, plan_->cards_or_none);
    const Ref is_first = build_->equal(found, none);
    const Ref record = build_->local(Type::number);
    const Ref loop = scan(cards, scores ? is_first : build_->flag(true), [&](Ref /*place*/, Ref /*copies*/) {
      if (scores) return build_->when(fits_, build_->assign(found, card_));
      Refs steps;
      const Ref now = build_->hold(score, steps);
      steps.push_back(build_->when(build_->either(is_first, build_->negation(build_->at_most(now, record))),
                                   build_->sequence({build_->assign(found, card_), build_->assign(record, now)})));
      return build_->when(fits_, build_->sequence(std::move(steps)));
    });
    return build_->after({build_->declare(found, none), build_->declare(record, build_->constant(0)), loop}, found);
  }

  Ref at_random() {
    Refs steps;
    const bool is_whole = fits_->is_constant() && fits_->value() != 0;
    const Pile among = is_whole ? pile_ : set_aside(steps);
    const Ref card =
        build_->choose({build_->between(pile_size(*context_, among), 1, largest_number),
                        pick_card(*context_, *scope_, among, false), build_->label(blank_label(*context_))});
    const Ref held = build_->hold(build_->retyped(card, Type::label, plan_->cards_or_none), steps);
    if (!is_whole) steps.push_back(clear(among));
    return build_->after(std::move(steps), held);
  }

  // A spare pile with the same cards as the group has now.
  Pile set_aside(Refs& steps) {
    refuse_effects(fits_, *group_);
    const Pile spare = spare_pile(*context_, pile_, steps);
    steps.push_back(build_->command(op::require_empty{}, Type::nothing, {pile_size(*context_, spare)}, group_));
    steps.push_back(scan(candidates(), build_->flag(true), [&](Ref place, Ref copies) {
      const Ref word = build_->arithmetic(Node::Kind::add, spare.at, place);
      return build_->when(fits_, build_->sequence({build_->effect(Node::Kind::increase, 1, {word, copies}),
                                                   build_->effect(Node::Kind::increase, 0, {spare.at, copies})}));
    }));
    return spare;
  }

  Ref clear(const Pile& spare) {
    return build_->command(op::move_pile{.deck = spare.deck}, Type::nothing, {spare.at, build_->constant(no_pile)});
  }

 private:
  using CardVisitor = std::function<Ref(Ref place, Ref copies)>;

  void refuse_effects(Ref formula, const Syntax& origin) const {
    if (formula->pure && fits_->pure) return;
    refuse(origin, "choosing among cards cannot throw dice or change the game; do that first, with 'let'");
  }

  [[nodiscard]] std::optional<std::vector<int>> tabulated(Ref formula) const {
    return for_each_card(*context_, formula, card_, *plan_->cards);
  }

  // The places of the cards that may fit. Afterwards `fits_` asks only what is left to ask.
  std::vector<int> candidates() {
    std::vector<int> cards(plan_->cards->size());
    std::iota(cards.begin(), cards.end(), 0);
    const auto fitting = tabulated(fits_);
    if (!fitting) return cards;
    plan_->kinds.tell_apart(*fitting);
    std::erase_if(cards, [&](int card) { return (*fitting)[card] == 0; });
    fits_ = build_->flag(true);
    return cards;
  }

  Ref weighed(const std::vector<int>& worths, const Syntax& origin) {
    plan_->kinds.tell_apart(worths);
    const auto times = [&](Ref copies, int worth) {
      return build_->arithmetic(Node::Kind::multiply, copies, build_->constant(worth), &origin);
    };
    if (std::ranges::count(worths, worths[0]) == std::ssize(worths))
      return times(pile_size(*context_, pile_), worths[0]);
    Ref sum = build_->constant(0);
    for (int card = 0; card < std::ssize(worths); ++card) {
      if (worths[card] == 0) continue;
      const Ref term = times(copies_in(*context_, pile_, build_->constant(card)), worths[card]);
      sum = build_->arithmetic(Node::Kind::add, sum, term, &origin);
    }
    return sum;
  }

  // Visits those of the cards that the pile has, with `card_` set, for as long as `goes_on` holds.
  Ref scan(const std::vector<int>& cards, Ref goes_on, const CardVisitor& visit) {
    if (cards.empty()) return build_->nothing();
    const Ref next = build_->local(Type::number);
    Refs round;
    const Ref place = build_->hold(build_->lookup(cards, 0, next), round);
    const Ref copies = build_->hold(copies_in(*context_, pile_, place), round);
    const Ref label = build_->retyped(build_->lookup(*plan_->cards, 0, place, Type::label), Type::label, plan_->cards);
    context_->cards.from_piles.insert(label);
    round.push_back(build_->when(build_->between(copies, 1, largest_number),
                                 build_->sequence({build_->declare(card_, label), visit(place, copies)})));
    round.push_back(build_->assign(next, build_->plus(next, 1)));
    const Ref more = build_->both(build_->between(next, 0, static_cast<int>(cards.size()) - 1), goes_on);
    return build_->sequence({build_->query(op::spend{}, Type::nothing, {}), build_->declare(next, build_->constant(0)),
                             build_->loop(more, build_->sequence(std::move(round)))});
  }

  Context* context_;
  Builder* build_;
  Scope* scope_;
  DeckPlan* plan_;
  Pile pile_;
  std::string_view name_;
  const Syntax* group_;
  Ref card_, fits_;
};

Ref card_score(Context& context, CardGroup& group, const Syntax& formula, std::string_view word) {
  const Ref sign = context.build.constant(word == "lowest" ? -1 : 1);
  return context.build.arithmetic(Node::Kind::multiply, group.ask(formula, Type::number), sign, &formula);
}

Ref ask_of_cards(Context& context, CardGroup& group, const Syntax& call) {
  Builder& build = context.build;
  const std::string& word = call.word;
  if (word == "count") return group.total(build.constant(1), call);
  if (word == "any") return build.between(group.total(build.constant(1), call), 1, largest_number);
  if (word == "total") return group.total(group.ask(call.parts[1], Type::number), call);
  if (word == "random") return group.at_random();
  return group.best(word == "first" ? build.constant(0) : card_score(context, group, call.parts[1], word), call);
}

// The next card of a loop, from those that it has yet to meet.
Ref next_card(Context& context, Scope& scope, const Pile& waiting, const Step& step) {
  const Syntax& head = tree(step.head);
  const Syntax* order = step.order ? &tree(step.order) : nullptr;
  if (order != nullptr && order->word == "random") return pick_card(context, scope, waiting, false);
  CardGroup all(context, scope, waiting, head.word, nullptr);
  if (order == nullptr || order->parts.empty()) return all.best(context.build.constant(0), head);
  return all.best(card_score(context, all, order->parts[0], order->word), *order);
}

}  // namespace

Ref bind_card_function(Context& context, Scope& scope, const Syntax& call) {
  const std::string& word = call.word;
  if (word == "nearest" || word == "farthest" || word == "list") {
    refuse(call,
           fmt::format("'{}' is for figures; cards take count, any, total, first, random, highest and lowest", word));
  }
  const Syntax& written = call.parts[0];
  Refs steps;
  CardGroup group(context, scope, bind_pile(context, scope, written.parts[0], steps), written.word, &written);
  const Ref answer = ask_of_cards(context, group, call);
  return context.build.after(std::move(steps), answer);
}

Ref bind_card_loop(Context& context, Scope& scope, const Step& step) {
  Builder& build = context.build;
  const Syntax& head = tree(step.head);
  Refs steps;
  CardGroup group(context, scope, bind_pile(context, scope, head.parts[0], steps), head.word, &head);
  const Pile waiting = group.set_aside(steps);
  Refs round{build.command(op::spend{}, Type::nothing, {})};
  const Ref chosen = build.hold(next_card(context, scope, waiting, step), round);
  const Ref card = build.retyped(chosen, Type::label, context.cards.decks[waiting.deck].cards);
  round.push_back(build.command(op::move_card{.deck = waiting.deck}, Type::nothing,
                                {card, waiting.at, build.constant(no_pile)}, &head));
  scope.on_stop.push_back(group.clear(waiting));
  round.push_back(with_name(scope, head.word, card, [&] { return bind_steps(context, scope, step.body); }));
  scope.on_stop.pop_back();
  steps.push_back(
      build.loop(build.between(pile_size(context, waiting), 1, largest_number), build.sequence(std::move(round))));
  return build.sequence(std::move(steps));
}

Ref bind_in_pile(Context& context, Scope& scope, const Syntax& syntax) {
  Builder& build = context.build;
  Refs steps;
  const Pile pile = bind_pile(context, scope, syntax.parts[1], steps);
  const Ref card = build.hold(bind_card(context, scope, syntax.parts[0], pile.deck), steps);
  DeckPlan& plan = context.cards.decks[pile.deck];
  const Ref found = build.by_label(card, [&](int id) {
    const auto place = static_cast<int>(std::ranges::find(*plan.cards, id) - plan.cards->begin());
    if (place < plan.card_count()) plan.kinds.single_out(place);
    return place;
  });
  const Ref place = build.hold(found, steps);
  const Ref is_card = build.between(place, 0, plan.card_count() - 1);
  return build.after(std::move(steps),
                     build.both(is_card, build.between(copies_in(context, pile, place), 1, largest_number)));
}

}  // namespace sandtable::rules
