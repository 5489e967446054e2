// Which cards a program cannot tell apart. `exact` treats those as copies of one card, so that a question about suits
// has four kinds to deal and not fifty-two. Any use of a card that is not understood here sets it apart.
#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include "rules/compile/bind/cards.hpp"
#include "rules/compile/bind/profiles.hpp"
#include "rules/compile/evaluate.hpp"

namespace sandtable::rules {
namespace {

class CardEvaluator {
 public:
  CardEvaluator(const Context& context, Ref card, int label)
      : data_(&context.build.data()), card_(card), label_(label) {}

  std::optional<int> value(Ref node) {
    using Kind = Node::Kind;
    if (node == card_ || (node->kind == Kind::local && card_->kind == Kind::local && node->k[0] == card_->k[0]))
      return label_;
    switch (node->kind) {
      case Kind::constant:
        return node->value();
      case Kind::local:
        return locals_.contains(node->k[0]) ? std::optional(locals_[node->k[0]]) : std::nullopt;
      case Kind::choose:
        return chosen(node);
      case Kind::sequence:
        return last_of(node);
      default:
        break;
    }
    const std::optional<int> first =
        node->kind >= Kind::add && node->kind <= Kind::cases ? value(node->parts[0]) : std::nullopt;
    return first ? from_first(node, *first) : std::nullopt;
  }

 private:
  std::optional<int> from_first(Ref node, int first) {
    using Kind = Node::Kind;
    switch (node->kind) {
      case Kind::lookup:
        if (first < node->k[1] || first - node->k[1] >= node->k[2]) return std::nullopt;
        return (*data_)[node->k[0] + first];
      case Kind::between:
        return static_cast<int>(first >= node->k[0] && first <= node->k[1]);
      case Kind::negation:
        return 1 - first;
      case Kind::both:
        return first != 0 ? value(node->parts[1]) : first;
      case Kind::either:
        return first != 0 ? first : value(node->parts[1]);
      case Kind::cases:
        return value(node->parts[1 + first]);
      default:
        break;
    }
    const std::optional<int> second = value(node->parts[1]);
    return second ? calculate(node->kind, first, *second) : std::nullopt;
  }

  std::optional<int> chosen(Ref node) {
    for (std::size_t index = 0; index + 1 < node->parts.size(); index += 2) {
      const std::optional<int> holds = value(node->parts[index]);
      if (!holds || *holds != 0) return holds ? value(node->parts[index + 1]) : std::nullopt;
    }
    return value(node->parts.back());
  }

  std::optional<int> last_of(Ref node) {
    if (node->parts.empty()) return std::nullopt;
    for (auto step = node->parts.begin(); step + 1 != node->parts.end(); ++step) {
      if ((*step)->kind != Node::Kind::declare || (*step)->parts.size() < 2) return std::nullopt;
      const std::optional<int> held = value((*step)->parts[1]);
      if (!held) return std::nullopt;
      locals_[(*step)->parts[0]->k[0]] = *held;
    }
    return value(node->parts.back());
  }

  const std::vector<std::int32_t>* data_;
  Ref card_;
  int label_;
  std::map<int, int> locals_;
};

// Finds every use of one deck's cards in the typed tree.
class CardUses {
 public:
  CardUses(const Context& context, const DeckLayout& deck, CardKinds& kinds)
      : context_(&context), deck_(&deck), kinds_(&kinds) {}

  void search(Ref root) {
    for (Refs open{root}; !open.empty();) {
      const Ref node = open.back();
      open.pop_back();
      if (!seen_.insert(node).second) continue;
      if (can_be_card(node) && !is_passed_on(node)) set_apart(node);
      if (const Ref card = card_asked_about(node)) {
        ask(node, card);
        open.push_back(card);
        continue;
      }
      for (const Ref part : node->parts) {
        if (can_be_card(part) && !only_carries(node)) set_apart(part);
        open.push_back(part);
      }
    }
  }

 private:
  [[nodiscard]] const Labels& labels_of(Ref node) const {
    return node->labels != nullptr ? *node->labels : deck_->labels;
  }

  [[nodiscard]] bool can_be_card(Ref node) const {
    return node->type == Type::label &&
           std::ranges::any_of(labels_of(node), [&](int id) { return deck_->by_label[id] >= 0; });
  }

  // Whether its card came from a pile, or from some other node. One that the rules name must be itself.
  [[nodiscard]] bool is_passed_on(Ref node) const {
    using Kind = Node::Kind;
    return node->kind == Kind::local || node->kind == Kind::load || node->is(Op::pick_card) ||
           (node->kind >= Kind::choose && node->kind <= Kind::sequence) || context_->cards.from_piles.contains(node);
  }

