// Binds the words of rules/formula/builtins.hpp.
#include "rules/formula/builtins.hpp"

#include <array>

#include "rules/compile/bind/alternation.hpp"
#include "rules/compile/bind/areas.hpp"
#include "rules/compile/bind/bind.hpp"
#include "rules/compile/bind/cards.hpp"
#include "rules/compile/bind/headings.hpp"
#include "rules/compile/bind/profiles.hpp"

namespace sandtable::rules {
namespace {

template <bool value>
Ref bind_truth(Context& context, Scope& /*scope*/, const Syntax& /*word*/, Ref /*who*/) {
  return context.build.flag(value);
}

template <Type type>
Ref bind_nobody(Context& context, Scope& /*scope*/, const Syntax& /*word*/, Ref /*who*/) {
  return nobody(context, type);
}

template <Owner of>
Ref bind_owner(Context& context, Scope& /*scope*/, const Syntax& word, Ref who) {
  return owner_index(context, {.of = of}, who, word);
}

Ref bind_self(Context& context, Scope& scope, const Syntax& word, Ref who) {
  bind_owner<Owner::game>(context, scope, word, who);  // refuses it before play
  return who;
}

Ref bind_beaten(Context& context, Scope& scope, const Syntax& word, Ref who) {
  return context.build.load(context.beaten.offset, bind_owner<Owner::side>(context, scope, word, who), Type::flag);
}

template <int FixedWords::*place, Type type>
Ref bind_game_word(Context& context, Scope& scope, const Syntax& word, Ref who) {
  if (place == &FixedWords::turn && !context.observing) context.choices.found.reads_turn = true;
  return context.build.load(context.code.words.*place, bind_owner<Owner::game>(context, scope, word, who), type);
}

template <Node::Kind kind>
Ref bind_extreme(Context& context, Scope& scope, const Syntax& call, Ref /*who*/) {
  Ref result = bind_as(context, scope, call.parts[0], Type::number);
  for (std::size_t index = 1; index < call.parts.size(); ++index) {
    result = context.build.arithmetic(kind, result, bind_as(context, scope, call.parts[index], Type::number), &call);
  }
  return result;
}

Ref bind_absolute(Context& context, Scope& scope, const Syntax& call, Ref /*who*/) {
  Builder& build = context.build;
  Refs steps;
  const Ref value = build.hold(bind_as(context, scope, call.parts[0], Type::number), steps);
  const Ref opposite = build.arithmetic(Node::Kind::multiply, value, build.constant(-1), &call);
  return build.after(std::move(steps), build.arithmetic(Node::Kind::maximum, value, opposite, &call));
}

template <Operation Operands, Type type>
Ref bind_between_places(Context& context, Scope& scope, const Syntax& call, Ref who) {
  return bind_measurement(context, scope, call, who, Operands{}, type);
}

Ref bind_over_group(Context& context, Scope& scope, const Syntax& call, Ref who) {
  Scope inner = scope;
  inner.self = who;
  const Syntax& base = call.parts[0].parts[0];
  if (const auto areas = named_areas(context, inner, base)) return bind_area_function(context, inner, call, *areas);
  if (names_a_pile(context, inner, base)) return bind_card_function(context, inner, call);
  if (names_a_list(context, inner, base)) return bind_list_function(context, inner, call);
  return bind_group_function(context, inner, call);
}

using BuiltinBinder = Ref (*)(Context&, Scope&, const Syntax&, Ref who);

#define SANDTABLE_BINDER(word, least, most, form, usage, ...) __VA_ARGS__,
constexpr std::array<BuiltinBinder, builtins.size()> builtin_binders{SANDTABLE_BUILTINS(SANDTABLE_BINDER)};
#undef SANDTABLE_BINDER

bool is_written_as(const Builtin& builtin, const Syntax& syntax) {
  return builtin.form == Builtin::Form::places || syntax.parts.empty() == (builtin.form == Builtin::Form::fact);
}

}  // namespace

Ref bind_builtin(Context& context, Scope& scope, const Syntax& syntax, Ref who) {
  if (const Builtin* builtin = find_builtin(syntax.word); builtin != nullptr && is_written_as(*builtin, syntax)) {
    check_arguments(syntax, builtin->least, builtin->most, builtin->usage);
    return builtin_binders[builtin - builtins.data()](context, scope, syntax, who);
  }
  if (!syntax.parts.empty()) return nullptr;
  // These come with a phase's order or the ground's areas, and give way to a label of the same name.
  if (const Ref side = bind_first_side_name(context, syntax, who)) return side;
  return bind_area_name(context, scope, syntax);
}

}  // namespace sandtable::rules
