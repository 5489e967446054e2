// nearest, count, total and the other functions of a group.
#include <fmt/format.h>

#include "rules/compile/bind/bind.hpp"

namespace sandtable::rules {
namespace {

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
    return build.arithmetic(Node::Kind::multiply, value, build.constant(call.word == "lowest" ? -1 : 1), &call);
  };
  if (call.word != "total") return best_member(context, scope, group, of_member, steps);
  const Ref sum = build.local(Type::number);
  steps.push_back(build.declare(sum, build.constant(0)));
  steps.push_back(for_each_member(context, scope, group, [&](Ref member) {
    return build.assign(sum, build.arithmetic(Node::Kind::add, sum, of_member(member), &call));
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
    return build.query(op::nearest{}, Type::figure, {group, as_place(context, centre, nullptr, call)}, &call);
  }
  const auto range = [&](Ref member) {
    const Ref length = build.query(op::range{}, Type::number, {member, as_place(context, centre, member, call)}, &call);
    return build.arithmetic(Node::Kind::multiply, length, build.constant(call.word == "nearest" ? -1 : 1));
  };
  return best_member(context, scope, group, range, steps);
}

Ref apply_group_function(Context& context, Scope& scope, const Syntax& call, Ref group, Refs& steps) {
  Builder& build = context.build;
  const std::string& word = call.word;
  if (word == "total" || word == "lowest" || word == "highest") {
    return bind_fold(context, scope, call, group, steps);
  }
  if (word == "nearest" || word == "farthest") {
    return bind_by_range(context, scope, call, group, steps);
  }
  if (word == "list") return group;
  if (word == "count" || word == "any") {
    const Ref size = build.make({.kind = Node::Kind::operation,
                                 .type = Type::number,
                                 .low = 0,
                                 .high = context.code.entities.size(),
                                 .instruction = op::size{},
                                 .parts = {group}});
    return word == "count" ? size : build.between(size, 1, largest_number);
  }
  return one_member(context, scope, group, word == "random", steps);
}

}  // namespace

Ref bind_group_function(Context& context, Scope& scope, const Syntax& call) {
  Refs steps;
  const Ref group = bind_group(context, scope, call.parts[0], steps);
  const Ref result = apply_group_function(context, scope, call, group, steps);
  return context.build.after(std::move(steps), result);
}

}  // namespace sandtable::rules
