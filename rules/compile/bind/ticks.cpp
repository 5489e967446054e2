#include "rules/compile/bind/ticks.hpp"

#include <fmt/format.h>

#include "rules/compile/bind/bind.hpp"

namespace sandtable::rules {

std::string divisor_of(const Measure& measure) {
  if (measure.per) return event_name(*measure.per);
  return measure.share_by ? event_name(measure.count) : "game";
}

Ref without_dice(Ref value, const Syntax& syntax) {
  if (!value->pure) refuse(syntax, "a measure cannot throw dice or change the game");
  return value;
}

Tick tick_of(Context& context, Text event, const Formula& condition, const Formula& amount) {
  Tick tick{.event = std::move(event), .reads_roll = mentions(condition, "roll") || mentions(amount, "roll")};
  const auto formula = [&](const Formula& written, Type type, std::string_view mark) -> Maker {
    if (!written) return {};
    tick.identity += fmt::format("{} {}\n", mark, written.text().value);
    return [&context, &syntax = tree(written), type](Scope& scope) {
      const Observing observing(context);
      return without_dice(bind_as(context, scope, syntax, type), syntax);
    };
  };
  tick.condition = formula(condition, Type::flag, "if");
  tick.amount = formula(amount, Type::number, "add");
  if (amount) tick.origin = &tree(amount);
  return tick;
}

Tick tick_of(Context& context, const Measure& measure) {
  return tick_of(context, measure.count, measure.condition, measure.amount);
}

void accumulate(Context& context, const Tick& tick, const Slot& slot) {
  const auto make = [&context, tick, slot](Scope& scope) {
    Builder& build = context.build;
    if (scope.self == nullptr) throw BadInput(tick.event.place, "this cannot be counted before play");
    const Ref condition = tick.condition ? tick.condition(scope) : build.flag(true);
    const Ref amount = tick.amount ? tick.amount(scope) : build.constant(1);
    if (slot.of != Owner::game && scope.self->type != Type::figure &&
        (slot.of == Owner::figure || scope.self->type != Type::side)) {
      throw BadInput(tick.event.place,
                     fmt::format("this event happens to {}, so it cannot be counted for each {}",
                                 type_name(scope.self->type), slot.of == Owner::figure ? "figure" : "side"));
    }
    const Ref index = owner_index(context, slot, scope.self, Syntax{});
    return build.when(condition, build.effect(Node::Kind::increase, slot.offset, {index, amount}, tick.origin));
  };
  context.events.listen({.event = tick.event, .make = make, .reads_roll = tick.reads_roll});
}

Maker reader_of(Context& context, const Slot& slot) {
  return [&context, slot](Scope& scope) {
    return context.build.load(slot.offset, owner_index(context, slot, scope.self, Syntax{}));
  };
}

}  // namespace sandtable::rules
