#include <fmt/format.h>

#include "rules/compile/bind/areas.hpp"
#include "rules/compile/bind/bind.hpp"
#include "rules/compile/bind/choices.hpp"

namespace sandtable::rules {
namespace {

bool is_nobody(Ref value) { return value->type == Type::figure && value->is_constant() && !value->somebody; }

// What both can be turned into; nothing if there is no such type.
Type common_type(Type so_far, Ref next) {
  const auto are = [&](Type one, Type other) {
    return (so_far == one && next->type == other) || (so_far == other && next->type == one);
  };
  if (so_far == next->type) return so_far;
  if (are(Type::number, Type::flag)) return Type::number;
  if (are(Type::figure, Type::point)) return Type::point;
  if (are(Type::figure, Type::side)) return Type::side;
  if (are(Type::figure, Type::area)) return Type::area;  // the figure can only be nobody
  if (are(Type::number, Type::label)) return Type::label;
  return Type::nothing;
}

}  // namespace

void refuse(const Syntax& syntax, std::string message) { throw BadInput(syntax.place(), std::move(message)); }

std::string_view type_name(Type type) {
  switch (type) {
    case Type::number:
      return "a number";
    case Type::flag:
      return "a condition (true or false)";
    case Type::label:
      return "a label";
    case Type::figure:
      return "a figure";
    case Type::side:
      return "a side";
    case Type::game:
      return "the game";
    case Type::point:
      return "a place";
    case Type::area:
      return "an area";
    case Type::odds:
      return "odds";
    case Type::group:
    case Type::side_group:
      return "a list";
    default:
      return "nothing";
  }
}

Ref converted(Context& context, Ref value, Type type, const Syntax& syntax) {
  Builder& build = context.build;
  if (value->type == type) return value;
  if (type == Type::number && value->type == Type::flag) return build.plus(value, 0);
  if (type == Type::side && is_nobody(value)) return nobody(context, Type::side);
  if (type == Type::area && is_nobody(value)) return no_area(context);
  if (type == Type::point && value->type == Type::figure) return build.query(op::position{}, type, {value}, &syntax);
  if (type == Type::label && syntax.kind == Syntax::Kind::number) {
    return build.label(context.names.labels.produce(std::to_string(value->value())));
  }
  std::string hint;
  if (type == Type::flag && value->type == Type::number)
    hint = fmt::format("; compare it, as in '{} > 0'", syntax.spelling());
  if (type == Type::flag && value->type == Type::figure)
    hint = fmt::format("; try '{} is not nobody'", syntax.spelling());
  if (value->type == Type::odds)
    hint = "; odds only pick a table's column or row, so compare strengths, as in 'a >= 3 * b'";
  if (value->type == Type::label && syntax.is_bare_name()) {
    if (type == Type::flag || type == Type::number) hint = "; to ask about a label, write as in 'state is steady'";
    auto others = context.names.all();
    std::erase(others, syntax.word);
    if (const auto likely = closest(syntax.word, others); !likely.empty())
      hint = fmt::format("; did you mean '{}'?", likely);
  }
  refuse(syntax, fmt::format("expected {}, but '{}' is {}{}", type_name(type), syntax.spelling(),
                             type_name(value->type), hint));
}

void unify(Context& context, Refs& results, const std::vector<const Syntax*>& written) {
  Type type = results[0]->type;
  for (const Ref result : results) {
    if (const Type common = common_type(type, result); common != Type::nothing) type = common;
  }
  // Plain numbers may stand among labels. If a formula does, the label is the mistake.
  for (std::size_t index = 0; index < results.size() && type == Type::label; ++index) {
    const bool plain = written[index] != nullptr && written[index]->kind == Syntax::Kind::number;
    if (results[index]->type == Type::number && !plain) type = Type::number;
  }
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (written[index] != nullptr) results[index] = converted(context, results[index], type, *written[index]);
    if (results.size() > 1 && (type == Type::group || type == Type::side_group)) {
      refuse(*written[index], fmt::format("{} cannot be one of several results", type_name(type)));
    }
  }
}

Ref somebody(Context& context, Ref member, const Syntax& syntax) {
  member = with_stand_in(context, member);
  if (member->somebody || (member->type != Type::figure && member->type != Type::side)) return member;
  Builder& build = context.build;
  Refs steps;
  Node checked = *build.hold(member, steps);
  checked.somebody = true;
  const Ref result = build.make(std::move(checked));
  steps.push_back(build.query(op::require_somebody{}, Type::nothing, {result}, &syntax));
  return build.after(std::move(steps), result);
}

Ref side_of(Context& context, Ref member) {
  if (member->type == Type::side) return member;
  if (member->is_constant()) {
    const int side = context.code.memory[member->value()];
    return context.build.member(side, Type::side, side != context.code.entities.nobody());
  }
  return context.build.make(
      {.kind = Node::Kind::load, .type = Type::side, .somebody = member->somebody, .parts = {member}});
}

Ref the_game(Context& context) { return context.build.member(context.code.entities.game(), Type::game); }

Ref nobody(Context& context, Type type) { return context.build.member(context.code.entities.nobody(), type, false); }

}  // namespace sandtable::rules
