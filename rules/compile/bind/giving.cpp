#include "rules/compile/bind/giving.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sandtable::rules {
namespace {

constexpr int deepest_giving = 200;  // in levels of binding
constexpr int levels_of_an_action = 5;

// A `give` is parsed as an action of that name would be, or, before "passes", as a figure of that name.
bool looks_like_give(const Context& context, const Syntax& line) {
  if (context.names.actions.find("give") != nullptr) return false;
  if (line.kind == Syntax::Kind::name) return line.word == "give" && line.who.empty() && line.parts.size() == 1;
  return line.kind == Syntax::Kind::test && !line.who.empty() && line.who[0].is_bare_name() &&
         line.who[0].word == "give" && !context.names.has("give");
}

bool line_gives(const Context& context, const Syntax& line) {
  if (line.kind != Syntax::Kind::sequence && line.kind != Syntax::Kind::when) return looks_like_give(context, line);
  const auto first = line.parts.begin() + (line.kind == Syntax::Kind::when ? 1 : 0);
  return std::any_of(first, line.parts.end(), [&](const Syntax& part) { return line_gives(context, part); });
}

bool steps_give(const Context& context, const Steps& steps) {
  return std::ranges::any_of(steps, [&](const Step& step) {
    return (step.kind == Step::Kind::line && line_gives(context, tree(step.head))) || steps_give(context, step.body) ||
           steps_give(context, step.otherwise);
  });
}

bool always_gives(const Context& context, const Syntax& line) {
  if (line.kind == Syntax::Kind::sequence) return always_gives(context, line.parts.back());
  if (line.kind != Syntax::Kind::when) return looks_like_give(context, line);
  return line.parts.size() == 3 && always_gives(context, line.parts[1]) && always_gives(context, line.parts[2]);
}

bool always_gives(const Context& context, const Steps& steps) {
  if (steps.empty()) return false;
  const Step& last = steps.back();
  if (last.kind == Step::Kind::line) return always_gives(context, tree(last.head));
  return last.kind == Step::Kind::when && always_gives(context, last.body) && always_gives(context, last.otherwise);
}

int gift_word(Context& context) {
  if (!context.gift_word) context.gift_word = context.allocate(Owner::game).offset;
  return *context.gift_word;
}

// A node that stands for any of the things given.
Ref settle_gifts(Context& context, const Action& action, Gifts& gifts) {
  Builder& build = context.build;
  if (gifts.values.empty()) return build.local(Type::number);  // each had an error, or cannot be reached
  const auto kind_of = [](Ref value) { return value->type == Type::flag ? Type::number : value->type; };
  for (std::size_t index = 0; index < gifts.values.size(); ++index) {
    const Ref value = gifts.values[index];
    if (kind_of(value) == (gifts.used_early ? Type::number : kind_of(gifts.values[0]))) continue;
    refuse(*gifts.written[index],
           gifts.used_early ? fmt::format("an action that uses what it gives itself must give a number, but this is {}",
                                          type_name(value->type))
                            : fmt::format("this gives {}, but an earlier 'give' of '{}' gives {}",
                                          type_name(value->type), action.name, type_name(gifts.values[0]->type)));
  }
  if (kind_of(gifts.values[0]) == Type::number)
    return build.local(std::ranges::count(gifts.values, Type::number, &Node::type) > 0 ? Type::number : Type::flag);
  const bool stops = any_syntax(action.steps, [](const Syntax& one) { return one.kind == Syntax::Kind::stop; });
  if (stops || !always_gives(context, action.steps)) {
    refuse(*gifts.written[0], fmt::format("'{}' gives {}, so its last step must be a 'give', and it cannot 'stop'",
                                          action.name, type_name(gifts.values[0]->type)));
  }
  return gifts.values.size() == 1 ? gifts.values[0] : build.cases(build.local(Type::number), gifts.values);
}

// Procedures are bound later, but what this one gives is needed now. So its steps are gone through once for that.
Ref result_of(Context& context, const Action& action, int procedure, const Syntax& use) {
  std::shared_ptr<Gifts>& known = context.gifts[procedure];
  if (known != nullptr) {
    known->used_early = known->used_early || known->result == nullptr;
    return known->result != nullptr ? known->result : context.build.local(Type::number);
  }
  known = std::make_shared<Gifts>();
  Scope& pending = std::ranges::find(context.pending, procedure, &PendingProcedure::procedure)->scope;
  pending.gifts = known.get();
  if (context.depth > deepest_giving) refuse(use, "too many actions that give a value are used one inside another");
  Scope scope = pending;
  auto unfolding = std::exchange(context.unfolding, {});
  context.depth += levels_of_an_action;
  bind_steps(context, scope, action.steps);
  context.depth -= levels_of_an_action;
  context.unfolding = std::move(unfolding);
  known->result = context.attempt([&] { return settle_gifts(context, action, *known); });
  if (known->result == nullptr) known->result = context.build.local(Type::number);
  return known->result;
}

}  // namespace

