// Distances, places and movement.
#include <fmt/format.h>

#include "rules/compile/bind/areas.hpp"
#include "rules/compile/bind/bind.hpp"
#include "rules/compile/bind/choices.hpp"

namespace sandtable::rules {
namespace {

void need_ground(const Context& context, const Syntax& syntax) {
  if (!context.book.ground) refuse(syntax, "this needs a table to stand on; give the scenario a \"ground\"");
}

Ref acting_figure(Context& context, Ref who, const Syntax& syntax) {
  need_ground(context, syntax);
  return owner_index(context, {.of = Owner::figure}, who, syntax);
}

// The two ends of a measurement; with one written, the other is whoever asks.
Refs bind_ends(Context& context, Scope& scope, const Syntax& call, Ref who, Refs& steps) {
  need_ground(context, call);
  const bool alone = call.parts.size() == 1;
  const Syntax& last = call.parts[alone ? 0 : 1];
  const Ref first =
      alone ? acting_figure(context, who, call) : context.build.hold(bind(context, scope, call.parts[0]), steps);
  const Ref second = context.build.hold(bind(context, scope, last), steps);
  if (first->type == Type::area && second->type == Type::area)
    refuse(call, "one of the two must be a figure or a point");
  return {as_place(context, first, second, call.parts[0]), as_place(context, second, first, last)};
}

Ref narrated_move(Context& context, Ref figure, Ref move) {
  if (!context.narrate) return move;
  Builder& build = context.build;
  Refs steps;
  const Ref position = build.query(op::position{}, Type::point, {figure});
  const Ref from = build.hold(position, steps);
  Scope mover{.self = figure};
  steps.insert(steps.end(), {move, note(context, mover, {.kind = NoteKind::move}, {from, position})});
  return build.sequence(std::move(steps));
}

}  // namespace

Ref as_place(Context& context, Ref value, Ref seen_from, const Syntax& syntax) {
  need_ground(context, syntax);
  if (value->type == Type::figure || value->type == Type::point) return with_stand_in(context, value);
  if (value->type == Type::area && seen_from != nullptr) {
    const Ref from = as_place(context, seen_from, nullptr, syntax);
    return with_area(context, value, syntax, [&](int area) {
      return context.build.query(op::nearest_in{.area = area}, Type::point, {from}, &syntax);
    });
  }
  if (syntax.kind == Syntax::Kind::quoted) {
    Scope none;
    bind_is(context, none, nobody(context), syntax);
  }
  refuse(syntax, fmt::format("expected a figure, a point or an area, but '{}' is {}", syntax.spelling(),
                             type_name(value->type)));
}

Ref bind_measurement(Context& context, Scope& scope, const Syntax& call, Ref who, const Instruction& instruction,
                     Type type) {
  Refs steps;
  Refs ends = bind_ends(context, scope, call, who, steps);
  const Ref result = context.build.make({.kind = Node::Kind::operation,
                                         .type = type,
                                         .low = 0,
                                         .instruction = instruction,
                                         .origin = &call,
                                         .parts = std::move(ends)});
  return context.build.after(std::move(steps), result);
}

Ref bind_line_crosses(Context& context, Scope& scope, const Syntax& call, Ref who) {
  Refs steps;
  const Refs ends = bind_ends(context, scope, call, who, steps);
  const Ref crosses = ask_of_areas(context, scope, call.parts[2], [&](int area) {
    return context.build.query(op::if_line_crosses{.area = area}, Type::flag, ends, &call);
  });
  return context.build.after(std::move(steps), crosses);
}

Ref bind_point(Context& context, Scope& scope, const Syntax& call, Ref /*who*/) {
  need_ground(context, call);
  Refs numbers;
  std::vector<float> known;
  for (const Syntax& part : call.parts) {
    const bool fraction = part.kind == Syntax::Kind::fraction;
    numbers.push_back(fraction ? nullptr : bind_as(context, scope, part, Type::number));
    if (fraction || numbers.back()->is_constant()) {
      known.push_back(fraction ? static_cast<float>(part.number) : static_cast<float>(numbers.back()->value()));
    }
  }
  if (known.size() == 2) return context.build.point({known[0], known[1]});
  if (numbers[0] == nullptr || numbers[1] == nullptr)
    refuse(call, "a point that is worked out in play takes whole numbers");
  return context.build.query(op::make_point{}, Type::point, std::move(numbers));
}

Ref bind_home(Context& context, Scope& /*scope*/, const Syntax& syntax, Ref who) {
  const Ref figure = acting_figure(context, who, syntax);
  for (const Side& side : context.book.sides) {
    if (side.home != Edge::none) continue;
    throw BadInput(side.place, "the rules use 'home', so this side needs a \"home\": west, east, south or north");
  }
  return context.build.query(op::home{}, Type::point, {figure}, &syntax);
}

Ref bind_position(Context& context, Scope& /*scope*/, const Syntax& syntax, Ref who) {
  return converted(context, acting_figure(context, who, syntax), Type::point, syntax);
}

Ref bind_move(Context& context, Scope& scope, const Syntax& syntax) {
  Builder& build = context.build;
  Refs steps;
  const Ref figure = acting_figure(context, bind_who(context, scope, syntax, steps), syntax);
  const Ref distance = build.hold(bind_as(context, scope, syntax.parts[0], Type::number), steps);
  const Ref goal = build.hold(as_place(context, bind(context, scope, syntax.parts[1]), figure, syntax.parts[1]), steps);
  const Instruction move = syntax.word == "away" ? Instruction(op::withdraw{}) : Instruction(op::advance{});
  steps.push_back(
      narrated_move(context, figure, build.command(move, Type::nothing, {figure, goal, distance}, &syntax)));
  return build.sequence(std::move(steps));
}

Ref bind_placing(Context& context, Scope& scope, const Syntax& assignment) {
  if (assignment.word != "=") refuse(assignment, "a position can only be set with =; or write 'move 6 toward ...'");
  Refs steps;
  const Syntax& written = assignment.parts[1];
  const Ref figure = acting_figure(context, bind_who(context, scope, assignment.parts[0], steps), assignment.parts[0]);
  const Ref place = as_place(context, bind(context, scope, written), figure, written);
  // Where a figure stands, the footing is already known.
  const Ref goal = context.build.hold(place->is(Op::position) ? place->parts[0] : place, steps);
  steps.push_back(
      narrated_move(context, figure, context.build.command(op::put{}, Type::nothing, {figure, goal}, &assignment)));
  return context.build.sequence(std::move(steps));
}

}  // namespace sandtable::rules
