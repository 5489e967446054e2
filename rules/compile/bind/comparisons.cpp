// "is" and "in", whose meaning depends on what stands on each side.
#include <fmt/format.h>

#include "rules/compile/bind/areas.hpp"
#include "rules/compile/bind/bind.hpp"
#include "rules/compile/bind/cards.hpp"
#include "rules/compile/bind/profiles.hpp"

namespace sandtable::rules {
namespace {

bool is_member(Ref value) { return value->type == Type::figure || value->type == Type::side; }

Ref compare_label(Context& context, Scope& scope, Ref left, const Syntax& right) {
  const Ref label = converted(context, bind(context, scope, right, Want::compared_label), Type::label, right);
  check_card_comparison(context, left, label, right);
  // Only an attribute's labels are the same wherever it is read.
  const Ref read = left->kind == Node::Kind::sequence ? left->parts.back() : left;
  if (read->kind == Node::Kind::load && label->is_constant() &&
      std::ranges::find(*left->labels, label->value()) == left->labels->end()) {
    const LabelTable& labels = context.names.labels;
    const std::string& name = labels.names()[label->value()];
    refuse(right, fmt::format("that attribute is never '{}'{}", name, suggestion(name, labels.names(*left->labels))));
  }
  return context.build.equal(left, label);
}

Ref compare_members(Context& context, Ref left, Ref right) {
  if (left->type == right->type) return context.build.equal(left, right);
  return context.build.equal(side_of(context, left), side_of(context, right));
}

[[noreturn]] void refuse_unknown_member(const Context& context, const Syntax& quoted) {
  std::vector<std::string> names;
  for (const Side& side : context.book.sides) {
    for (const Figure& figure : side.figures) names.push_back(figure.name);
  }
  refuse(quoted, fmt::format("no figure is named '{}'{}", quoted.word, suggestion(quoted.word, names)));
}

}  // namespace

Ref bind_is(Context& context, Scope& scope, Ref left, const Syntax& right) {
  if (left->type == Type::label) {
    const bool asks_about_member = right.is_bare_name() && (right.word == "self" || right.word == "nobody");
    if (left->is_constant() && asks_about_member)
      refuse(right, "a label cannot be a figure; check the name's spelling");
    return compare_label(context, scope, left, right);
  }
  if (is_member(left)) {
    if (const Ref property = bind_property(context, scope, left, right)) return property;
  }
  const Ref other = bind(context, scope, right);
  if (left->type == Type::area) return context.build.equal(left, converted(context, other, Type::area, right));
  if (is_member(left) && is_member(other)) return compare_members(context, left, other);
  if (left->type == Type::figure && right.kind == Syntax::Kind::quoted) refuse_unknown_member(context, right);
  if (left->type != Type::number && left->type != Type::flag) {
    refuse(right, fmt::format("{} cannot be compared with {}", type_name(left->type), type_name(other->type)));
  }
  return context.build.equal(left, other->type == Type::flag ? other : converted(context, other, Type::number, right));
}

Ref bind_in(Context& context, Scope& scope, const Syntax& syntax) {
  const Syntax& right = syntax.parts[1];
  if (names_a_pile(context, scope, right)) return bind_in_pile(context, scope, syntax);
  if (named_areas(context, scope, right)) return bind_in_areas(context, scope, syntax);
  if (names_a_list(context, scope, right)) return bind_in_list(context, scope, syntax);
  const Ref left = bind(context, scope, syntax.parts[0]);
  const Ref container = bind(context, scope, right);
  Builder& build = context.build;
  if (container->type == Type::area) {
    const Ref place = as_place(context, left, nullptr, syntax.parts[0]);
    return with_area(context, container, right, [&](int area) {
      return build.query(op::if_inside{.area = area}, Type::flag, {place}, &syntax.parts.front());
    });
  }
  if (is_member(left) && container->type == Type::side) return compare_members(context, left, container);
  if (is_member(left) && (container->type == Type::group || container->type == Type::side_group)) {
    return build.query(op::if_member{}, Type::flag, {container, left});
  }
  refuse(right, fmt::format("{} cannot be in {}; 'in' takes an area, a side, a list, or choices in brackets",
                            type_name(left->type), type_name(container->type)));
}

}  // namespace sandtable::rules
