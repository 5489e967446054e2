// Lists of steps become procedures, one for each combination of argument types; events call their listeners.
#include <fmt/format.h>

#include "rules/compile/bind/bind.hpp"

namespace sandtable::rules {
namespace {

// Labels, flags and areas have few values, so each constant one gets its own copy of the procedure.
bool is_built_into_procedure(Ref value) {
  return value->is_constant() && value->type != Type::number && value->type != Type::point &&
         value->type != Type::figure && value->type != Type::side;
}

void add_to_signature(Ref value, std::vector<int>& signature) {
  signature.insert(signature.end(), {static_cast<int>(value->type), static_cast<int>(value->somebody),
                                     is_built_into_procedure(value) ? value->value() : -1});
  if (value->labels != nullptr) signature.insert(signature.end(), value->labels->begin(), value->labels->end());
  signature.push_back(-2);
}

int count_lines(const Steps& steps) {
  int count = 0;
  for (const Step& step : steps) count += 1 + count_lines(step.body) + count_lines(step.otherwise);
  return count;
}

int instantiate(Context& context, const Steps& steps, Scope scope) {
  Procedure procedure{.name = std::string(scope.rule), .steps = count_lines(steps)};
  const auto receive = [&](Ref& value) {
    if (is_built_into_procedure(value)) return;
    value = procedure.arguments.emplace_back(context.build.local(value->type, value->labels, value->somebody));
  };
  receive(scope.self);
  for (Binding& binding : scope.names) receive(binding.value);
  scope.steps = &steps;
  context.procedures.push_back(std::move(procedure));
  context.pending.push_back({static_cast<int>(context.procedures.size()) - 1, std::move(scope)});
  return context.pending.back().procedure;
}

Ref answer_trigger(Context& context, const Trigger& trigger, const Scope& event) {
  Builder& build = context.build;
  Scope scope{.self = event.self, .names = event.names, .rule = trigger.name};
  scope.names.insert(scope.names.begin(), {"source", event.self});
  const auto answer = [&](Ref member) {
    Scope inner = scope;
    inner.self = member;
    const Ref condition = bind_condition(context, inner, trigger.condition);
    return build.when(
        condition,
        build.sequence({note(context, inner, {.kind = NoteKind::trigger, .name = trigger.name}),
                        call_steps(context, trigger.steps, inner), note(context, inner, {.kind = NoteKind::leave})}));
  };
  if (!trigger.who) return answer(event.self);
  Refs steps;
  const Ref group = bind_group(context, scope, tree(trigger.who), steps);
  steps.push_back(for_each_member(context, scope, group, answer));
  return build.sequence(std::move(steps));
}

}  // namespace

Ref call_steps(Context& context, const Steps& steps, const Scope& callee, const Syntax* origin) {
  if (callee.self == nullptr)
    throw BadInput(!steps.empty() && steps[0].head ? steps[0].head.text().place : Place{},
                   "steps cannot be taken before play");
  Scope scope{.self = callee.self, .rule = callee.rule};
  Refs prelude;
  for (const Binding& binding : callee.names) {
    if (binding.value != nullptr && mentions(steps, binding.name))
      scope.names.push_back({binding.name, context.build.hold(binding.value, prelude)});
  }
  std::vector<int> signature(scope.rule.begin(), scope.rule.end());
  Refs arguments;
  const auto pass = [&](Ref value) {
    add_to_signature(value, signature);
    const ProfileSet* set = context.profiles.origin(value->labels);
    signature.push_back(set == nullptr ? -1 : context.names.profiles.index(*set));
    if (!is_built_into_procedure(value)) arguments.push_back(value);
  };
  pass(scope.self);
  for (const Binding& binding : scope.names) {
    signature.insert(signature.end(), binding.name.begin(), binding.name.end());
    pass(binding.value);
  }
  const auto [instance, fresh] = context.instances.try_emplace({&steps, std::move(signature)});
  if (fresh) instance->second = instantiate(context, steps, std::move(scope));
  return context.build.after(std::move(prelude),
                             context.build.effect(Node::Kind::call, instance->second, std::move(arguments), origin));
}

void bind_pending(Context& context) {
  for (; !context.pending.empty(); context.pending.pop_front()) {
    PendingProcedure& next = context.pending.front();
    const Ref body = bind_steps(context, next.scope, *next.scope.steps);
    context.procedures[next.procedure].body = body;
  }
}

Ref raise(Context& context, Scope& scope, const std::string& event, Listener::Stage stage) {
  if (context.observing && stage != Listener::Stage::trigger) return context.build.nothing();
  Refs steps;
  for (const Listener& listener : context.events.listeners(event)) {
    if (listener.stage != stage) continue;
    if (const Ref step = context.attempt([&] { return listener.make(scope); })) steps.push_back(step);
  }
  return context.build.sequence(std::move(steps));
}

Ref raise(Context& context, Scope& scope, const std::string& event) {
  using Stage = Listener::Stage;
  return context.build.sequence({raise(context, scope, event, Stage::narrate),
                                 raise(context, scope, event, Stage::count),
                                 raise(context, scope, event, Stage::trigger)});
}

void listen_for_triggers(Context& context) {
  for (const Trigger& trigger : context.book.triggers) {
    if (is_closing_event(trigger.on.value)) {
      context.report(
          {{trigger.on.place,
            fmt::format("'{}' is only counted, once the game is over; use a phase of the turn", trigger.on.value)}});
      continue;
    }
    const auto make = [&context, &trigger](Scope& scope) {
      const Formula& written = trigger.who ? trigger.who : trigger.condition;
      if (!written) return answer_trigger(context, trigger, scope);
      const Unfolding guard(context, trigger, tree(written));
      return answer_trigger(context, trigger, scope);
    };
    const bool reads_roll =
        mentions(trigger.who, "roll") || mentions(trigger.condition, "roll") || mentions(trigger.steps, "roll");
    context.events.listen({trigger.on, Listener::Stage::trigger, make, reads_roll});
  }
}

}  // namespace sandtable::rules