  // Groups are searched by their figures' attributes with no node to show it, so a card stored there is looked at.
  static bool only_carries(Ref node) {
    using Kind = Node::Kind;
    if (node->kind == Kind::store) return node->parts[0]->type != Type::figure;
    return (node->kind >= Kind::choose && node->kind <= Kind::assign) || node->kind == Kind::call ||
           node->is(Op::move_card);
  }

  // The card, if the node is worked out from that and constants alone.
  [[nodiscard]] Ref card_asked_about(Ref node) const {
    const auto varies = [](Ref part) { return !part->is_constant(); };
    while (node->kind >= Node::Kind::add && node->kind <= Node::Kind::either &&
           std::ranges::count_if(node->parts, varies) == 1) {
      node = *std::ranges::find_if(node->parts, varies);
      if (can_be_card(node)) return node;
    }
    return nullptr;
  }

  void ask(Ref question, Ref card) {
    const Labels& labels = labels_of(card);
    const auto answers = for_each_card(*context_, question, card, labels);
    if (!answers) return set_apart(card);
    std::vector<int> by_card(deck_->labels.size(), no_number);
    for (std::size_t index = 0; index < labels.size(); ++index) {
      if (const int place = deck_->by_label[labels[index]]; place >= 0) by_card[place] = (*answers)[index];
    }
    kinds_->tell_apart(by_card);
  }

  void set_apart(Ref card) {
    std::vector<int> by_card(deck_->labels.size());
    for (const int id : labels_of(card)) {
      if (deck_->by_label[id] >= 0) by_card[deck_->by_label[id]] = id;
    }
    kinds_->tell_apart(by_card);
  }

  const Context* context_;
  const DeckLayout* deck_;
  CardKinds* kinds_;
  std::unordered_set<Ref> seen_;
};

void single_out_starts(const Context& context, const Program& program, const DeckLayout& deck, CardKinds& kinds) {
  for (std::size_t index = 0; index < context.attributes.size(); ++index) {
    if (context.attributes[index].type != Type::label) continue;
    const std::vector<std::string>& starts = program.attributes[index].start;
    for (const std::string& start : std::unordered_set(starts.begin(), starts.end())) {
      if (const int card = deck.by_label[context.names.labels.produced(start)]; card >= 0) kinds.single_out(card);
    }
  }
}

}  // namespace

void CardKinds::tell_apart(const std::vector<int>& answers) {
  std::map<std::pair<int, int>, int> firsts;
  for (int card = 0; card < std::ssize(first_alike_); ++card)
    first_alike_[card] = firsts.try_emplace({first_alike_[card], answers[card]}, card).first->second;
}

void CardKinds::single_out(int card) {
  if (std::ranges::count(first_alike_, first_alike_[card]) == 1) return;
  std::vector<int> is_it(first_alike_.size());
  is_it[card] = 1;
  tell_apart(is_it);
}

void CardKinds::keep_order(std::vector<int> cards) {
  if (std::ranges::count(orders_, cards) == 0) orders_.push_back(std::move(cards));
}

std::vector<int> CardKinds::settle() {
  for (std::vector<int> before; before != first_alike_;) {
    before = first_alike_;
    for (const std::vector<int>& order : orders_) {
      std::vector<int> runs(first_alike_.size());
      int run = 0;
      for (std::size_t at = 0; at < order.size(); ++at) {
        if (at == 0 || first_alike_[order[at]] != first_alike_[order[at - 1]]) ++run;
        runs[order[at]] = run;
      }
      tell_apart(runs);
    }
  }
  return first_alike_;
}

std::optional<std::vector<int>> for_each_card(const Context& context, Ref formula, Ref card, const Labels& labels) {
  std::vector<int> values;
  for (const int label : labels) {
    const std::optional<int> value = CardEvaluator(context, card, label).value(formula);
    if (!value) return std::nullopt;
    values.push_back(*value);
  }
  return values;
}

void settle_card_kinds(Context& context, const Program& program) {
  for (std::size_t index = 0; index < context.cards.decks.size(); ++index) {
    DeckLayout& deck = context.code.cards.decks[index];
    CardKinds& kinds = context.cards.decks[index].kinds;
    deck.by_label.assign(context.names.labels.names().size(), foreign_card);
    deck.by_label[blank_label(context)] = blank_card;
    for (int card = 0; card < std::ssize(deck.labels); ++card) deck.by_label[deck.labels[card]] = card;
    CardUses uses(context, deck, kinds);
    for (const Procedure& procedure : context.procedures) {
      if (procedure.body != nullptr) uses.search(procedure.body);
    }
    single_out_starts(context, program, deck, kinds);
    deck.alike = kinds.settle();
  }
}

}  // namespace sandtable::rules
