// Reading and changing attributes, by name or, as in self[place], by a label that names one.
#include <fmt/format.h>

#include "rules/book/stats.hpp"
#include "rules/compile/bind/bind.hpp"
#include "rules/compile/bind/choices.hpp"

namespace sandtable::rules {
namespace {

const Slot& slot_of(const Context& context, const Attribute& attribute) {
  return context.attributes[context.names.attributes.index(attribute)];
}

const Attribute& attribute_named_by(Context& context, int label, const Syntax& syntax) {
  const std::string& name = context.names.labels.names()[label];
  const Attribute* attribute = context.names.attributes.use(name);
  if (attribute == nullptr || slot_of(context, *attribute).type != Type::number || attribute->of != Owner::figure) {
    refuse(syntax, fmt::format("this can be '{}', which is not a figure's attribute that holds a number{}", name,
                               attribute != nullptr ? "" : suggestion(name, context.names.attributes.names())));
  }
  return *attribute;
}

// The word of self[label], counted from the start of memory.
Ref indexed_word(Context& context, Ref who, Ref label, const Syntax& syntax) {
  const Ref offset = context.build.by_label(
      label, [&](int id) { return slot_of(context, attribute_named_by(context, id, syntax.parts[0])).offset; });
  return context.build.arithmetic(Node::Kind::add, offset, owner_index(context, {.of = Owner::figure}, who, syntax));
}

Ref bind_index_label(Context& context, Scope& scope, const Syntax& indexed) {
  return converted(context, bind(context, scope, indexed.parts[0], Want::label), Type::label, indexed.parts[0]);
}

Ref change_word(Context& context, int offset, Ref index, Ref value, const Syntax& assignment) {
  Builder& build = context.build;
  if (assignment.word == "=") return build.effect(Node::Kind::store, offset, {index, value}, &assignment);
  if (assignment.word == "-=") value = build.arithmetic(Node::Kind::multiply, value, build.constant(-1), &assignment);
  return build.effect(Node::Kind::increase, offset, {index, value}, &assignment);
}

Ref change_attribute(Context& context, const Attribute& attribute, Ref who, Ref value, const Syntax& assignment) {
  Builder& build = context.build;
  const Slot& slot = slot_of(context, attribute);
  const Ref index = owner_index(context, slot, who, assignment.parts[0]);
  if (!context.narrate) return change_word(context, slot.offset, index, value, assignment);
  Refs steps;
  value = build.hold(value, steps);
  const Ref now = build.load(slot.offset, index, slot.type, slot.labels);
  const Ref before = build.hold(now, steps);
  steps.push_back(change_word(context, slot.offset, index, value, assignment));
  Scope owner{.self = slot.of == Owner::game ? the_game(context) : index};
  steps.push_back(note(context, owner, {.kind = NoteKind::change, .name = attribute.name, .quiet = attribute.quiet},
                       {before, now}));
  return build.sequence(std::move(steps));
}

Ref change_indexed(Context& context, Scope& scope, Ref who, const Syntax& assignment) {
  Builder& build = context.build;
  const Syntax& target = assignment.parts[0];
  Refs steps;
  const Ref label = build.hold(bind_index_label(context, scope, target), steps);
  const Ref value = build.hold(bind_as(context, scope, assignment.parts[1], Type::number), steps);
  const Ref word = indexed_word(context, who, label, target);
  if (!context.narrate) steps.push_back(change_word(context, 0, word, value, assignment));
  for (const int id : *label->labels) {
    const Attribute& attribute = attribute_named_by(context, id, target);
    if (context.narrate) {
      const Ref change = change_attribute(context, attribute, who, value, assignment);
      steps.push_back(build.when(build.equal(label, build.label(id)), change));
    } else {
      // Adding 0 makes no instruction but those that keep the attribute's watch lists up to date.
      steps.push_back(build.effect(Node::Kind::increase, slot_of(context, attribute).offset, {who, build.constant(0)}));
    }
  }
  return build.sequence(std::move(steps));
}

void refuse_profile_change(const Context& context, const Syntax& target) {
  for (const ProfileSet& set : context.book.profiles) {
    if (!find_column(set, target.word)) continue;
    refuse(target, fmt::format(R"(a profile cannot change during a game; add an attribute that starts from it, as in )"
                               R"("{0}": {{"start": "kind.{0}"}})",
                               target.word));
  }
}

[[noreturn]] void refuse_assignment(const Context& context, const Syntax& target) {
  if (target.kind != Syntax::Kind::name || !target.parts.empty())
    refuse(target, "only an attribute, or a name made by 'let', can be changed");
  if (context.names.has(target.word)) {
    refuse(target, fmt::format("'{}' is not an attribute, so it cannot change during a game", target.word));
  }
  const std::string likely = closest(target.word, context.names.attributes.names());
  refuse(target, fmt::format("unknown attribute '{}'; {}", target.word,
                             likely.empty() ? "add it under \"attributes\", or begin the step with 'let'"
                                            : "did you mean '" + likely + "'?"));
}

}  // namespace

Ref owner_index(Context& context, const Slot& slot, Ref member, const Syntax& syntax) {
  if (member == nullptr)
    refuse(syntax, fmt::format("'{}' is not known before play; use numbers and parameters here", syntax.spelling()));
  if (slot.of == Owner::game) return context.build.constant(0);
  if (member->type == Type::figure) return slot.of == Owner::figure ? member : side_of(context, member);
  if (member->type == Type::side && slot.of == Owner::side) return member;
  refuse(syntax,
         fmt::format("'{}' belongs to {}, but here it is asked of {}; say whose, as in 'it.{}'", syntax.spelling(),
                     slot.of == Owner::figure ? "a figure" : "a side", type_name(member->type), syntax.word));
}

Ref read_attribute(Context& context, const Attribute& attribute, Ref member, const Syntax& syntax) {
  if (context.names.attributes.index(attribute) >= std::ssize(context.attributes)) {
    refuse(syntax, fmt::format("'{}' has no value yet; use numbers, parameters and, in a starting value, attributes "
                               "that are written earlier",
                               attribute.name));
  }
  const Slot& slot = slot_of(context, attribute);
  return context.build.load(slot.offset, owner_index(context, slot, member, syntax), slot.type, slot.labels);
}

Ref read_indexed(Context& context, Scope& scope, const Syntax& syntax) {
  Refs steps;
  const Ref who = bind_who(context, scope, syntax, steps);
  const Ref word = indexed_word(context, who, bind_index_label(context, scope, syntax), syntax);
  return context.build.after(std::move(steps), context.build.load(0, word));
}

Ref fit_attribute(Context& context, const Attribute& attribute, Ref value, const Syntax& syntax) {
  const Slot& slot = slot_of(context, attribute);
  if (slot.type == Type::flag && value->type == Type::number && value->is_constant() && (value->value() & ~1) == 0) {
    return context.build.flag(value->value() == 1);
  }
  value = converted(context, value, slot.type, syntax);
  if (slot.type != Type::label) return value;
  if (std::ranges::count(attribute.one_of, no_label) == 0) value = without_no_option(context, value, syntax);
  for (const int id : *value->labels) {
    if (std::ranges::find(*slot.labels, id) != slot.labels->end()) continue;
    const std::string& name = context.names.labels.names()[id];
    refuse(syntax, fmt::format("'{}' cannot be '{}'{}", attribute.name, name, suggestion(name, attribute.one_of)));
  }
  return value;
}

Ref bind_attribute_change(Context& context, Scope& scope, const Syntax& assignment) {
  const Syntax& target = assignment.parts[0];
  const Syntax& written = assignment.parts[1];
  Refs steps;
  if (target.kind == Syntax::Kind::indexed) {
    const Ref who = bind_who(context, scope, target, steps);
    const Ref change = change_indexed(context, scope, who, assignment);
    return context.build.after(std::move(steps), change);
  }
  if (!context.book.profiles.empty() && !target.who.empty() && !context.names.has(target.word))
    refuse_profile_change(context, target);
  const Attribute* attribute = context.names.attributes.find(target.word);
  if (attribute == nullptr || target.kind != Syntax::Kind::name || !target.parts.empty())
    refuse_assignment(context, target);
  const Ref who = bind_who(context, scope, target, steps);
  const Type type = slot_of(context, *attribute).type;
  if (assignment.word != "=" && type != Type::number) {
    refuse(assignment, fmt::format("'{}' is {}, so it can only be set with =", attribute->name, type_name(type)));
  }
  const Want plain = type == Type::flag ? Want::condition : Want::anything;
  const Ref value = fit_attribute(context, *attribute,
                                  bind(context, scope, written, type == Type::label ? Want::label : plain), written);
  steps.push_back(change_attribute(context, *attribute, who, value, assignment));
  return context.build.sequence(std::move(steps));
}

}  // namespace sandtable::rules