bool is_give(const Context& context, const Scope& scope, const Syntax& line) {
  return looks_like_give(context, line) &&
         (line.kind == Syntax::Kind::name || std::ranges::count(scope.names, "give", &Binding::name) == 0);
}

Ref bind_give(Context& context, Scope& scope, const Syntax& line) {
  Builder& build = context.build;
  if (scope.gifts == nullptr)
    refuse(line, "only an action can 'give'; a table's row has \"gives\", and other steps end with 'stop'");
  const Syntax& written = line.kind == Syntax::Kind::name ? line.parts[0] : line;
  const Ref value = line.kind == Syntax::Kind::name
                        ? bind(context, scope, written)
                        : with_name(scope, "give", scope.self, [&] { return bind(context, scope, line); });
  if (value->type < Type::number || value->type > Type::side) {
    refuse(written, fmt::format("an action can give a number, a condition, a label, a figure or a side, but this is {}",
                                type_name(value->type)));
  }
  scope.gifts->values.push_back(value);
  scope.gifts->written.push_back(&written);
  Refs steps;
  const Ref held = build.hold(value, steps);
  steps.insert(steps.end(), scope.on_stop.rbegin(), scope.on_stop.rend());
  steps.insert(steps.end(), {build.set_word(gift_word(context), held), build.effect(Node::Kind::stop, 0, {})});
  return build.sequence(std::move(steps));
}

bool gives_a_value(const Context& context, const Action& action) { return steps_give(context, action.steps); }

const Action* find_giver(const Context& context, const Syntax& name) {
  const Action* action = context.names.actions.find(name.word);
  return action != nullptr && !context.names.has(name.word) && gives_a_value(context, *action) ? action : nullptr;
}

Ref take_action(Context& context, const Action& action, Scope callee, const Syntax& use) {
  Builder& build = context.build;
  Refs steps{note(context, callee, {.kind = NoteKind::enter, .name = action.name}),
             call_steps(context, action.steps, callee, &use)};
  Ref gift = build.nothing();
  if (gives_a_value(context, action)) {
    const Ref call = steps.back()->kind == Node::Kind::call ? steps.back() : steps.back()->parts.back();
    const Ref like = result_of(context, action, call->k[0], use);
    const Ref word = build.load(gift_word(context), build.constant(0), like->type, like->labels);
    gift = build.hold(word, steps);
    steps.push_back(build.set_word(gift_word(context), build.constant(0)));
  }
  steps.push_back(note(context, callee, {.kind = NoteKind::leave}));
  return gift->type == Type::nothing ? build.sequence(std::move(steps)) : build.after(std::move(steps), gift);
}

Ref bind_giver(Context& context, Scope& scope, const Syntax& name) {
  const Action& action = *context.names.actions.use(name.word);
  Refs steps;
  Scope callee{.self = bind_who(context, scope, name, steps), .rule = action.name};
  callee.names = bind_arguments(context, scope, name, action, steps);
  const Ref gift = take_action(context, action, std::move(callee), name);
  return context.build.after(std::move(steps), gift);
}

}  // namespace sandtable::rules
