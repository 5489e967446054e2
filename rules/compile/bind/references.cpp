// What a name means. Nearest first: a local, a declared name, a built-in, a label.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "rules/compile/bind/bind.hpp"
#include "rules/compile/bind/cards.hpp"
#include "rules/compile/bind/choices.hpp"
#include "rules/compile/bind/giving.hpp"
#include "rules/compile/bind/pools.hpp"
#include "rules/compile/bind/profiles.hpp"
#include "rules/formula/builtins.hpp"

namespace sandtable::rules {
namespace {

Ref value_of(const Binding& binding, const Syntax& name) {
  if (binding.value == nullptr) throw BadInput(Diagnostics{});
  check_kept_sum(binding, name);
  return binding.value;
}

Ref unfold_value(Context& context, Scope& scope, const Value& value, Ref who, const Syntax& syntax, Want want) {
  Refs steps;
  Scope inner{.self = who, .names = bind_arguments(context, scope, syntax, value, steps), .rule = value.name};
  inner.in_throw = scope.in_throw;
  const Unfolding guard(context, value, syntax);
  const Ref plain = bind(context, inner, tree(value.is), want == Want::condition ? want : Want::anything);
  return context.build.after(std::move(steps), modified(context, inner, plain, value.modifiers));
}

// "steady" asks whether the one attribute that can be steady is.
Ref label_as_condition(Context& context, Ref member, const Syntax& word) {
  std::vector<std::string> holders;
  const int label = context.names.labels.declared(word.word);
  const std::string& spelt = label == 0 ? word.word : context.names.labels.names()[label];
  for (const Attribute& attribute : context.book.attributes) {
    if (std::ranges::find(attribute.one_of, spelt) != attribute.one_of.end()) holders.push_back(attribute.name);
  }
  if (holders.empty()) return nullptr;
  if (holders.size() > 1) {
    refuse(word, fmt::format("'{}' could be said of {}; say which, as in '{} is {}'", word.word,
                             fmt::join(holders, " or "), holders[0], word.word));
  }
  const Ref read = read_attribute(context, *context.names.attributes.use(holders[0]), member, word);
  return context.build.equal(read, context.build.label(label));
}

[[noreturn]] void refuse_unknown_name(Context& context, const Scope& scope, const Syntax& syntax) {
  const Names& names = context.names;
  const std::string& word = syntax.word;
  if (names.tests.find(word) != nullptr)
    refuse(syntax, fmt::format("'{0}' is a test; write 'passes {0}' or 'fails {0}'", word));
  if (names.tables.find(word) != nullptr) refuse(syntax, fmt::format("'{0}' is a table; write 'throw on {0}'", word));
  if (names.actions.find(word) != nullptr)
    refuse(syntax, fmt::format("'{}' is an action, which gives no value; end it with 'give' and a formula", word));
  if (names.choices.find(word) != nullptr) refuse(syntax, fmt::format("'{0}' is a choice; write 'choose {0}'", word));
  if (names.dice.find(word) != nullptr)
    refuse(syntax, fmt::format("'{0}' is a die; throw it as in 'd({0})' or '3d({0})'", word));
  if (names.figures.contains(word)) refuse(syntax, fmt::format("a figure's name needs single quotes: '{}'", word));
  if (word == "enemies" || word == "friends" || word == "members" || word == "everyone") {
    refuse(syntax, fmt::format("'{0}' is a group; use it as in nearest({0}), count({0}) or list({0})", word));
  }
  if (!syntax.who.empty() && names.params.find(word) != nullptr) {
    refuse(syntax, fmt::format("'{}' is a parameter, the same for everyone; write it alone", word));
  }
  refuse_misused_pile(context, syntax);
  if (syntax.parts.empty()) refuse_misused_profile_name(context, syntax);
  if (!syntax.parts.empty()) {
    if (word == "distance") refuse(syntax, "write range(...) for the straight line, or walk(...) for the route");
    if (word == "round" || word == "floor" || word == "ceil") {
      refuse(syntax, "numbers are whole, and division drops the fraction; to round a / b up, write (a + b - 1) / b");
    }
  }
  std::vector<std::string> known = names.all();
  for (const Binding& binding : scope.names) {
    if (is_usable_name(binding.name)) known.emplace_back(binding.name);
  }
  if (scope.choice != nullptr) std::ranges::move(choice_words(*scope.choice), std::back_inserter(known));
  for (const Builtin& builtin : builtins) known.emplace_back(builtin.word);
  Syntax word_alone{.phrase = syntax.phrase, .begin = syntax.begin, .end = syntax.end};
  if (const auto at = syntax.spelling().find(word, syntax.who.empty() ? 0 : syntax.who[0].end - syntax.begin);
      at != std::string_view::npos) {
    word_alone.begin += at;
    word_alone.end = word_alone.begin + word.size();
  }
  const std::string likely = closest(word, known);
  refuse(word_alone,
         fmt::format("unknown name '{}'{}", word, likely.empty() ? "" : "; did you mean '" + likely + "'?"));
}

// The names that belong to nobody in particular.
Ref bind_common_name(Context& context, const Syntax& syntax) {
  Names& names = context.names;
  Builder& build = context.build;
  if (const Param* param = names.params.use(syntax.word)) {
    if (std::abs(std::int64_t{param->value}) > largest_number) {
      throw BadInput(param->place, fmt::format("the largest number is {}", largest_number));
    }
    return build.constant(param->value);
  }
  if (const Side* side = names.sides.use(syntax.word))
    return build.member(context.code.entities.side(names.sides.index(*side)), Type::side);
  if (const Region* area = names.areas.use(syntax.word)) return build.constant(names.areas.index(*area), Type::area);
  return nullptr;
}

Ref bind_owned_name(Context& context, Scope& scope, const Syntax& syntax, Ref who, Want want) {
  Names& names = context.names;
  if (syntax.parts.empty()) {
    if (const Attribute* attribute = names.attributes.use(syntax.word))
      return read_attribute(context, *attribute, who, syntax);
  }
  const Value* value = names.values.find(syntax.word);
  if (value != nullptr && (syntax.parts.empty() || !value->arguments.empty())) {
    return unfold_value(context, scope, *names.values.use(syntax.word), who, syntax, want);
  }
  if (const Ref builtin = bind_builtin(context, scope, syntax, who)) return builtin;
  if (!syntax.parts.empty() && names.has(syntax.word)) {
    refuse(syntax, fmt::format("'{}' takes nothing in brackets; to multiply, write *", syntax.word));
  }
  if (want == Want::condition || !syntax.who.empty()) {
    if (const Ref condition = label_as_condition(context, who, syntax)) return condition;
  }
  const int label = syntax.is_bare_name() ? names.labels.declared(syntax.word) : 0;
  if (label == 0 || (want != Want::label && (names.tests.find(syntax.word) != nullptr))) {
    refuse_unknown_name(context, scope, syntax);
  }
  return context.build.label(label);
}

// As the value in "red is my_ally" does. It is then worked out for self, and may make no sense for red.
bool names_a_member(Context& context, Scope& scope, const Syntax& word) {
  return context.succeeds([&] {
    const Ref value = bind(context, scope, word);
    return value->type == Type::figure || value->type == Type::side ? value : nullptr;
  });
}

// `who` is what stands before the dot.
Ref checked_owner(Context& context, Scope& scope, Ref who, const Syntax& syntax, Refs& steps) {
  owner_index(context, {.of = Owner::game}, scope.self, syntax);  // refuses it before play
  const Syntax& written = syntax.who[0];
  if (who->type != Type::figure && who->type != Type::side && who->type != Type::game) {
    if (written.kind == Syntax::Kind::quoted) bind_is(context, scope, nobody(context), written);
    refuse(written,
           fmt::format("expected a figure or a side, but '{}' is {}", written.spelling(), type_name(who->type)));
  }
  return context.build.hold(somebody(context, who, written), steps);
}

}  // namespace

Unfolding::Unfolding(Context& context, const Entry& entry, const Syntax& use) : context_(&context) {
  if (std::ranges::find(context.unfolding, &entry) != context.unfolding.end()) {
    refuse(use, fmt::format("'{}' is worked out from itself; only steps may go round in a circle", entry.name));
  }
  context.unfolding.push_back(&entry);
}

void check_arguments(const Syntax& call, std::size_t least, std::size_t most, std::string_view example) {
  if (call.parts.size() >= least && call.parts.size() <= most) return;
  refuse(call, fmt::format("'{}' is given {} {} here; it is used as {}", call.word, call.parts.size(),
                           call.parts.size() == 1 ? "thing" : "things", example));
}

Bindings bind_arguments(Context& context, Scope& scope, const Syntax& call, const Rule& rule, Refs& steps) {
  const std::size_t count = rule.arguments.size();
  if (call.parts.size() != count) {
    check_arguments(call, count, count,
                    count == 0 ? rule.name : fmt::format("{}({})", rule.name, fmt::join(rule.arguments, ", ")));
  }
  Bindings bindings;
  for (std::size_t index = 0; index < count; ++index) {
    bindings.push_back({rule.arguments[index], context.build.hold(bind(context, scope, call.parts[index]), steps)});
  }
  return bindings;
}

Ref bind_who(Context& context, Scope& scope, const Syntax& syntax, Refs& steps) {
  if (syntax.who.empty()) return scope.self;
  return checked_owner(context, scope, bind(context, scope, syntax.who[0]), syntax, steps);
}

Ref bind_name(Context& context, Scope& scope, const Syntax& syntax, Want want) {
  if (const Ref of_choice = bind_choice_word(context, scope, syntax, want)) return of_choice;
  if (syntax.parts.empty()) {
    if (const Binding* local = scope.find(syntax.who.empty() ? syntax.word : syntax.spelling()))
      return value_of(*local, syntax);
  }
  if (const Ref of_profiles = bind_profile_name(context, scope, syntax, want)) return of_profiles;
  for (const Binding& given : context.given) {
    if (given.name == syntax.word || given.name == syntax.spelling()) return given.value;
  }
  if (names_a_pool(context, syntax)) return bind_pool(context, scope, syntax);
  if (syntax.is_bare_name()) {
    const int label = context.names.labels.declared(syntax.word);
    if (label != 0 && (want == Want::label || want == Want::compared_label)) return context.build.label(label);
    if (const Ref common = bind_common_name(context, syntax)) return common;
  }
  if (find_giver(context, syntax) != nullptr) return bind_giver(context, scope, syntax);
  Refs steps;
  Ref who = scope.self;
  if (!syntax.who.empty()) {
    who = bind(context, scope, syntax.who[0]);
    if (const auto source = find_stat_source(context, who, syntax))
      return read_stat(context, scope, who, *source, syntax, want);
    who = checked_owner(context, scope, who, syntax, steps);
  }
  const Ref value = bind_owned_name(context, scope, syntax, who, want);
  return context.build.after(std::move(steps), value);
}

// Nobody has no property, so this needs no check that there is somebody.
Ref bind_property(Context& context, Scope& scope, Ref member, const Syntax& word) {
  Names& names = context.names;
  Builder& build = context.build;
  if (scope.self == nullptr) return nullptr;
  if (word.kind == Syntax::Kind::quoted) {
    if (names.figures.contains(word.word) || names.sides.find(word.word) != nullptr) return nullptr;
  } else if (word.kind != Syntax::Kind::name || !word.who.empty() || scope.find(word.word) != nullptr) {
    return nullptr;
  }
  const Attribute* attribute = names.attributes.find(word.word);
  const bool is_flag =
      attribute != nullptr && context.attributes[names.attributes.index(*attribute)].type == Type::flag;
  const bool is_value = names.values.find(word.word) != nullptr || (word.word == "beaten" && attribute == nullptr);
  if (is_value && member->type != scope.self->type && names_a_member(context, scope, word)) return nullptr;
  Refs steps;
  const Ref held = build.hold(member, steps);
  Node known = *held;
  known.somebody = true;
  const Ref who = build.make(std::move(known));
  const Ref property = is_flag || is_value ? bind_owned_name(context, scope, word, who, Want::condition)
                                           : label_as_condition(context, who, word);
  if (property == nullptr || property->type != Type::flag) return nullptr;
  const Ref read = property->kind == Node::Kind::between ? property->parts[0] : property;
  const bool blank_is_false = !is_value && read->kind == Node::Kind::load && !read->parts[0]->is_constant();
  const Ref present =
      held->somebody || blank_is_false ? build.flag(true) : build.negation(build.equal(held, nobody(context)));
  return build.after(std::move(steps), build.both(present, property));
}

}  // namespace sandtable::rules
