// Groups of figures or sides: making one, and going through its members.
#include <fmt/format.h>

#include "rules/compile/bind/alternation.hpp"
#include "rules/compile/bind/areas.hpp"
#include "rules/compile/bind/bind.hpp"

namespace sandtable::rules {
namespace {

using NodeKind = Node::Kind;

Ref new_member(Context& context, Ref group) {
  return context.build.local(group->type == Type::group ? Type::figure : Type::side, nullptr, true);
}

Ref bind_own_or_enemy(Context& context, const Scope& scope, const Syntax& base, Refs& steps) {
  if (scope.self->type == Type::game)
    refuse(base, fmt::format("the game has no {}; use 'everyone' or a side's name", base.word));
  const Ref group =
      base_group(context, base.word == "enemies" ? BaseGroup::enemies : BaseGroup::members, scope.self, steps);
  if (base.word == "friends") steps.push_back(context.build.query(op::drop{}, Type::nothing, {group, scope.self}));
  return group;
}

Ref bind_base(Context& context, Scope& scope, const Syntax& base, Refs& steps) {
  const std::string& word = base.word;
  if (scope.self == nullptr) refuse(base, "the figures are not known before play; use numbers and parameters here");
  if (base.kind == Syntax::Kind::group) return bind_group(context, scope, base, steps);
  if (base.is_bare_name() && scope.find(word) == nullptr) {
    if (word == "everyone") return base_group(context, BaseGroup::everyone, scope.self, steps);
    if (word == "sides") return base_group(context, BaseGroup::sides, scope.self, steps);
    if (word == "enemies" || word == "members" || word == "friends")
      return bind_own_or_enemy(context, scope, base, steps);
    if (named_areas(context, scope, base)) refuse(base, fmt::format("'{}' are areas, but this needs figures", word));
    if (!context.names.has(word) && word != "side" && word != "winner") {
      auto known = context.names.sides.names();
      known.insert(known.end(), {"enemies", "friends", "members", "everyone", "sides"});
      for (std::string& name : area_group_names(context)) known.push_back(std::move(name));
      refuse(base, fmt::format("unknown group '{}'{}", word, suggestion(word, known)));
    }
  }
  const Ref value = bind(context, scope, base);
  if (value->type == Type::side) return base_group(context, BaseGroup::members, value, steps);
  if (value->type == Type::group || value->type == Type::side_group) {
    steps.push_back(context.build.query(op::spend{}, Type::nothing, {}));  // as making any other group does
    return copy_of_group(context, value, steps);
  }
  refuse(base,
         fmt::format(
             "expected a group, but '{}' is {}{}", word, type_name(value->type),
             value->type == Type::area ? "; write 'everyone in " + word + "', or 'man in SIDE in " + word + "'" : ""));
}

// In a large group, a loop takes up the search where it left off.
Ref take_first(Context& context, Ref member, Ref group, Ref from) {
  const bool large = context.code.entities.group_words() > 1;
  return context.build.query(op::take_first{}, Type::flag, {member, group, large ? from : context.build.constant(0)});
}

Ref take_at_random(Context& context, const Scope& scope, Ref member, Ref group, Refs& steps) {
  Builder& build = context.build;
  const Ref census = build.hold(build.query(op::count_members{}, Type::census, {group}), steps);
  const op::take_random take{.stream = context.throw_kind(fmt::format("{} draw", scope.rule))};
  return build.command(take, Type::flag, {member, group, census, scope.self});
}

Ref walk_over(Context& context, Ref member, Ref next, Ref body) {
  Builder& build = context.build;
  const bool resumes = next->is(Op::take_first) && next->parts.back() == member;
  return build.sequence({build.declare(member, resumes ? build.constant(0) : nullptr), build.loop(next, body)});
}

}  // namespace

Ref with_name(Scope& scope, std::string_view name, Ref value, const std::function<Ref()>& work) {
  const std::size_t size = scope.names.size();
  scope.names.push_back({name, value});
  try {
    const Ref result = work();
    scope.names.resize(size);
    return result;
  } catch (const BadInput&) {
    scope.names.resize(size);
    throw;
  }
}

Ref copy_of_group(Context& context, Ref group, Refs& steps) {
  const Ref copy = context.build.local(group);
  steps.push_back(context.build.declare(copy, context.build.query(op::copy_group{}, group->type, {group})));
  return copy;
}

Ref base_group(Context& context, BaseGroup kind, Ref viewer, Refs& steps) {
  const Type type = kind == BaseGroup::sides ? Type::side_group : Type::group;
  const Ref from = kind == BaseGroup::members || kind == BaseGroup::enemies ? viewer : context.build.constant(0);
  return context.build.hold(context.build.query(op::pick{.base = static_cast<int>(kind)}, type, {from}), steps);
}

Ref bind_group(Context& context, Scope& scope, const Syntax& group, Refs& steps) {
  Builder& build = context.build;
  const Ref members = bind_base(context, scope, group.parts[0], steps);
  const Ref candidate = new_member(context, members);
  const Ref condition = with_name(scope, group.word, candidate, [&] {
    Ref all = build.flag(true);
    for (std::size_t index = 1; index < group.parts.size(); ++index) {
      all = build.both(all, bind_as(context, scope, group.parts[index], Type::flag));
    }
    return all;
  });
  const Ref rest = scan_for(context, members, candidate, condition, steps);
  if (rest->is_constant() && rest->value() == 1) return members;
  Refs asking;
  const Ref unasked = copy_of_group(context, members, asking);
  const Ref weed = build.when(build.negation(rest), build.query(op::drop{}, Type::nothing, {members, candidate}));
  asking.push_back(walk_over(context, candidate, take_first(context, candidate, unasked, candidate), weed));
  steps.push_back(build.sequence(std::move(asking)));
  return members;
}

Ref one_member(Context& context, const Scope& scope, Ref group, bool at_random, Refs& steps) {
  const Ref member = new_member(context, group);
  steps.push_back(context.build.declare(member));
  const Ref found = at_random ? take_at_random(context, scope, member, group, steps)
                              : take_first(context, member, group, context.build.constant(0));
  return context.build.choose({found, member, nobody(context, member->type)});
}

Ref take_in_order(Context& context, Scope& scope, Ref group, Ref member, const Syntax& order, const MemberAsker& ask,
                  Refs& steps) {
  Builder& build = context.build;
  const std::string& rule = is_alternating(order) ? order.alias : order.word;
  if (rule == "deployment") return take_first(context, member, group, build.constant(0));
  if (rule == "random") return take_at_random(context, scope, member, group, steps);
  const Ref queue = build.hold(build.query(op::new_queue{}, Type::queue, {}), steps);
  steps.push_back(for_each_member(context, scope, group, [&](Ref one) {
    const Ref key = ask(one, order.parts[0], Type::number);
    const Ref rank = build.arithmetic(NodeKind::multiply, key, build.constant(rule == "lowest" ? -1 : 1));
    return build.query(op::enqueue{}, Type::nothing, {queue, one, rank});
  }));
  steps.push_back(build.query(op::sort_queue{}, Type::nothing, {queue}));
  return build.query(op::take_next{}, Type::flag, {member, queue});
}

Ref for_each_member(Context& context, Scope& scope, Ref group, const MemberMaker& body, const Formula& order,
                    const MemberAsker& ask) {
  if (order && is_alternating(tree(order))) return alternate_over(context, scope, group, body, tree(order), ask);
  const Ref member = new_member(context, group);
  if (!order || tree(order).word == "deployment")
    return walk_over(context, member, take_first(context, member, group, member), body(member));
  Refs steps;
  const Ref next = take_in_order(context, scope, group, member, tree(order), ask, steps);
  steps.push_back(walk_over(context, member, next, body(member)));
  return context.build.sequence(std::move(steps));
}

}  // namespace sandtable::rules
