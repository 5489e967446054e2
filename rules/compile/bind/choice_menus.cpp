// Writing the menu: the open options and what is seen, for a policy or a caller to read.
#include <algorithm>

#include "rules/compile/bind/alternation.hpp"
#include "rules/compile/bind/choices.hpp"
#include "rules/compile/bind/pools.hpp"

namespace sandtable::rules {
namespace {

constexpr int leading_locals = 2;  // who is acting, and which `choose` it is

int words_of_local(const Context& context, const Binding& local) {
  const Type type = local.kept != nullptr ? Type::dice : local.value->type;
  const bool is_wide = type == Type::point || type >= Type::odds;
  return is_wide ? 2 * context.code.entities.width(type) : 1;
}

Ref write_local(Context& context, const Binding& local, int word) {
  Builder& build = context.build;
  const Type type = local.value->type;
  if (local.kept != nullptr) return build.command(op::show_dice{.word = word}, Type::nothing, {local.kept->local});
  if (words_of_local(context, local) == 1) return build.set_word(word, local.value);
  const bool is_group = type == Type::group || type == Type::side_group;
  return build.command(is_group ? Instruction(op::show_group{.word = word}) : Instruction(op::show_wide{.word = word}),
                       Type::nothing, {local.value});
}

// As Seen describes it.
Ref seen_word(Context& context, Ref value, const Seen& seen) {
  Builder& build = context.build;
  const Entities& entities = context.code.entities;
  if (value->type == Type::label) {
    return build.by_label(value, [&](int id) {
      const auto found = std::ranges::find(seen.labels, context.names.labels.names()[id]);
      return found == seen.labels.end() ? 0 : static_cast<int>(found - seen.labels.begin());
    });
  }
  if (value->type != Type::side) return value;
  std::vector<int> places{entities.sides};
  for (int side = 0; side < entities.sides; ++side) places.push_back(side);
  return build.lookup(places, entities.nobody(), value);
}

// A file may have given one of the formula's words a meaning of its own. Nothing is then seen.
Ref bind_drawn_up(Context& context, const ChoiceView& view, const Seen& seen, Ref it) {
  Ref value = nullptr;
  const bool fits = context.succeeds([&] {
    Scope scope = view.plain;
    if (it != nullptr) scope.names.push_back({"it", it});
    const Formula& formula = context.choices.drawn_up.emplace_back(parse_formula(Text{seen.formula}));
    return value = bind_seen(context, std::move(scope), tree(formula));
  });
  const bool is_label = fits && value->type != Type::number && value->type != Type::flag;
  return fits && is_label == (seen.kind == Seen::Kind::label) ? value : context.build.constant(0);
}

bool is_looked_at(const Context& context, const ChoiceView& view, std::size_t index, bool of_option) {
  const auto reads = [&](const WayToChoose& way) {
    if (way.policy < 0) return false;
    const Policy& policy = *context.code.menus.policies[way.policy];
    return of_option ? policy.reads_seen_of_option(index) : policy.reads_seen(index);
  };
  return !context.choices.open_sides.empty() || std::ranges::any_of(view.setting->ways, reads);
}

void write_seen(Context& context, const ChoiceView& view, const std::vector<Seen>& all, int first, Ref index, Ref it,
                Refs& steps) {
  for (const Seen& seen : all) {
    const bool is_needed = is_looked_at(context, view, static_cast<std::size_t>(&seen - all.data()), it != nullptr);
    const Ref word = is_needed ? look_at(context, view, seen, it) : context.build.constant(0);
    steps.push_back(context.build.effect(Node::Kind::store, first++, {index, word}));
  }
}

// Null if it throws dice.
Ref foreseen_script(Context& context, const ChoiceView& view) {
  const Observing observing(context);
  const Ref code = bind_script(context, view, view.choice->script, true);
  return code->pure ? code : nullptr;
}

int site_number(const ChoiceFacts& facts, const Syntax& use) {
  return static_cast<int>(std::ranges::find(facts.sites, &use) - facts.sites.begin());
}

struct ShownLocal {
  const Binding* local = nullptr;
  int first = 0, end = 0;  // its words, among those of the locals
};

// Those that the menu has room for.
std::vector<ShownLocal> shown_locals(const Context& context, const ChoiceFacts& facts, const Bindings& locals) {
  std::vector<ShownLocal> shown;
  int first = leading_locals;
  for (const Binding& local : locals) {
    const int end = first + words_of_local(context, local);
    if (end > facts.most_locals) break;
    shown.push_back({&local, first, end});
    first = end;
  }
  return shown;
}

void write_locals(Context& context, const ChoiceView& view, const ChoiceFacts& facts, const Syntax& use,
                  const Bindings& locals, int first, Refs& steps) {
  Builder& build = context.build;
  const int site = site_number(facts, use);
  steps.insert(steps.end(), {build.set_word(first, view.plain.self), build.set_word(first + 1, build.constant(site))});
  int written = leading_locals;
  for (const ShownLocal& shown : shown_locals(context, facts, locals)) {
    steps.push_back(write_local(context, *shown.local, first + shown.first));
    written = shown.end;
  }
  steps.push_back(build.set_word(context.code.menus.first + menu_locals, build.constant(written)));
}

// `script` is null if the menu does not say what that takes.
void write_options(Context& context, const ChoiceView& view, Ref script, Refs& steps) {
  Builder& build = context.build;
  const int number = context.names.choices.index(*view.choice);
  const MenuLayout& layout = context.code.menus.choices[number];
  const int first = context.code.menus.first;
  const auto write_option = [&](Ref place, Ref code, Ref option) {
    Refs body{build.effect(Node::Kind::store, layout.options, {place, code})};
    if (layout.seen_of_each > 0) {
      const Ref at =
          build.hold(build.arithmetic(Node::Kind::multiply, place, build.constant(layout.seen_of_each)), body);
      write_seen(context, view, context.choices.survey->choices[number].info.seen_of_option, layout.of_options, at,
                 option, body);
    }
    return build.sequence(std::move(body));
  };
  if (const std::optional<int> least = view.options->first_if_fixed()) {
    const Ref count = view.options->count();
    const Ref scripted = script != nullptr ? build.plus(script, -*least) : build.constant(-1);
    steps.insert(steps.end(),
                 {build.set_word(first + menu_scripted, scripted), build.set_word(first + menu_options, count)});
    for (int place = 0; place < count->value(); ++place) {
      const Ref code = build.constant(*least + place);
      steps.push_back(write_option(build.constant(place), code, view.options->value_of(code)));
    }
    return;
  }
  const Ref scripted = script != nullptr ? build.hold(script, steps) : nullptr;
  const Ref place = build.local(Type::number);
  steps.insert(steps.end(),
               {build.set_word(first + menu_scripted, build.constant(-1)), build.declare(place, build.constant(0))});
  steps.push_back(view.options->each([&](Ref code, Ref option) {
    Refs body{write_option(place, code, option)};
    if (scripted != nullptr)
      body.push_back(build.when(build.equal(code, scripted), build.set_word(first + menu_scripted, place)));
    body.push_back(build.assign(place, build.plus(place, 1)));
    return build.sequence(std::move(body));
  }));
  steps.push_back(build.set_word(first + menu_options, place));
}

bool may_spend(Ref code) {
  using Kind = Node::Kind;
  return code->kind == Kind::loop || code->kind == Kind::call ||
         (code->kind == Kind::operation && code->instruction.has(effect::spends | effect::refuels)) ||
         std::ranges::any_of(code->parts, may_spend);
}

bool table_is_read(const Context& context) {
  const auto reads_table = [](const auto& policy) { return policy->reads_table(); };
  return std::ranges::any_of(context.code.menus.policies, reads_table);
}

}  // namespace

Ref look_at(Context& context, const ChoiceView& view, const Seen& seen, Ref it) {
  const auto& sights = view.choice->sees;
  if (!sights) return seen_word(context, bind_drawn_up(context, view, seen, it), seen);
  const auto sight = std::ranges::find(*sights, seen.name, &Choice::Sight::name) - sights->begin();
  return seen_word(context, bind_sight(context, view, static_cast<std::size_t>(sight), it), seen);
}

Ref word_of_table(Context& context, const ChoiceView& view, const Syntax& use, const Bindings& locals, int index,
                  int beyond) {
  Builder& build = context.build;
  const MenuTable& menus = context.code.menus;
  const ChoiceFacts& facts = context.choices.survey->choices[context.names.choices.index(*view.choice)];
  if (index < std::ssize(menus.table_words)) return build.word(menus.table_words[index]);
  index -= menus.first_local(context.code.entities.figures);
  if (index < 0) return nullptr;
  if (index < leading_locals) return index == 0 ? view.plain.self : build.constant(site_number(facts, use));
  for (const ShownLocal& shown : shown_locals(context, facts, locals)) {
    if (index < shown.end) return shown.end - shown.first == 1 ? shown.local->value : nullptr;
  }
  return build.constant(beyond);
}

Ref without_spending(Builder& build, Refs steps) {
  if (std::ranges::none_of(steps, may_spend)) return build.sequence(std::move(steps));
  const Ref allowance = build.local(Type::number);
  steps.insert(steps.begin(), build.declare(allowance, build.command(op::lend_steps{}, Type::number, {})));
  steps.push_back(build.command(op::restore_steps{}, Type::nothing, {allowance}));
  return build.sequence(std::move(steps));
}

int words_of_locals(const Context& context, const Bindings& locals) {
  int words = leading_locals;
  for (const Binding& local : locals) words += words_of_local(context, local);
  return words;
}

void lay_out_menus(Context& context, const Program& program) {
  ChoiceState& state = context.choices;
  MenuTable& menus = context.code.menus;
  const auto sees_all = [](const ChoiceFacts& facts) { return facts.info.is_used && facts.info.sees_all; };
  if (std::ranges::any_of(state.survey->choices, sees_all) && (table_is_read(context) || !state.open_sides.empty())) {
    state.phase_word = context.allocate(Owner::game).offset;
    if (state.survey->has_first_side) first_side(context);
    std::vector<std::string> names;
    list_table(context, program, *state.survey, menus, names);
    // The table says which cards lie where, so `exact` may not take one for another.
    for (DeckPlan& deck : context.cards.decks) {
      for (int card = 0; card < deck.card_count(); ++card) deck.kinds.single_out(card);
    }
  }
  menus.first = static_cast<int>(context.code.memory.size());
  int end = menus.first;
  int most_locals = 0;
  for (const ChoiceFacts& facts : state.survey->choices) {
    MenuLayout layout{
        .seen = menus.first + menu_heading,
        .seen_of_each = static_cast<int>(facts.info.seen_of_option.size()),
        .sees_all = facts.info.sees_all,
        .labels = facts.info.among == ChoiceInfo::Among::labels ? static_cast<int>(facts.info.options.size()) : 0};
    layout.locals = layout.seen + static_cast<int>(facts.info.seen.size());
    layout.options = layout.locals + facts.most_locals;
    layout.of_options = layout.options + facts.most_options;
    layout.weights = layout.of_options + facts.most_options * layout.seen_of_each;
    end = std::max(end, layout.weights + facts.most_options);
    most_locals = std::max(most_locals, facts.most_locals);
    for (const WayToChoose& way : state.settings[menus.choices.size()].ways) {
      if (way.policy >= 0) layout.policies.push_back(way.policy);
    }
    menus.choices.push_back(layout);
  }
  menus.table = end;
  if (table_is_read(context))
    end += static_cast<int>(menus.table_words.size()) + 2 * context.code.entities.figures + most_locals;
  menus.size = end - menus.first;
  for (int word = 0; word < menus.size; ++word) context.allocate(Owner::game);
  context.code.word_names[menus.first] = "menu";
}

Ref mark_phase(Context& context, const Phase& phase) {
  if (!context.choices.phase_word) return context.build.nothing();
  const Turn& turn = context.book.turn;
  const auto is_it = [&](const Phase& other) { return &other == &phase; };
  auto number = std::ranges::find_if(turn.phases, is_it) - turn.phases.begin();
  if (number == std::ssize(turn.phases)) number += std::ranges::find_if(turn.set_up, is_it) - turn.set_up.begin();
  return context.build.set_word(*context.choices.phase_word, context.build.constant(static_cast<int>(number)));
}

Ref fill_menu(Context& context, const ChoiceView& view, const Syntax& use, const Bindings& locals, Ref side,
              bool with_script) {
  Builder& build = context.build;
  const int number = context.names.choices.index(*view.choice);
  const ChoiceFacts& facts = context.choices.survey->choices[number];
  const MenuLayout& layout = context.code.menus.choices[number];
  const int first = context.code.menus.first;
  Refs steps{build.set_word(first + menu_choice, build.constant(number)), build.set_word(first + menu_side, side)};
  write_seen(context, view, facts.info.seen, layout.seen, build.constant(0), nullptr, steps);
  if (layout.sees_all && context.choices.phase_word) {
    write_locals(context, view, facts, use, locals, layout.locals, steps);
  } else {
    steps.push_back(build.set_word(first + menu_locals, build.constant(0)));
  }
  const Ref script = layout.sees_all && with_script && view.choice->script ? foreseen_script(context, view) : nullptr;
  write_options(context, view, script, steps);
  return without_spending(build, std::move(steps));
}

}  // namespace sandtable::rules
