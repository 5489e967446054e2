// The words that every rule file has, apart from those about places and groups.
#include <fmt/format.h>

#include "rules/compile/bind/alternation.hpp"
#include "rules/compile/bind/areas.hpp"
#include "rules/compile/bind/bind.hpp"
#include "rules/compile/bind/cards.hpp"
#include "rules/compile/bind/headings.hpp"
#include "rules/compile/bind/profiles.hpp"

namespace sandtable::rules {
namespace {

Ref bind_extreme(Context& context, Scope& scope, const Syntax& call) {
  check_arguments(call, 2, 50, call.word + "(a, b)");
  const auto kind = call.word == "min" ? Node::Kind::minimum : Node::Kind::maximum;
  Ref result = bind_as(context, scope, call.parts[0], Type::number);
  for (std::size_t index = 1; index < call.parts.size(); ++index) {
    result = context.build.arithmetic(kind, result, bind_as(context, scope, call.parts[index], Type::number), &call);
  }
  return result;
}

Ref bind_absolute(Context& context, Scope& scope, const Syntax& call) {
  check_arguments(call, 1, 1, "abs(a)");
  Builder& build = context.build;
  Refs steps;
  const Ref value = build.hold(bind_as(context, scope, call.parts[0], Type::number), steps);
  const Ref opposite = build.arithmetic(Node::Kind::multiply, value, build.constant(-1), &call);
  return build.after(std::move(steps), build.arithmetic(Node::Kind::maximum, value, opposite, &call));
}

Ref bind_fact(Context& context, const Syntax& syntax, Ref who) {
  Builder& build = context.build;
  const std::string& word = syntax.word;
  const auto in_play = [&](Owner of) { return owner_index(context, {.of = of}, who, syntax); };
  if (word == "true" || word == "false") return build.flag(word == "true");
  if (word == "nobody") return nobody(context);
  if (word == "no_side") return nobody(context, Type::side);
  if (word == "figure") return in_play(Owner::figure);
  if (word == "side") return in_play(Owner::side);
  if (word == "beaten") return build.load(context.beaten.offset, in_play(Owner::side), Type::flag);
  if (word == "turn") return build.load(context.code.words.turn, in_play(Owner::game));
  if (word == "winner") return build.load(context.code.words.winner, in_play(Owner::game), Type::side);
  if (word != "self") return nullptr;
  in_play(Owner::game);
  return who;
}

}  // namespace

Ref bind_builtin(Context& context, Scope& scope, const Syntax& syntax, Ref who) {
  if (syntax.parts.empty()) {
    if (const Ref fact = bind_fact(context, syntax, who)) return fact;
    if (const Ref fact = bind_first_side_name(context, syntax, who)) return fact;
    if (const Ref area = bind_area_name(context, scope, syntax)) return area;
  } else if (syntax.word == "min" || syntax.word == "max") {
    return bind_extreme(context, scope, syntax);
  } else if (syntax.word == "abs") {
    return bind_absolute(context, scope, syntax);
  } else if (syntax.word == "odds") {
    return bind_odds(context, scope, syntax);
  } else if (takes_group(syntax.word)) {
    Scope inner = scope;
    inner.self = who;
    if (const auto areas = named_areas(context, inner, syntax.parts[0].parts[0]))
      return bind_area_function(context, inner, syntax, *areas);
    if (names_a_pile(context, inner, syntax.parts[0].parts[0])) return bind_card_function(context, inner, syntax);
    if (names_a_list(context, inner, syntax.parts[0].parts[0])) return bind_list_function(context, inner, syntax);
    return bind_group_function(context, inner, syntax);
  }
  return bind_geometry(context, scope, syntax, who);
}

std::vector<std::string> builtin_names() {
  return {"true",    "false",    "nobody", "no_side", "self",  "figure",  "side",  "beaten",       "turn",     "winner",
          "min",     "max",      "abs",    "range",   "walk",  "halfway", "point", "line_crosses", "position", "home",
          "nearest", "farthest", "first",  "random",  "count", "any",     "total", "lowest",       "highest",  "list"};
}

}  // namespace sandtable::rules
