// Groups of figures or sides. The parts of a group's condition that compare an attribute, or bound a distance,
// become scans of all its members at once; only what is left is asked of each member in turn.
#include <fmt/format.h>

#include "rules/compile/bind/bind.hpp"

namespace sandtable::rules {
namespace {

using NodeKind = Node::Kind;

bool is_local(Ref node, Ref local) { return node->kind == NodeKind::local && node->k[0] == local->k[0]; }

bool depends_on(Ref node, Ref local) {
  return is_local(node, local) || std::ranges::any_of(node->parts, [&](Ref part) { return depends_on(part, local); });
}

// Safe to work out once, even if the group turns out to be empty.
bool is_fixed_for(Ref node, Ref candidate) {
  const bool simple = node->is_constant() || node->kind == NodeKind::local || node->kind == NodeKind::load;
  return simple && std::ranges::all_of(node->parts, [&](Ref part) { return is_fixed_for(part, candidate); }) &&
         !is_local(node, candidate);
}

void split_conjuncts(Ref condition, Refs& conjuncts) {
  if (condition->kind != NodeKind::both) return conjuncts.push_back(condition);
  split_conjuncts(condition->parts[0], conjuncts);
  split_conjuncts(condition->parts[1], conjuncts);
}

Ref new_member(Context& context, Ref group) {
  return context.build.local(group->type == Type::group ? Type::figure : Type::side, nullptr, true);
}

Ref copied(Context& context, Ref group, Refs& steps) {
  const Ref copy = context.build.local(group);
  steps.push_back(context.build.declare(copy, context.build.query(Op::copy_group, group->type, {group})));
  return copy;
}

Ref attribute_scan(Context& context, Ref group, Ref candidate, Ref condition) {
  const bool negated = condition->kind == NodeKind::negation;
  const bool compared = condition->kind == NodeKind::between;
  const Ref read = negated || compared ? condition->parts[0] : condition;
  if (group->type != Type::group || read->kind != NodeKind::load || !is_local(read->parts[0], candidate))
    return nullptr;
  const int wanted = negated ? 0 : 1;
  return context.build.query(Op::keep_where, Type::nothing, {group},
                             {0, read->k[0], compared ? condition->k[0] : wanted, compared ? condition->k[1] : wanted});
}

Ref exclusion(Context& context, Ref group, Ref candidate, Ref condition) {
  if (condition->kind != NodeKind::negation || condition->parts[0]->kind != NodeKind::equal) return nullptr;
  const Refs& pair = condition->parts[0]->parts;
  const Ref other = is_local(pair[0], candidate) ? pair[1] : pair[0];
  if (!depends_on(condition, candidate) || !is_fixed_for(other, candidate) ||
      !(is_local(pair[0], candidate) || is_local(pair[1], candidate))) {
    return nullptr;
  }
  return context.build.query(Op::drop, Type::nothing, {group, other});
}

// No walk is shorter than the range, so a bound on either gives a scan; `whole` says if it is the full test.
Ref distance_scan(Context& context, Ref group, Ref candidate, Ref condition, bool& whole) {
  const bool fixed = condition->kind == NodeKind::between && condition->k[0] <= 0;
  if (!fixed && (condition->kind != NodeKind::at_most || !is_fixed_for(condition->parts[1], candidate))) return nullptr;
  const Ref length = condition->parts[0];
  if (!length->is(Op::range) && !length->is(Op::walk)) return nullptr;
  const bool first = is_local(length->parts[0], candidate);
  const Ref centre = length->parts[first ? 1 : 0];
  const bool present = centre->type == Type::point || centre->somebody;
  if (!(first || is_local(length->parts[1], candidate)) || !is_fixed_for(centre, candidate) || !present) return nullptr;
  whole = length->is(Op::range);
  const Ref reach = fixed ? context.build.constant(condition->k[1]) : condition->parts[1];
  return context.build.query(Op::keep_within, Type::nothing, {group, centre, reach}, {}, length->origin);
}

// Adds the scans to `steps`, and returns what is left to ask.
Ref scan_for(Context& context, Ref group, Ref candidate, Ref condition, Refs& steps) {
  if (!condition->pure) return condition;
  Refs conjuncts;
  split_conjuncts(condition, conjuncts);
  Ref rest = context.build.flag(true);
  for (const Ref conjunct : conjuncts) {
    bool whole = true;
    Ref scan = attribute_scan(context, group, candidate, conjunct);
    if (scan == nullptr) scan = exclusion(context, group, candidate, conjunct);
    if (scan == nullptr) scan = distance_scan(context, group, candidate, conjunct, whole);
    if (scan != nullptr) steps.push_back(scan);
    if (scan == nullptr || !whole) rest = context.build.both(rest, conjunct);
  }
  return rest;
}

Ref bind_base(Context& context, Scope& scope, const Syntax& base, Refs& steps) {
  const std::string& word = base.word;
  if (scope.self == nullptr) refuse(base, "the figures are not known before play; use numbers and parameters here");
  if (base.kind == Syntax::Kind::name && scope.find(word) == nullptr) {
    if (word == "everyone") return crowd(context, Crowd::everyone, scope.self, steps);
    if (word == "sides") return crowd(context, Crowd::sides, scope.self, steps);
    if (word == "enemies" || word == "members" || word == "friends") {
      if (scope.self->type == Type::game)
        refuse(base, fmt::format("the game has no {}; use 'everyone' or a side's name", word));
      const Ref group = crowd(context, word == "enemies" ? Crowd::enemies : Crowd::members, scope.self, steps);
      if (word == "friends") steps.push_back(context.build.query(Op::drop, Type::nothing, {group, scope.self}));
      return group;
    }
    if (!context.names.has(word) && word != "side" && word != "winner") {
      auto known = context.names.sides.names();
      known.insert(known.end(), {"enemies", "friends", "members", "everyone", "sides"});
      refuse(base, fmt::format("unknown group '{}'{}", word, suggestion(word, known)));
    }
  }
  const Ref value = bind(context, scope, base);
  if (value->type == Type::side) return crowd(context, Crowd::members, value, steps);
  if (value->type == Type::group || value->type == Type::side_group) return copied(context, value, steps);
  refuse(base,
         fmt::format(
             "expected a group, but '{}' is {}{}", word, type_name(value->type),
             value->type == Type::area ? "; write 'everyone in " + word + "', or 'man in SIDE in " + word + "'" : ""));
}

Ref take(Context& context, Op op, Ref member, Refs inputs, int stream = 0) {
  inputs.insert(inputs.begin(), member);
  return context.build.make({.kind = NodeKind::native,
                             .type = Type::flag,
                             .op = op,
                             .pure = op != Op::take_random,
                             .k = {stream},
                             .parts = std::move(inputs)});
}

Ref take_at_random(Context& context, const Scope& scope, Ref member, Ref group) {
  return take(context, Op::take_random, member, {group, scope.self},
              context.throw_kind(fmt::format("{} draw", scope.rule)));
}

Ref walk_over(Context& context, Ref member, Ref next, Ref body) {
  Builder& build = context.build;
  return build.sequence({build.declare(member), build.loop(next, body)});
}

// The first member whose key is highest; nobody if there is none.
Ref best_member(Context& context, Scope& scope, Ref group, const MemberMaker& key, Refs& steps) {
  Builder& build = context.build;
  const Type type = group->type == Type::group ? Type::figure : Type::side;
  const Ref best = build.local(type);
  const Ref record = build.local(Type::number);
  steps.insert(steps.end(), {build.declare(best, nobody(context, type)), build.declare(record, build.constant(0))});
  steps.push_back(for_each_member(context, scope, group, [&](Ref member) {
    Refs body;
    const Ref score = build.hold(key(member), body);
    const Ref better =
        build.either(build.equal(best, nobody(context, type)), build.negation(build.at_most(score, record)));
    body.push_back(build.when(better, build.sequence({build.assign(best, member), build.assign(record, score)})));
    return build.sequence(std::move(body));
  }));
  return best;
}

Ref bind_fold(Context& context, Scope& scope, const Syntax& call, Ref group, Refs& steps) {
  Builder& build = context.build;
  const auto of_member = [&](Ref member) {
    const Ref value = with_name(scope, call.parts[0].word, member,
                                [&] { return bind_as(context, scope, call.parts[1], Type::number); });
    return build.arithmetic(NodeKind::multiply, value, build.constant(call.word == "lowest" ? -1 : 1), &call);
  };
  if (call.word != "total") return best_member(context, scope, group, of_member, steps);
  const Ref sum = build.local(Type::number);
  steps.push_back(build.declare(sum, build.constant(0)));
  steps.push_back(for_each_member(context, scope, group, [&](Ref member) {
    return build.assign(sum, build.arithmetic(NodeKind::add, sum, of_member(member), &call));
  }));
  return sum;
}

Ref bind_by_range(Context& context, Scope& scope, const Syntax& call, Ref group, Refs& steps) {
  Builder& build = context.build;
  if (group->type != Type::group) refuse(call, "sides have no range; only figures do");
  const Ref from = call.parts.size() == 2 ? bind(context, scope, call.parts[1])
                                          : owner_index(context, {.of = Owner::figure}, scope.self, call);
  const Ref centre = build.hold(from, steps);
  if (call.word == "nearest" && centre->type != Type::area) {
    return build.query(Op::nearest, Type::figure, {group, as_place(context, centre, nullptr, call)}, {}, &call);
  }
  const auto range = [&](Ref member) {
    const Ref length =
        build.query(Op::range, Type::number, {member, as_place(context, centre, member, call)}, {}, &call);
    return build.arithmetic(NodeKind::multiply, length, build.constant(call.word == "nearest" ? -1 : 1));
  };
  return best_member(context, scope, group, range, steps);
}

Ref apply_group_function(Context& context, Scope& scope, const Syntax& call, Ref group, Refs& steps) {
  Builder& build = context.build;
  const std::string& word = call.word;
  if (word == "total" || word == "lowest" || word == "highest") {
    check_arguments(call, 2, 2, word + "(group, formula), where 'it' is each member");
    return bind_fold(context, scope, call, group, steps);
  }
  if (word == "nearest" || word == "farthest") {
    check_arguments(call, 1, 2, fmt::format("{0}(group) or {0}(group, place)", word));
    return bind_by_range(context, scope, call, group, steps);
  }
  check_arguments(call, 1, 1, word + "(group)");
  if (word == "list") return group;
  if (word == "count" || word == "any") {
    const Ref size = build.make({.kind = NodeKind::native,
                                 .type = Type::number,
                                 .op = Op::size,
                                 .low = 0,
                                 .high = context.code.cast.size(),
                                 .parts = {group}});
    return word == "count" ? size : build.between(size, 1, largest_number);
  }
  const Ref member = new_member(context, group);
  steps.push_back(build.declare(member));
  const Ref found =
      word == "first" ? take(context, Op::take_first, member, {group}) : take_at_random(context, scope, member, group);
  return build.choose({found, member, nobody(context, member->type)});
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

Ref crowd(Context& context, Crowd kind, Ref viewer, Refs& steps) {
  const Type type = kind == Crowd::sides ? Type::side_group : Type::group;
  const Ref from = kind == Crowd::members || kind == Crowd::enemies ? viewer : context.build.constant(0);
  return context.build.hold(context.build.query(Op::pick, type, {from}, {static_cast<int>(kind)}), steps);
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
  const Ref unasked = copied(context, members, asking);
  const Ref weed = build.when(build.negation(rest), build.query(Op::drop, Type::nothing, {members, candidate}));
  asking.push_back(walk_over(context, candidate, take(context, Op::take_first, candidate, {unasked}), weed));
  steps.push_back(build.sequence(std::move(asking)));
  return members;
}

Ref for_each_member(Context& context, Scope& scope, Ref group, const MemberMaker& body, const Formula& order,
                    const MemberMaker& key) {
  Builder& build = context.build;
  const std::string_view rule = order ? std::string_view(tree(order).word) : "deployment";
  const Ref member = new_member(context, group);
  if (rule == "deployment")
    return walk_over(context, member, take(context, Op::take_first, member, {group}), body(member));
  if (rule == "random") return walk_over(context, member, take_at_random(context, scope, member, group), body(member));
  const Ref keys = build.local(Type::keys);
  Refs steps{build.declare(keys, build.query(Op::clear_keys, Type::keys, {}))};
  const Ref unranked = copied(context, group, steps);
  steps.push_back(for_each_member(context, scope, unranked, [&](Ref one) {
    const Ref rank = build.arithmetic(NodeKind::multiply, key(one), build.constant(rule == "lowest" ? -1 : 1));
    return build.query(Op::set_key, Type::nothing, {keys, one, rank});
  }));
  steps.push_back(walk_over(context, member, take(context, Op::take_highest, member, {group, keys}), body(member)));
  return build.sequence(std::move(steps));
}

Ref bind_group_function(Context& context, Scope& scope, const Syntax& call) {
  Refs steps;
  const Ref group = bind_group(context, scope, call.parts[0], steps);
  const Ref result = apply_group_function(context, scope, call, group, steps);
  return context.build.after(std::move(steps), result);
}

}  // namespace sandtable::rules
