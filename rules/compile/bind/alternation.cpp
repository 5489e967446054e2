#include "rules/compile/bind/alternation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sandtable::rules {
namespace {

// The formula after "starting with" or "skipping"; null if the order has none.
const Syntax* order_clause(const Syntax& order, std::string_view name) {
  const auto found = std::ranges::find_if(
      order.parts, [&](const Syntax& part) { return part.kind == Syntax::Kind::let && part.word == name; });
  return found == order.parts.end() ? nullptr : &found->parts.front();
}

Ref is_no_side(Context& context, Ref side) { return context.build.equal(side, nobody(context)); }

Ref side_by_lot(Context& context) {
  const Scope game{.self = the_game(context), .rule = "first side"};
  Refs steps;
  const Ref drawn = one_member(context, game, base_group(context, BaseGroup::sides, game.self, steps), true, steps);
  return context.build.after(std::move(steps), drawn);
}

Ref set_first_side(Context& context, Ref side) { return context.build.set_word(first_side(context)->k[0], side); }

Ref named_starter(Context& context, Scope& scope, const Syntax& written) {
  if (written.is_bare_name() && written.word == "random" && !context.names.has("random"))
    refuse(written, "write 'starting with random(sides)' to draw lots each time, or leave it out to draw once a game");
  const Ref starter = bind(context, scope, written);
  if (starter->type == Type::figure) return side_of(context, starter);
  return converted(context, starter, Type::side, written);
}

// A new local that holds the side to begin.
Ref settle_starter(Context& context, Scope& scope, const Syntax& order, Refs& steps) {
  Builder& build = context.build;
  const Syntax* written = order_clause(order, "starting");
  const Ref side = build.local(Type::side);
  Scope game{.self = the_game(context)};
  steps.insert(steps.end(),
               {build.declare(side, written != nullptr ? named_starter(context, scope, *written) : first_side(context)),
                build.when(is_no_side(context, side), build.assign(side, side_by_lot(context))),
                build.when(is_no_side(context, first_side(context)), set_first_side(context, side)),
                note(context, game, {.kind = NoteKind::say, .words = {"First to go: ", ""}}, {side})});
  return side;
}

Ref is_off_the_table(Context& context, Ref figure, const Syntax& order) {
  Builder& build = context.build;
  Ref gone = build.flag(false);
  for (const Attribute& attribute : context.book.attributes) {
    for (const std::string& label : attribute.gone) {
      const Ref now = read_attribute(context, *context.names.attributes.use(attribute.name), figure, order);
      gone = build.either(gone, build.equal(now, build.label(context.names.labels.declared(label))));
    }
  }
  return gone;
}

// Each side's figures wait apart, so that finding the next costs no search.
Ref take_next_figure(Context& context, Scope& scope, Ref group, Ref member, Ref side_index, const Syntax& order,
                     const MemberAsker& ask, Refs& steps) {
  Builder& build = context.build;
  Refs takes;
  for (int index = 0; index < context.code.entities.sides; ++index) {
    const int side = context.code.entities.side(index);
    const Ref own = copy_of_group(context, group, steps);
    steps.push_back(build.query(op::keep_where{.word = 0, .low = side, .high = side}, Type::nothing, {own}));
    takes.push_back(take_in_order(context, scope, own, member, order, ask, steps));
  }
  return build.cases(side_index, std::move(takes));
}

Ref take_side_itself(Context& context, Ref group, Ref member, Ref side, const Syntax& order) {
  if (order.alias != "deployment")
    refuse(order, "whole sides take their turns as they are written; say only who begins, as in 'starting with red'");
  Builder& build = context.build;
  const Ref take = build.after({build.query(op::drop{}, Type::nothing, {group, side}), build.assign(member, side)},
                               build.flag(true));
  return build.both(build.query(op::if_member{}, Type::flag, {group, side}), take);
}

}  // namespace

bool is_alternating(const Syntax& order) { return order.kind == Syntax::Kind::order && order.word == "alternate"; }

bool sides_alternate(const Rulebook& book) { return any_step(book, is_alternating); }

Ref first_side(Context& context) {
  if (!context.first_side_word) {
    context.first_side_word = context.allocate(Owner::game).offset;
    context.code.memory[*context.first_side_word] = context.code.entities.nobody();
    context.code.word_names[*context.first_side_word] = "first_side";
  }
  return context.build.word(*context.first_side_word, Type::side);
}

Ref draw_first_side_early(Context& context) {
  const auto names_a_starter = [](const Syntax& one) {
    return is_alternating(one) && order_clause(one, "starting") != nullptr;
  };
  if (!sides_alternate(context.book) || any_step(context.book, names_a_starter)) return context.build.nothing();
  return set_first_side(context, side_by_lot(context));
}

Ref bind_first_side_name(Context& context, const Syntax& name, Ref who) {
  if (name.word != "first_side" && name.word != "went_first") return nullptr;
  if (context.names.labels.declared(name.word) != 0) return nullptr;
  if (!sides_alternate(context.book)) {
    refuse(name, fmt::format(R"('{}' is known only where the sides take turns; give a phase "order": "alternate")",
                             name.word));
  }
  owner_index(context, {.of = Owner::game}, who, name);  // refuses it before play
  if (name.word == "first_side") return first_side(context);
  return context.build.equal(owner_index(context, {.of = Owner::side}, who, name), first_side(context));
}

Ref alternate_over(Context& context, Scope& scope, Ref group, const MemberMaker& body, const Syntax& order,
                   const MemberAsker& ask) {
  Builder& build = context.build;
  const Entities& entities = context.code.entities;
  const bool of_figures = group->type == Type::group;
  Refs steps;
  const Ref side = settle_starter(context, scope, order, steps);
  const Ref member = build.local(of_figures ? Type::figure : Type::side, nullptr, true);
  const Ref take = of_figures ? take_next_figure(context, scope, group, member, build.plus(side, -entities.side(0)),
                                                 order, ask, steps)
                              : take_side_itself(context, group, member, side, order);

  // Asked as his turn comes, so that a figure who fell earlier in the phase costs his side no turn.
  Ref skipped = of_figures ? is_off_the_table(context, member, order) : build.flag(false);
  if (const Syntax* written = order_clause(order, "skipping"))
    skipped = build.either(skipped, ask(member, *written, Type::flag));

  const Ref pass_on =
      build.choose({build.equal(side, build.constant(entities.side(entities.sides - 1))),
                    build.assign(side, build.constant(entities.side(0))), build.assign(side, build.plus(side, 1))});
  const Ref spent_sides = build.local(Type::number);  // in a row
  const Ref act = build.sequence({build.assign(spent_sides, build.constant(0)), pass_on, body(member)});
  const Ref sit_out = build.sequence({build.assign(spent_sides, build.plus(spent_sides, 1)), pass_on});
  const Ref round =
      build.sequence({build.declare(member), build.choose({take, build.when(build.negation(skipped), act), sit_out})});
  steps.insert(steps.end(), {build.declare(spent_sides, build.constant(0)),
                             build.loop(build.between(spent_sides, 0, entities.sides - 1), round)});
  return build.sequence(std::move(steps));
}

}  // namespace sandtable::rules
