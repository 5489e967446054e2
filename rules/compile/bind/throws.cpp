// Dice, and tests.
#include <fmt/format.h>

#include "rules/compile/bind/bind.hpp"

namespace sandtable::rules {
namespace {

Pool pool_of(const Syntax& dice) {
  if (dice.word == "highest") return Pool::keep_highest;
  if (dice.word == "lowest") return Pool::keep_lowest;
  if (dice.word == ">=") return Pool::count_at_least;
  return dice.word == "<=" ? Pool::count_at_most : Pool::sum;
}

bool changes_nothing(Ref node) {
  const bool computes = node->kind >= Node::Kind::add && node->kind <= Node::Kind::declare;
  const bool throws =
      node->is(Op::roll) || node->is(Op::roll_on_edges) || node->is(Op::roll_pool) || node->is(Op::roll_dice);
  return node->pure || ((computes || throws) && std::ranges::all_of(node->parts, changes_nothing));
}

Ref make_roll(Context& context, Scope& scope, const Syntax& syntax, Ref who) {
  const int faces = static_cast<int>(syntax.number);
  const Pool pool = pool_of(syntax);
  const Ref count = bind_as(context, scope, syntax.parts[0], Type::number);
  if (count->low > most_dice) refuse(syntax, fmt::format("one throw has at most {} dice", most_dice));
  const std::string kind = scope.in_throw ? std::string(scope.rule) : fmt::format("{} d{}", scope.rule, faces);
  const int stream = context.throw_kind(kind);
  Node roll{.kind = Node::Kind::operation,
            .type = Type::number,
            .pure = false,
            .low = std::clamp(count->low, 0, most_dice),
            .high = std::clamp(count->high, 0, most_dice),
            .origin = &syntax,
            .parts = {who}};
  if (pool == Pool::sum && count->is_constant() && count->value() > 0 &&
      count->value() <= (faces <= 100 ? most_plain_dice : 1)) {
    roll.instruction = op::roll{.stream = stream, .dice = count->value(), .faces = faces};
  } else {
    const Ref number =
        pool == Pool::sum ? context.build.constant(0) : bind_as(context, scope, syntax.parts[1], Type::number);
    roll.instruction = op::roll_pool{.stream = stream, .faces = faces, .reading = static_cast<int>(pool)};
    roll.parts.insert(roll.parts.end(), {count, number});
    if (pool == Pool::keep_highest || pool == Pool::keep_lowest) {
      roll.low = std::clamp(number->low, 0, roll.low);
      roll.high = std::clamp(number->high, 0, roll.high);
    }
  }
  const bool counts = pool == Pool::count_at_least || pool == Pool::count_at_most;
  roll.low = counts ? 0 : roll.low;
  roll.high *= counts ? 1 : faces;
  return context.build.make(std::move(roll));
}

}  // namespace

Ref bind_dice(Context& context, Scope& scope, const Syntax& syntax) {
  Builder& build = context.build;
  Refs steps;
  const Ref who = bind_who(context, scope, syntax, steps);
  if (who == nullptr) refuse(syntax, "dice cannot be thrown before play; throw them in a \"set_up\" phase of the turn");
  Ref roll = make_roll(context, scope, syntax, who);
  if (context.narrate && !scope.in_throw) {
    roll = build.hold(roll, steps);
    Scope thrower{.self = who};
    steps.push_back(note(context, thrower,
                         {.kind = NoteKind::roll, .name = std::string(scope.rule), .dice = syntax.alias}, {roll}));
  }
  return build.after(std::move(steps), roll);
}

Ref bind_throw(Context& context, Scope& scope, const Formula& dice) {
  Scope throwing = scope;
  throwing.in_throw = true;
  return bind_as(context, throwing, tree(dice), Type::number);
}

Ref take_test(Context& context, const Test& test, Scope scope) {
  using Stage = Listener::Stage;
  Builder& build = context.build;
  scope.rule = test.name;
  Refs steps{raise(context, scope, test.name, Stage::narrate)};
  Ref roll = context.attempt([&] { return bind_throw(context, scope, test.dice); });
  Ref target = context.attempt([&] { return bind_as(context, scope, tree(test.target), Type::number); });
  target = modified(context, scope, target != nullptr ? target : build.constant(0), test.modifiers);
  if (roll == nullptr) throw BadInput(Diagnostics{});

  if (context.narrate || !target->pure || !changes_nothing(roll) || context.events.reads_roll(test.name)) {
    roll = build.hold(roll, steps);
    target = build.hold(target, steps);
    scope.names.insert(scope.names.begin(), {"roll", roll});
  }
  steps.push_back(raise(context, scope, test.name, Stage::count));
  const Ref passes =
      test.at_most ? build.at_most(roll, target) : build.negation(build.at_most(roll, build.plus(target, -1)));
  Note description{.kind = NoteKind::test,
                   .name = test.name,
                   .dice = test.dice.text().value,
                   .quiet = test.quiet,
                   .at_most = test.at_most,
                   .outcomes = {test.failed, test.passed}};
  steps.push_back(note(context, scope, std::move(description), {roll, target, passes}, narration_of(test.say)));
  const auto outcome = [&](const std::string& event, bool passed) {
    const Ref counts = raise(context, scope, event, Stage::count);
    return build.after({raise(context, scope, event, Stage::narrate), counts,
                        raise(context, scope, test.name, Stage::trigger), raise(context, scope, event, Stage::trigger)},
                       build.flag(passed));
  };
  return build.after(std::move(steps), build.choose({passes, outcome(test.name + ".passed", true),
                                                     outcome(test.name + ".failed", false)}));
}

Ref bind_test(Context& context, Scope& scope, const Syntax& syntax) {
  const Test* test = context.names.tests.use(syntax.word);
  if (test == nullptr) {
    refuse(syntax,
           fmt::format("unknown test '{}'{}", syntax.word, suggestion(syntax.word, context.names.tests.names())));
  }
  Refs steps;
  const Ref who = bind_who(context, scope, syntax, steps);
  Bindings arguments = bind_arguments(context, scope, syntax, *test, steps);
  const Unfolding guard(context, *test, syntax);
  const Ref result = take_test(context, *test, {.self = who, .names = std::move(arguments)});
  return context.build.after(std::move(steps), result);
}

}  // namespace sandtable::rules
