// Describing what a player sees: the things that "sees" lists, and the words of the whole table.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rules/compile/bind/choices.hpp"

namespace sandtable::rules {
namespace {

void merge_sight(const Context& context, NamedValue& known, Ref value, const Syntax& written) {
  const auto kind_of = [](Type type) { return type == Type::flag ? Type::number : type; };
  if (known.type != Type::nothing && kind_of(known.type) != kind_of(value->type)) {
    refuse(written,
           fmt::format("this is {} at one 'choose' and {} at another", type_name(known.type), type_name(value->type)));
  }
  if (known.type != Type::number) known.type = value->type;
  if (value->type != Type::label) return;
  for (std::string& label : context.names.labels.names(*value->labels)) {
    if (std::ranges::count(known.labels, label) == 0) known.labels.push_back(std::move(label));
  }
}

Seen seen_as(const Program& program, const NamedValue& sight) {
  Seen seen{.name = sight.name, .formula = sight.name, .kind = Seen::Kind::label, .labels = sight.labels};
  if (sight.type == Type::number) seen.kind = Seen::Kind::number;
  if (sight.type == Type::flag) seen.kind = Seen::Kind::condition;
  if (sight.type == Type::figure) {
    for (const FigureInfo& figure : program.figures) seen.labels.push_back(figure.name);
  } else if (sight.type == Type::side) {
    for (const SideInfo& side : program.sides) seen.labels.push_back(side.name);
  } else if (sight.type == Type::area) {
    for (std::size_t area = 0; area <= program.layout.areas.size(); ++area)
      seen.labels.push_back(program.layout.area_name(area));
  }
  if (sight.type == Type::figure || sight.type == Type::side) seen.labels.emplace_back("nobody");
  return seen;
}

class TableLister {
 public:
  TableLister(const Context& context, const Program& program, MenuTable& menus, std::vector<std::string>& names)
      : context_(&context), program_(&program), menus_(&menus), names_(&names) {}

  void add(int word, std::string name) {
    menus_->table_words.push_back(word);
    names_->push_back(std::move(name));
  }

  void add_slot(const Slot& slot, const std::string& name) {
    const int first = slot.of == Owner::side ? context_->code.entities.side(0) : 0;
    int owner = 0;
    for (const std::string& prefix : owners(slot.of)) add(slot.offset + first + owner++, prefix + name);
  }

  // Returns where the next pile of the same deck would begin.
  int add_pile(int pile, const ProfileSet& deck, const std::string& name) {
    for (const Profile& card : deck.rows) add(++pile, fmt::format("{}.{}", name, card.name));
    return pile + 1;
  }

  void add_cards() {
    const std::vector<DeckPlan>& decks = context_->cards.decks;
    for (std::size_t deck = 0; deck < decks.size(); ++deck) {
      const ProfileSet& set = *decks[deck].set;
      add_pile(context_->code.cards.decks[deck].pile, set, set.name);
      add_pile(decks[deck].discards, set, set.name + ".discards");
    }
    for (std::size_t index = 0; index < context_->book.hands.size(); ++index) {
      const Hand& hand = context_->book.hands[index];
      int pile = context_->cards.hands[index];
      for (const std::string& prefix : owners(hand.of))
        pile = add_pile(pile, *context_->names.profiles.find(hand.deck), prefix + hand.name);
    }
  }

 private:
  [[nodiscard]] std::vector<std::string> owners(Owner of) const {
    if (of == Owner::game) return {""};
    std::vector<std::string> prefixes;
    const auto add_all = [&](const auto& all) {
      for (const auto& one : all) prefixes.push_back(one.name + ".");
    };
    of == Owner::side ? add_all(program_->sides) : add_all(program_->figures);
    return prefixes;
  }

  const Context* context_;
  const Program* program_;
  MenuTable* menus_;
  std::vector<std::string>* names_;
};

}  // namespace

// They are bound only to be checked, so the lists that would make them quick are not kept up in play.
void survey_sights(Context& context, const ChoiceView& view, ChoiceFacts& facts) {
  if (!view.choice->sees) return;
  const std::vector<WatchList> lists = context.code.watch_lists;
  const std::vector<Choice::Sight>& sights = *view.choice->sees;
  facts.sights.resize(sights.size());
  for (std::size_t sight = 0; sight < sights.size(); ++sight) {
    facts.sights[sight].name = sights[sight].name;
    const auto survey = [&](Ref /*code*/, Ref option) {
      merge_sight(context, facts.sights[sight], bind_sight(context, view, sight, option), tree(sights[sight].is));
      return context.build.nothing();
    };
    context.attempt(
        [&] { return asks_about_option(*view.choice, sight) ? view.options->each(survey) : survey(nullptr, nullptr); });
  }
  context.code.watch_lists = lists;
}

void describe_sights(const Context& context, const Program& program, const Choice& choice, ChoiceFacts& facts) {
  if (!choice.sees) return draw_up_sights(context, program, choice, facts);
  for (std::size_t sight = 0; sight < facts.sights.size(); ++sight) {
    auto& list = asks_about_option(choice, sight) ? facts.info.seen_of_option : facts.info.seen;
    list.push_back(seen_as(program, facts.sights[sight]));
  }
}

void list_table(const Context& context, const Program& program, const ChoiceSurvey& survey, MenuTable& menus,
                std::vector<std::string>& names) {
  TableLister table(context, program, menus, names);
  for (std::size_t index = 0; index < context.attributes.size(); ++index)
    table.add_slot(context.attributes[index], context.book.attributes[index].name);
  table.add_cards();
  if (context.book.victory.loses && program.sides.size() > 2) table.add_slot(context.beaten, "beaten");
  if (survey.reads_turn) table.add(context.code.words.turn, "turn");
  if (survey.has_first_side) table.add(context.first_side_word.value_or(0), "first_side");
  table.add(context.choices.phase_word.value_or(0), "phase");
  menus.table_has_positions = figures_move(context.book);
  if (!menus.table_has_positions) return;
  for (const FigureInfo& figure : program.figures) names.insert(names.end(), {figure.name + ".x", figure.name + ".y"});
}

}  // namespace sandtable::rules
