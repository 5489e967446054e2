// Steps: single lines, and the blocks that hold them.
#include <fmt/format.h>

#include "rules/compile/bind/areas.hpp"
#include "rules/compile/bind/bind.hpp"
#include "rules/compile/bind/cards.hpp"
#include "rules/compile/bind/choices.hpp"
#include "rules/compile/bind/giving.hpp"
#include "rules/compile/bind/measures.hpp"
#include "rules/compile/bind/pools.hpp"
#include "rules/compile/bind/profiles.hpp"

namespace sandtable::rules {
namespace {

void bind_line(Context& context, Scope& scope, const Syntax& line, Refs& steps);

// Names made inside a block end with it.
Ref bind_block(Scope& scope, const std::function<void(Refs&)>& fill, Builder& build) {
  return with_name(scope, "", nullptr, [&] {
    Refs steps;
    fill(steps);
    return build.sequence(std::move(steps));
  });
}

void bind_let(Context& context, Scope& scope, const Syntax& line, Refs& steps) {
  if (bind_kept_dice(context, scope, line, steps)) return;
  Builder& build = context.build;
  const Ref value = context.attempt([&] { return bind(context, scope, line.parts[0]); });
  const bool changes = any_syntax(*scope.steps, [&](const Syntax& one) {
    return one.kind == Syntax::Kind::assign && one.parts[0].is_bare_name() && one.parts[0].word == line.word;
  });
  Ref local = nullptr;
  if (value != nullptr && value->is_constant() && !changes) {
    local = value;
  } else if (value != nullptr) {
    local = changes ? build.local(value->type, value->labels) : build.local(value);
    steps.push_back(build.declare(local, value));
  }
  scope.names.push_back({line.word, local, changes && local != nullptr && !local->is_constant()});
}

Ref bind_local_change(Context& context, Scope& scope, const Syntax& line) {
  Builder& build = context.build;
  const Syntax& target = line.parts[0];
  const Binding binding = *scope.find(target.word);
  if (binding.value == nullptr) throw BadInput(Diagnostics{});
  if (binding.kept != nullptr) return bind_kept_change(context, scope, line);
  if (!binding.assignable)
    refuse(target, fmt::format("'{0}' cannot be changed; make a copy that can, with 'let {0} = {0}'", target.word));
  const Type type = binding.value->type;
  if (line.word != "=") {
    const Ref old = converted(context, binding.value, Type::number, target);
    const auto kind = line.word == "+=" ? Node::Kind::add : Node::Kind::subtract;
    if (type != Type::number) refuse(line, fmt::format("'{}' can only be set with =", target.word));
    return build.assign(binding.value,
                        build.arithmetic(kind, old, bind_as(context, scope, line.parts[1], Type::number), &line));
  }
  if (type != Type::label) return build.assign(binding.value, bind_as(context, scope, line.parts[1], type));
  const Ref value = converted(context, bind(context, scope, line.parts[1], Want::label), type, line.parts[1]);
  const Labels* widened = build.cases(build.local(Type::number), {binding.value, value})->labels;
  if (widened->size() > binding.value->labels->size())
    scope.find(target.word)->value = build.retyped(binding.value, type, widened);
  return build.assign(binding.value, value);
}

Ref bind_assignment(Context& context, Scope& scope, const Syntax& line) {
  const Syntax& target = line.parts[0];
  if (target.is_bare_name() && scope.find(target.word) != nullptr) return bind_local_change(context, scope, line);
  if (context.names.hands.find(target.word) != nullptr) refuse_misused_pile(context, target);
  const bool places = target.kind == Syntax::Kind::name && target.word == "position" && !context.names.has(target.word);
  return places ? bind_placing(context, scope, line) : bind_attribute_change(context, scope, line);
}

Ref bind_announcement(Context& context, Scope& scope, const Syntax& line) {
  check_event_name(context, line, line.word);
  Refs steps;
  Scope event{.self = scope.self, .rule = scope.rule};
  std::vector<std::string> names;
  for (const Syntax& part : line.parts) {
    if (!part.is_bare_name()) refuse(part, "an event passes things on by name; give this one with 'let' first");
    event.names.push_back({part.word, context.build.hold(bind(context, scope, part), steps)});
    names.push_back(part.word);
  }
  context.events.declare(line.word, names);
  steps.push_back(note(context, scope, {.kind = NoteKind::event, .name = line.word}));
  steps.push_back(raise(context, event, line.word));
  return context.build.sequence(std::move(steps));
}

[[noreturn]] void refuse_unknown_action(const Context& context, const Syntax& line) {
  const Names& names = context.names;
  if (line.kind != Syntax::Kind::name || names.has(line.word)) {
    refuse(line, "this works something out but does nothing with it; a step changes something, or names an action");
  }
  if (names.tests.find(line.word) != nullptr)
    refuse(line, fmt::format("'{0}' is a test; write 'if passes {0} then ...'", line.word));
  if (names.tables.find(line.word) != nullptr)
    refuse(line, fmt::format("'{0}' is a table; write 'throw on {0}'", line.word));
  if (names.choices.find(line.word) != nullptr)
    refuse(line, fmt::format("'{0}' is a choice; write 'choose {0}'", line.word));
  refuse(line, fmt::format("unknown action '{}'{}", line.word, suggestion(line.word, names.actions.names())));
}

Ref bind_action(Context& context, Scope& scope, const Syntax& line) {
  const Action* action = line.kind == Syntax::Kind::name ? context.names.actions.use(line.word) : nullptr;
  if (action == nullptr) refuse_unknown_action(context, line);
  Refs steps;
  Scope callee{.self = bind_who(context, scope, line, steps), .rule = action->name};
  callee.names = bind_arguments(context, scope, line, *action, steps);
  steps.push_back(take_action(context, *action, std::move(callee), line));
  return context.build.sequence(std::move(steps));
}

Ref checked_condition(Context& context, Scope& scope, const Syntax& syntax) {
  const Ref condition = context.attempt([&] { return bind_as(context, scope, syntax, Type::flag); });
  return condition != nullptr ? condition : context.build.flag(true);
}

Ref bind_simple_line(Context& context, Scope& scope, const Syntax& line) {
  using Kind = Syntax::Kind;
  Builder& build = context.build;
  const auto branch = [&](std::size_t part) {
    return bind_block(
        scope,
        [&](Refs& steps) {
          if (part < line.parts.size()) bind_line(context, scope, line.parts[part], steps);
        },
        build);
  };
  if (is_give(context, scope, line)) return bind_give(context, scope, line);
  switch (line.kind) {
    case Kind::when:
      return build.choose({checked_condition(context, scope, line.parts[0]), branch(1), branch(2)});
    case Kind::assign:
      return bind_assignment(context, scope, line);
    case Kind::move:
      return bind_move(context, scope, line);
    case Kind::cards:
      return bind_card_step(context, scope, line);
    case Kind::announce:
      return bind_announcement(context, scope, line);
    case Kind::narration:
      return note(context, scope, {.kind = NoteKind::say}, {}, &line);
    case Kind::stop:
      return build.after(Refs(scope.on_stop.rbegin(), scope.on_stop.rend()), build.effect(Node::Kind::stop, 0, {}));
    case Kind::end_game:
      return build.command(op::finish{.procedure = context.ending}, Type::nothing, {});
    case Kind::table:
      return bind_table(context, scope, line, TableAnswer::none);
    case Kind::test:
    case Kind::choice:
      return bind(context, scope, line);
    default:
      return bind_action(context, scope, line);
  }
}

void bind_line(Context& context, Scope& scope, const Syntax& line, Refs& steps) {
  const Builder::Attribution attribution(context.build, line);
  if (line.kind == Syntax::Kind::sequence) {
    for (const Syntax& part : line.parts) bind_line(context, scope, part, steps);
  } else if (line.kind == Syntax::Kind::let) {
    bind_let(context, scope, line, steps);
  } else if (const Ref step = context.attempt([&] { return bind_simple_line(context, scope, line); })) {
    steps.push_back(step);
  }
}

// A label local may learn of a new label late in a loop, which the loop's start must allow for too.
Ref bind_until_settled(Scope& scope, const std::function<Ref()>& loop) {
  while (true) {
    const Bindings before = scope.names;
    const Ref result = loop();
    if (std::ranges::equal(before, scope.names, {}, &Binding::value, &Binding::value)) return result;
  }
}

Ref bind_loop(Context& context, Scope& scope, const Step& step) {
  Builder& build = context.build;
  const Syntax& head = tree(step.head);
  const Builder::Attribution attribution(build, head);
  const Ref spend = build.command(op::spend{}, Type::nothing, {});
  Refs steps;
  if (step.kind == Step::Kind::repeat_while) {
    const Ref condition = checked_condition(context, scope, head);
    return build.loop(condition, build.sequence({spend, bind_steps(context, scope, step.body)}));
  }
  if (step.kind == Step::Kind::repeat) {
    const Ref times = bind_as(context, scope, head, Type::number);
    const Ref left = build.local(Type::number);
    // No formula can use this name, but a player who sees the whole table knows how many rounds are left.
    const Ref round = with_name(scope, "rounds left", left, [&] { return bind_steps(context, scope, step.body); });
    const Ref body = build.sequence({spend, round, build.assign(left, build.plus(left, -1))});
    return build.sequence({build.declare(left, times), build.loop(build.between(left, 1, largest_number), body)});
  }
  if (names_a_pile(context, scope, head.parts[0])) return bind_card_loop(context, scope, step);
  if (const auto areas = named_areas(context, scope, head.parts[0]))
    return bind_area_loop(context, scope, step, *areas);
  if (names_a_list(context, scope, head.parts[0])) return bind_list_loop(context, scope, step);
  const Ref group = bind_group(context, scope, head, steps);
  const auto body = [&](Ref member) {
    return with_name(scope, head.word, member, [&] { return bind_steps(context, scope, step.body); });
  };
  const auto ask = [&](Ref member, const Syntax& formula, Type type) {
    return with_name(scope, head.word, member, [&] { return bind_as(context, scope, formula, type); });
  };
  steps.push_back(for_each_member(context, scope, group, body, step.order, ask));
  return build.sequence(std::move(steps));
}

Ref bind_compound(Context& context, Scope& scope, const Step& step) {
  if (step.kind == Step::Kind::episode) return bind_episode(context, scope, step);
  if (step.kind != Step::Kind::when) return bind_until_settled(scope, [&] { return bind_loop(context, scope, step); });
  return context.build.choose({checked_condition(context, scope, tree(step.head)),
                               bind_steps(context, scope, step.body), bind_steps(context, scope, step.otherwise)});
}

}  // namespace

Ref bind_steps(Context& context, Scope& scope, const Steps& steps) {
  const auto fill = [&](Refs& bound) {
    for (const Step& step : steps) {
      if (step.kind == Step::Kind::line) {
        bind_line(context, scope, tree(step.head), bound);
      } else if (const Ref block = context.attempt([&] { return bind_compound(context, scope, step); })) {
        bound.push_back(block);
      }
    }
  };
  return bind_block(scope, fill, context.build);
}

}  // namespace sandtable::rules
